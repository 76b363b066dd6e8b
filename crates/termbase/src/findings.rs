//! What a check of texts has found: a row for each place.

/// What is wrong at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A term that the term base forbids.
    Deprecated,
    /// A translation that has none of a term's approved equivalents.
    MissingTranslation,
    /// Another translation than the term's usual one.
    InconsistentTranslation,
    /// A rarer spelling of the same term.
    Spelling,
    /// The rarer of two terms that seem to mean the same.
    Synonym,
}

impl FindingKind {
    /// Its name in the `finding` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deprecated => "deprecated",
            Self::MissingTranslation => "missing-translation",
            Self::InconsistentTranslation => "inconsistent-translation",
            Self::Spelling => "spelling",
            Self::Synonym => "synonym",
        }
    }
}

/// A sentence or segment, with the words in it that matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text before them.
    pub before: String,
    /// The words, which are none if the point is that they are missing.
    pub found: String,
    /// The text after them.
    pub after: String,
}

impl Excerpt {
    /// Puts the three parts together.
    pub fn new(before: impl Into<String>, found: impl Into<String>, after: impl Into<String>) -> Self {
        Self { before: before.into(), found: found.into(), after: after.into() }
    }

    /// The whole text.
    pub fn text(&self) -> String {
        [self.before.as_str(), &self.found, &self.after].concat()
    }
}

/// One place that needs a look.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// The term that it is about.
    pub term: String,
    /// What should stand there. Alternatives have ` | ` between them.
    pub expected: String,
    /// The document's path or id.
    pub document: String,
    /// Its page, line, paragraph or segment.
    pub place: String,
    /// The byte in the document's text, or the number of the segment.
    pub offset: u64,
    /// The sentence or segment to correct.
    pub text: Excerpt,
    /// The segment that `text` translates.
    pub source_text: Option<Excerpt>,
    /// Where the text disagrees with itself, how often it has what was found, and how often what is expected.
    pub counts: Option<(u64, u64)>,
}

impl Finding {
    /// A finding that has no place yet.
    pub fn new(kind: FindingKind, term: impl Into<String>, expected: impl Into<String>) -> Self {
        Self {
            kind,
            term: term.into(),
            expected: expected.into(),
            document: String::new(),
            place: String::new(),
            offset: 0,
            text: Excerpt::default(),
            source_text: None,
            counts: None,
        }
    }
}

/// The result of a check.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// By document and place.
    pub findings: Vec<Finding>,
}

impl Report {
    /// Puts findings in the order of their documents and places.
    pub fn new(mut findings: Vec<Finding>) -> Self {
        findings.sort_by(|a, b| (&a.document, a.offset, a.kind).cmp(&(&b.document, b.offset, b.kind)));
        Self { findings }
    }
}
