//! Lists and term bases, as people and other tools save them.
//!
//! `table` reads text and workbooks, and `base` reads TBX, MultiTerm XML and SKOS. Both give a [`Listed`].

mod base;
mod brackets;
mod file;
mod headings;
mod listed;
mod row;
mod table;
mod words;

pub use file::{read_base, read_list};
pub use listed::{Listed, ListedConcept, UNKNOWN_LANGUAGE};
pub use row::{ListKind, Row};
