//! What a shard knows of how its text is set: the styles of tokens, the sorts of sentences, and glossary entries.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What an author marked a token as.
#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Part of a heading or title.
    Heading,
    /// Bold or italic.
    Emphasis,
    /// Code, a command or a file name.
    Code,
    /// The name of a button, menu or key.
    Label,
    /// The text of a link.
    Link,
    /// A term where it is introduced or indexed, or the head of a list's entry.
    Introduced,
    /// The head of an entry in a glossary.
    Glossed,
}

/// Any number of [`Style`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Styles(u8);

impl Styles {
    /// Whether one is among them.
    #[inline]
    pub fn has(self, style: Style) -> bool {
        self.0 & (1 << style as u8) != 0
    }

    pub(super) fn add(&mut self, style: Style) {
        self.0 |= 1 << style as u8;
    }
}

/// What sort of text a sentence belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Passage {
    /// The document's own content.
    #[default]
    Content,
    /// Another language than the document's.
    Foreign,
    /// A standard licence or copyright notice.
    Licence,
    /// Navigation, a header or footer, or a table of contents.
    Furniture,
}

/// How an [`Entry`] is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    /// The markup says which is the term and which the definition.
    List,
    /// The first two cells of a table's row.
    Row,
    /// A line that goes on after a colon, a dash or a bold head.
    RunIn,
    /// A short line above a paragraph.
    Stacked,
}

/// A head with the text that seems to explain it. All ranges are tokens of the shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// The term, and any short form or synonym beside it.
    pub heads: Vec<Range<usize>>,
    /// The explanation's first sentences.
    pub body: Range<usize>,
    /// How it is set.
    pub setting: Setting,
    /// Whether it stands in a glossary, rather than in a list of options or steps.
    pub in_glossary: bool,
}
