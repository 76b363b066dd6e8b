//! What a document's markup says about stretches of its text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A stretch of a document's text, and what the author marked it as.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mark {
    /// The byte offset at which it starts.
    pub start: u32,
    /// The byte offset just past it.
    pub end: u32,
    /// What it is.
    pub kind: MarkKind,
}

impl Mark {
    /// The mark over `start..end`.
    pub fn new(start: u32, end: u32, kind: MarkKind) -> Self {
        Self { start, end, kind }
    }

    /// The bytes that it covers.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The kinds of [`Mark`]. Projects store them by position, so a new kind goes at the end.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MarkKind {
    /// A heading of this level, from 1. Level 0 is the title of the whole document.
    Heading(u8),
    /// Bold or italic type.
    Emphasis,
    /// Code, a command, a file name or a program's output, inside a sentence or as a block.
    Code,
    /// The name of a button, menu or key.
    Label,
    /// The text of a link or cross-reference.
    Link,
    /// A term where it is defined: the head of a glossary entry, or its first use in a sentence.
    Term,
    /// The definition of the [`Term`](Self::Term) marks that stand just before it.
    Definition,
    /// A table's cell in this column, from 1.
    Cell(u16),
    /// An entry of a printed index, or words that the author marked for one.
    IndexTerm,
    /// Navigation, a header or footer, or a table of contents.
    Furniture,
}
