//! Gathers the text of a structured document into paragraphs.

use crate::Document;
use crate::error::Result;
use crate::limits::{DOCUMENT_BYTES, PIECE_BYTES};
use crate::reader::Reader;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Space,
    Boundary,
}

/// Text in which white space is collapsed, and a blank line stands between blocks.
#[derive(Default)]
pub(crate) struct Prose {
    text: String,
    gap: Gap,
    continued: bool,
}

impl Prose {
    pub fn push(&mut self, text: &str) {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            if index > 0 {
                self.gap = self.gap.max(Gap::Space);
            }
            if !word.is_empty() {
                self.text.push_str(match std::mem::take(&mut self.gap) {
                    Gap::Space if !self.text.is_empty() => " ",
                    Gap::Boundary if !self.text.is_empty() => "\n\n",
                    _ => "",
                });
                self.text.push_str(word);
            }
        }
    }

    /// Ends a heading, paragraph, list item or cell.
    pub fn boundary(&mut self) {
        self.gap = Gap::Boundary;
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && !self.continued
    }

    /// Takes the text, and starts afresh.
    pub fn take(&mut self) -> String {
        std::mem::take(self).text
    }

    /// Hands on what has been gathered, if that is much and ends at a boundary.
    pub fn flush(&mut self, id: &str, reader: &mut Reader) -> Result {
        if self.text.len() > DOCUMENT_BYTES {
            return Err(crate::decode::too_large());
        }
        if self.gap == Gap::Boundary && self.text.len() >= PIECE_BYTES {
            self.text.push_str("\n\n");
            self.finish(id, reader)?;
            self.continued = true;
        }
        Ok(())
    }

    /// Hands on the rest of the document, and starts afresh.
    pub fn finish(&mut self, id: &str, reader: &mut Reader) -> Result {
        reader.emit(Document { continued: self.continued, ..Document::new(id, self.take()) })
    }
}
