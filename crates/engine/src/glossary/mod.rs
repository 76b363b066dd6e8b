//! A draft term base: the key concepts first, each with its headword, definition, example and broader terms.

mod draft;
mod entry;
mod selection;

pub use draft::{Draft, Glossary};
pub use selection::Length;
