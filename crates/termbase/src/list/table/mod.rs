//! Lists with a row for each entry: plain text, delimited text and workbooks.

mod asides;
mod columns;
mod entry;
mod header;
mod profile;
mod rows;
pub(super) mod sheets;
