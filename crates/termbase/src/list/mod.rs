//! Lists of terms, seeds and labels, as people and other tools save them.

mod columns;
mod file;
mod names;
mod row;
mod tbx;

pub use file::read_list;
pub use row::{ListKind, Row};
