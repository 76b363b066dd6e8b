//! Definitions and examples: always the documents' own words, with their source.

mod definition;
mod example;
mod pass;
mod sentence;
mod wording;

pub(crate) use pass::Quoting;
pub use pass::{Quotations, quotations};
