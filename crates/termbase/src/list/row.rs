//! What a list is for, and what each of its entries says.

/// What a list is for, which says what its columns mean when it has no header.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    /// Terms alone: candidates or stop words.
    Terms,
    /// Terms with their categories, or without as positive examples. Rejected rows are left out.
    Seeds,
    /// Terms with decisions, and perhaps categories and definitions.
    Labels,
    /// A term base to check texts against: terms, then perhaps their translations and a comment.
    Base,
    /// Terms to leave out. A row's variants are all its other names: deprecated ones, and those in brackets too.
    Known,
}

/// One entry of a list.
#[non_exhaustive]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The term, with its white space collapsed.
    pub term: String,
    /// Other forms and synonyms.
    pub variants: Vec<String>,
    /// The form that is to be the headword, if the row names one.
    pub preferred: Option<String>,
    /// The category, if the row gives one.
    pub category: Option<String>,
    /// Accepted, rejected or undecided.
    pub decision: Option<bool>,
    /// The definition, if the row gives one.
    pub definition: Option<String>,
    /// The line of the file, or the row of the sheet, from 1.
    pub line: usize,
}
