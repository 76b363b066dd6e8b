//! One run of text, such as a document's body or a footnote: white space collapsed, a blank line between
//! blocks, and marks over stretches of it.

use std::mem::take;

use super::raised::{Raised, judge};
use crate::mark::{Mark, MarkKind};

/// What is due before the next word. The strongest of several wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    /// Something was left out, so the words on either side are not neighbours.
    Omission,
    Boundary,
}

#[derive(Default)]
pub(super) struct Flow {
    text: String,
    gap: Gap,
    marks: Vec<Mark>,
    /// The marks that are open, outermost first. A mark starts with its first word.
    open: Vec<MarkKind>,
    /// The place in `marks` of each open mark that has started.
    started: Vec<usize>,
    /// Raised text, which is judged once all of it is known.
    raised: String,
    is_raised_link: bool,
    /// Notes that wait for the end of the paragraph in which they are anchored.
    notes: Vec<(String, Vec<Mark>)>,
}

impl Flow {
    pub fn len(&self) -> usize {
        self.text.len() + self.raised.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0 && self.notes.is_empty()
    }

    pub fn is_at_boundary(&self) -> bool {
        self.gap == Gap::Boundary
    }

    pub fn push(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.settle_raised();
        for (index, word) in text.split(|c: char| c == ' ' || c.is_ascii_control()).enumerate() {
            if index > 0 {
                self.gap = self.gap.max(Gap::Space);
            }
            if !word.is_empty() {
                self.push_word(word);
            }
        }
    }

    fn push_word(&mut self, word: &str) {
        if self.gap == Gap::Boundary {
            self.place_notes();
        }
        self.text.push_str(match take(&mut self.gap) {
            _ if self.text.is_empty() => "",
            Gap::None => "",
            Gap::Space => " ",
            Gap::Omission => " … ",
            Gap::Boundary => "\n\n",
        });
        let start = self.text.len() as u32;
        for &kind in &self.open[self.started.len()..] {
            self.started.push(self.marks.len());
            self.marks.push(Mark::new(start, start, kind));
        }
        self.text.push_str(word);
    }

    pub fn push_raised(&mut self, text: &str) {
        self.is_raised_link |= self.open[self.started.len()..].contains(&MarkKind::Link);
        self.raised.push_str(text);
    }

    fn settle_raised(&mut self) {
        if self.raised.is_empty() {
            return;
        }
        let raised = take(&mut self.raised);
        let before = if self.gap == Gap::None { self.text.as_str() } else { "" };
        let verdict = judge(before, &raised, take(&mut self.is_raised_link));
        // Marks that were opened after the raised text must not start with it.
        let waiting = self.open.split_off(self.started.len());
        match verdict {
            Raised::Reference if raised.ends_with(' ') => self.push(" "),
            Raised::Reference => {}
            Raised::Power => self.push(&format!("^{raised}")),
            Raised::Letters => self.push(&raised),
        }
        self.open.extend(waiting);
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        self.settle_raised();
        self.gap = self.gap.max(gap);
    }

    pub fn open_mark(&mut self, kind: MarkKind) {
        self.open.push(kind);
    }

    pub fn close_mark(&mut self) {
        if self.started.len() == self.open.len() {
            self.settle_raised();
            if let Some(index) = self.started.pop() {
                self.marks[index].end = self.text.len() as u32;
            }
        }
        self.open.pop();
    }

    pub fn add_note(&mut self, mut note: Self) {
        if !note.is_empty() {
            self.notes.push(note.take());
        }
    }

    fn place_notes(&mut self) {
        for (text, marks) in take(&mut self.notes) {
            if !self.text.is_empty() {
                self.text.push_str("\n\n");
            }
            let shift = self.text.len() as u32;
            self.marks
                .extend(marks.iter().map(|mark| Mark::new(mark.start + shift, mark.end + shift, mark.kind)));
            self.text.push_str(&text);
        }
    }

    /// Takes the text and its marks. A mark that is still open ends here, and starts again with the next word.
    pub fn take(&mut self) -> (String, Vec<Mark>) {
        self.settle_raised();
        for index in take(&mut self.started) {
            self.marks[index].end = self.text.len() as u32;
        }
        self.place_notes();
        let marks = tidy(&self.text, &take(&mut self.marks));
        (take(&mut self.text), marks)
    }
}

/// Trims marks, drops those that repeat an outer one, and joins those of a phrase that came in several runs.
pub(crate) fn tidy(text: &str, marks: &[Mark]) -> Vec<Mark> {
    let mut tidied: Vec<Mark> = Vec::with_capacity(marks.len());
    let mut latest: Vec<(MarkKind, usize)> = Vec::new();
    for mark in marks.iter().filter_map(|mark| trimmed(text, mark)) {
        let slot = latest.iter().position(|(kind, _)| *kind == mark.kind);
        if let Some(previous) = slot.map(|slot| &mut tidied[latest[slot].1]) {
            let between = text.get(previous.end as usize..mark.start as usize);
            let joins = match mark.kind {
                MarkKind::Emphasis | MarkKind::Code => matches!(between, None | Some("" | " " | "\n")),
                _ => matches!(between, None | Some("")),
            };
            if joins {
                previous.end = previous.end.max(mark.end);
                continue;
            }
        }
        match slot {
            _ if matches!(mark.kind, MarkKind::Cell(_) | MarkKind::Definition | MarkKind::IndexTerm) => {}
            Some(slot) => latest[slot].1 = tidied.len(),
            None => latest.push((mark.kind, tidied.len())),
        }
        tidied.push(mark);
    }
    tidied.sort_by_key(|mark| (mark.start, std::cmp::Reverse(mark.end)));
    tidied
}

fn trimmed(text: &str, mark: &Mark) -> Option<Mark> {
    let inner = text[mark.range()].trim_start();
    let start = mark.end - inner.len() as u32;
    (!inner.is_empty()).then(|| Mark::new(start, start + inner.trim_end().len() as u32, mark.kind))
}
