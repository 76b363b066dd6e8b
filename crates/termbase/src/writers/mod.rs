//! One writer for each format. All are given a buffered output.

mod delimited;
pub(crate) mod delivery;
pub(crate) mod html;
mod json_lines;
pub(crate) mod pairs;
mod parquet;
pub(crate) mod skos;
pub(crate) mod tabular;
pub(crate) mod tbx;
mod terminal;
pub(crate) mod word2vec;
mod xlsx;
