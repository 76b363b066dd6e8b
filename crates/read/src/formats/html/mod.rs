//! HTML: the prose of a page, without its scripts, menus and code blocks.

mod meaning;
mod page;

pub(super) use page::{decoded, document, push};
