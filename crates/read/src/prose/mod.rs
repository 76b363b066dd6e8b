//! Gathers the text of a structured document into paragraphs, with marks for its structure.
//!
//! Every reader of markup writes to a [`Prose`], so notes, raised numbers, hidden text and the Symbol font
//! are treated alike in all formats.

mod flow;
mod raised;
mod symbol;
mod tree;

pub(crate) use flow::tidy as tidy_marks;
pub(crate) use raised::{Raised, judge as judge_raised};
pub(crate) use symbol::{is_symbol_font, shown as shown_in_symbol_font};
pub(crate) use tree::{Element, Flush, Prose};
