//! A line of text on a page.

use std::ops::Range;

/// What a font's name says of its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Face {
    #[default]
    Regular,
    Bold,
    Italic,
    Monospaced,
}

/// What stands in a line's text where a wide gap parts two cells or columns.
pub(super) const CELL_BREAK: &str = "\n\n";

/// A wide gap inside a line.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// Where its [`CELL_BREAK`] starts in the text.
    pub at: usize,
    pub left: f64,
    pub right: f64,
}

/// Positions are measured along and across the line's own direction, so rotation does not matter.
#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    /// The baseline, which falls down the page.
    pub base: f64,
    /// The font size of most of its glyphs.
    pub size: f64,
    pub gaps: Vec<Gap>,
    /// The stretches of the text that are not in regular type.
    pub faces: Vec<(Range<usize>, Face)>,
    /// Whether lines before this one were removed, so that it continues nothing.
    pub after_cut: bool,
}

impl Line {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.text.len()
            + size_of_val(self.gaps.as_slice())
            + size_of_val(self.faces.as_slice())
    }

    /// Cuts the line at one of its gaps, and returns the part on the right.
    pub fn split_off(&mut self, gap: usize) -> Self {
        let Gap { at, left, right } = self.gaps[gap];
        let start = at + CELL_BREAK.len();
        let faces = self.faces.iter().filter(|(range, _)| range.end > start);
        let rest = Self {
            text: self.text[start..].to_owned(),
            left: right,
            gaps: self.gaps[gap + 1..].iter().map(|later| Gap { at: later.at - start, ..*later }).collect(),
            faces: faces
                .map(|(range, face)| (range.start.max(start) - start..range.end - start, *face))
                .collect(),
            ..*self
        };
        self.text.truncate(at);
        self.gaps.truncate(gap);
        self.faces.retain_mut(|(range, _)| {
            range.end = range.end.min(at);
            range.start < at
        });
        self.right = left;
        rest
    }
}
