//! Documents in XML.

pub(super) mod article;
pub(super) mod pubmed;
mod vocabulary;
