//! A reader for each document format.

pub(crate) mod archive;
pub(crate) mod conllu;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod markup;
pub(crate) mod medline;
mod office;
pub(crate) mod pdf;
mod pubmed;
pub(crate) mod table;
pub(crate) mod text;
mod translation;
pub(crate) mod wiki;
