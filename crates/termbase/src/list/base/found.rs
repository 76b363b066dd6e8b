//! A term base as its file has it, before a source language is chosen.

use crate::list::listed::Listed;
use crate::model::concept::Concept;

pub(in crate::list) struct FoundConcept {
    /// Its id is empty if the file gives none. So is a language that the file does not state.
    pub concept: Concept,
    pub line: usize,
}

#[derive(Default)]
pub(in crate::list) struct Found {
    /// The language that the file calls its own.
    pub language: Option<String>,
    pub concepts: Vec<FoundConcept>,
    /// The categories and what was ignored, with no entries yet.
    pub listed: Listed,
}
