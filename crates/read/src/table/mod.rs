//! Rows of cells, from delimited text and from workbooks.

pub(crate) mod delimited;
pub(crate) mod excel;
pub(crate) mod ods;
mod quotes;
pub(crate) mod record;
pub(crate) mod separator;
pub(crate) mod sheet;
