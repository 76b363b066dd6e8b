//! Turns a tree of elements, given as they open and close, into a flow of text.

use std::mem::take;

use super::flow::{Flow, Gap};
use super::symbol;
use crate::document::Document;
use crate::error::{Result, too_large};
use crate::limits::{DOCUMENT_BYTES, PIECE_BYTES};
use crate::mark::MarkKind;
use crate::output::Output;

/// The share of a text past which its monospaced type means nothing.
const TYPEWRITTEN_PERCENT: usize = 95;

/// How an element stands to the text around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    /// A term may run through it.
    Inline,
    /// A heading, paragraph or list item, which no term leaves.
    Block,
    /// A table's row.
    Row,
    /// The next cell of the row.
    Cell,
    /// A footnote or text box. The sentence runs on past it, and its text follows the paragraph.
    Note,
    /// An entry for the index, which the page does not show.
    IndexEntry,
}

/// What an element passes on to those inside it.
#[derive(Clone, Copy, Default)]
struct Inherited {
    is_hidden: bool,
    is_raised: bool,
    is_symbol: bool,
    is_furniture: bool,
}

struct OpenElement {
    element: Element,
    marks: usize,
    outside: Inherited,
    column_outside: u16,
}

/// Gives a long document the chance to be handed on in pieces.
pub(crate) type Flush<'a> = &'a mut dyn FnMut(&mut Prose) -> Result;

/// A document under construction.
#[derive(Default)]
pub(crate) struct Prose {
    flow: Flow,
    /// The flows that notes have interrupted, outermost first.
    interrupted: Vec<Flow>,
    elements: Vec<OpenElement>,
    inherited: Inherited,
    /// How many columns of the current row are taken.
    column: u16,
    index_terms: Vec<String>,
    continued: bool,
}

impl Prose {
    pub fn push(&mut self, text: &str) {
        let shown: String;
        let text = if self.inherited.is_symbol {
            shown = text.chars().map(symbol::shown).collect();
            &shown
        } else {
            text
        };
        match self.inherited {
            Inherited { is_hidden: true, .. } => {}
            Inherited { is_raised: true, .. } => self.flow.push_raised(text),
            _ => self.flow.push(text),
        }
    }

    /// Adds text in which a blank line ends a paragraph.
    pub fn push_paragraphs(&mut self, text: &str) {
        for (index, paragraph) in text.split("\n\n").enumerate() {
            if index > 0 {
                self.boundary();
            }
            self.push(paragraph);
        }
    }

    /// Ends a paragraph.
    pub fn boundary(&mut self) {
        self.flow.widen_gap(Gap::Boundary);
    }

    /// Stands for a formula, picture or citation, so that no term joins the words on either side.
    pub fn omission(&mut self) {
        if !self.inherited.is_hidden && !self.inherited.is_raised {
            self.flow.widen_gap(Gap::Omission);
        }
    }

    pub fn open(&mut self, element: Element) {
        let (outside, column_outside) = (self.inherited, self.column);
        self.elements.push(OpenElement { element, marks: 0, outside, column_outside });
        match element {
            Element::Inline => return,
            Element::Note | Element::IndexEntry => self.interrupted.push(take(&mut self.flow)),
            Element::Block | Element::Row | Element::Cell => self.boundary(),
        }
        // A `sup` that is never closed ends with its paragraph.
        (self.inherited.is_raised, self.inherited.is_symbol) = (false, false);
        match element {
            Element::Row => self.column = 0,
            Element::Cell => {
                self.skip_columns(1);
                self.mark(MarkKind::Cell(self.column));
            }
            _ => {}
        }
    }

    /// Closes the innermost element.
    pub fn close(&mut self) {
        match self.leave() {
            Some((Element::Note, note)) => self.flow.add_note(note),
            Some((_, mut entry)) if !entry.is_empty() => {
                self.index_terms.extend(entry.take().0.split("\n\n").map(str::to_owned));
            }
            _ => {}
        }
    }

    /// Closes the innermost element and, if it is a note, forgets its text.
    pub fn discard(&mut self) {
        self.leave();
    }

    /// Closes the innermost element, and gives its text if that is a flow of its own.
    fn leave(&mut self) -> Option<(Element, Flow)> {
        let open = self.elements.pop()?;
        (0..open.marks).for_each(|_| self.flow.close_mark());
        self.inherited = open.outside;
        match open.element {
            Element::Inline => {}
            Element::Block | Element::Cell => self.boundary(),
            Element::Row => {
                self.boundary();
                self.column = open.column_outside;
            }
            Element::Note | Element::IndexEntry => {
                let outer = self.interrupted.pop()?;
                return Some((open.element, std::mem::replace(&mut self.flow, outer)));
            }
        }
        None
    }

