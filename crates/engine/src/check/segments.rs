//! Segments with their translations, and where each stands in its file.

use std::ops::Range;

use termhood_lang::Language;
use termhood_read::Document;
use termhood_termbase::{Excerpt, Finding};

use super::place::excerpt;
use crate::corpus::Shard;

/// A segment and its translation.
#[derive(Clone, Debug, Default)]
pub struct Segment {
    /// The text in the source language.
    pub source: String,
    /// Its translation.
    pub target: String,
    /// The file.
    pub document: String,
    /// Where in the file, for a person to find it.
    pub place: String,
    /// Its position among the file's segments, which orders findings.
    pub number: u64,
}

/// The source or the translation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Source,
    Target,
}

impl Segment {
    pub(super) fn text(&self, side: Side) -> &str {
        if side == Side::Source { &self.source } else { &self.target }
    }

    /// Fills in where a finding is: on one side, at `found` if it is anywhere in particular.
    pub(super) fn locate(&self, mut finding: Finding, side: Side, found: Option<Range<usize>>) -> Finding {
        let text = self.text(side);
        finding.text = found.map_or_else(|| Excerpt::new(text, "", ""), |found| excerpt(text, found));
        (finding.document, finding.place, finding.offset) =
            (self.document.clone(), self.place.clone(), self.number);
        finding
    }
}

/// A tagged shard with a document for each segment.
pub(super) fn annotate(language: &Language, segments: &[Segment], side: Side) -> Shard {
    let documents = segments.iter().map(|segment| (Document::new("", segment.text(side)), None));
    Shard::annotate(language, documents.collect(), true, None)
}
