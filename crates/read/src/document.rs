//! What every reader produces.

use crate::mark::Mark;

/// The text of one file or record.
#[non_exhaustive]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// A file's path as given, a record's own id, or `file:line`.
    pub id: String,
    /// The text. A blank line is a boundary that no term crosses; a single line break is only a wrap.
    pub text: String,
    /// The byte offset at which each page of a PDF starts. Empty for other formats.
    pub pages: Vec<u32>,
    /// The words of a CoNLL-U file, ascending and not overlapping. Empty for other formats.
    pub tokens: Vec<TaggedToken>,
    /// Headings, emphasis, definitions and so on. They are ordered by start, the outer one first, are never
    /// empty, and have no white space at either end. Empty for formats without markup.
    pub marks: Vec<Mark>,
    /// What the author wrote for the index and the page does not show, such as DocBook's `indexterm`.
    pub index_terms: Vec<String>,
    /// Whether this carries on the previous document, which has the same id: long texts come in pieces.
    pub continued: bool,
}

impl Document {
    /// A document of plain text.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    /// Adds words that are already tagged.
    #[must_use]
    pub fn with_tokens(self, tokens: Vec<TaggedToken>) -> Self {
        Self { tokens, ..self }
    }
}

/// A word that came with its tag and lemma.
#[non_exhaustive]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaggedToken {
    /// The byte offset of the word in [`Document::text`].
    pub start: u32,
    /// The byte offset just past the word.
    pub end: u32,
    /// The Universal Dependencies part of speech, or `X` where the file gives none.
    pub upos: String,
    /// The lemma, or the written form where the file gives none.
    pub lemma: String,
    /// Whether the word is the first of its sentence.
    pub starts_sentence: bool,
}

impl TaggedToken {
    /// The word at `start..end`.
    pub fn new(
        start: u32,
        end: u32,
        upos: impl Into<String>,
        lemma: impl Into<String>,
        starts_sentence: bool,
    ) -> Self {
        Self { start, end, upos: upos.into(), lemma: lemma.into(), starts_sentence }
    }
}