    /// How many elements are open.
    pub fn depth(&self) -> usize {
        self.elements.len()
    }

    /// Closes elements until `depth` are left.
    pub fn close_to(&mut self, depth: usize) {
        while self.depth() > depth {
            self.close();
        }
    }

    /// Marks the rest of the innermost element. Furniture has no headings, terms or cells of its own.
    pub fn mark(&mut self, kind: MarkKind) {
        let is_wanted = !self.inherited.is_furniture || kind == MarkKind::IndexTerm;
        if let Some(open) = self.elements.last_mut().filter(|_| is_wanted) {
            open.marks += 1;
            self.flow.open_mark(kind);
            self.inherited.is_furniture |= kind == MarkKind::Furniture;
        }
    }

    /// Leaves out the rest of the innermost element.
    pub fn hide(&mut self) {
        self.inherited.is_hidden |= !self.elements.is_empty();
    }

    /// Sets the rest of the innermost element above the line, or back on it.
    pub fn set_raised(&mut self, is_raised: bool) {
        self.inherited.is_raised = is_raised;
    }

    /// Sets the rest of the innermost element in the Symbol font, or in another.
    pub fn set_symbol(&mut self, is_symbol: bool) {
        self.inherited.is_symbol = is_symbol;
    }

    /// Passes over columns of the row, as a cell that spans several does.
    pub fn skip_columns(&mut self, count: u16) {
        self.column = self.column.saturating_add(count);
    }

    pub fn add_index_term(&mut self, term: &str) {
        self.open(Element::IndexEntry);
        self.inherited.is_hidden = false;
        self.push(term);
        self.close();
    }

    pub fn is_empty(&self) -> bool {
        self.flow.is_empty() && !self.continued
    }

    /// Takes the whole document, and starts afresh.
    pub fn take(&mut self, id: impl Into<String>) -> Document {
        self.close_to(0);
        let document = self.take_piece(id);
        *self = Self::default();
        document
    }

    fn take_piece(&mut self, id: impl Into<String>) -> Document {
        let ((text, mut marks), index_terms) = (self.flow.take(), take(&mut self.index_terms));
        // A whole text in a typewriter's font, such as a standard or a manuscript, is not code.
        let code = marks.iter().filter(|mark| mark.kind == MarkKind::Code).map(|mark| mark.range().len());
        if code.sum::<usize>() * 100 > text.len() * TYPEWRITTEN_PERCENT {
            marks.retain(|mark| mark.kind != MarkKind::Code);
        }
        Document { marks, index_terms, continued: self.continued, ..Document::new(id, text) }
    }

    /// Hands on what has been gathered, if that is much and ends at a boundary.
    pub fn flush(&mut self, id: &str, output: &mut Output) -> Result {
        if self.flow.len() > DOCUMENT_BYTES {
            return Err(too_large());
        }
        if self.flow.len() >= PIECE_BYTES && self.flow.is_at_boundary() && self.interrupted.is_empty() {
            let mut piece = self.take_piece(id);
            piece.text.push_str("\n\n");
            self.continued = true;
            output.emit(piece)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inside(prose: &mut Prose, element: Element, kind: MarkKind, text: &str) {
        prose.open(element);
        prose.mark(kind);
        prose.push(text);
        prose.close();
    }

    #[test]
    fn a_note_follows_its_paragraph_and_keeps_its_marks() {
        let mut prose = Prose::default();
        prose.push("a steel");
        inside(&mut prose, Element::Note, MarkKind::Code, "note");
        inside(&mut prose, Element::Inline, MarkKind::Emphasis, " pi");
        inside(&mut prose, Element::Inline, MarkKind::Emphasis, "pe ");
        inside(&mut prose, Element::Inline, MarkKind::Link, "");
        inside(&mut prose, Element::Block, MarkKind::Heading(1), "Next");
        let document = prose.take("");
        assert_eq!(document.text, "a steel pipe\n\nnote\n\nNext");
        let marked: Vec<_> = document.marks.iter().map(|mark| &document.text[mark.range()]).collect();
        assert_eq!(marked, ["pipe", "note", "Next"]);
    }
}
