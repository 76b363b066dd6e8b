//! The formats of word processors, presentation programs and page layout.

mod field;
pub(super) mod indesign;
pub(super) mod libreoffice;
pub(super) mod open_document;
mod relations;
pub(super) mod rtf;
mod rtf_tokens;
pub(super) mod slides;
mod style;
pub(super) mod word;
mod word_styles;
