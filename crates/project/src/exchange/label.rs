//! Decisions as programs give and get them.

use serde::Serialize;

use crate::journal::Decision;

/// A decision on a term. A category or definition that is not given stays as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Any of the term's written forms.
    pub term: String,
    /// The verdict.
    pub decision: Decision,
    /// Its category, which is made if it is new.
    pub category: Option<String>,
    /// A person's own definition.
    pub definition: Option<String>,
    /// Its synonyms, which are merged into it if it is accepted.
    pub variants: Vec<String>,
    /// The form to show as its headword, whether or not the documents have it.
    pub preferred: Option<String>,
}

impl Label {
    /// A decision alone.
    pub fn new(term: impl Into<String>, decision: Decision) -> Self {
        Self {
            term: term.into(),
            decision,
            category: None,
            definition: None,
            variants: Vec::new(),
            preferred: None,
        }
    }

    /// Adds a category.
    pub fn category(self, name: impl Into<String>) -> Self {
        Self { category: Some(name.into()), ..self }
    }

    /// Adds a definition.
    pub fn definition(self, text: impl Into<String>) -> Self {
        Self { definition: Some(text.into()), ..self }
    }
}

/// What [`Project::decide`](crate::Project::decide) did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Decided {
    /// How many entries the labels accept.
    pub accepted: usize,
    /// How many they reject.
    pub rejected: usize,
    /// How many entries were not so already.
    pub changed: usize,
    /// The terms that do not occur in the documents. Their decisions are kept.
    pub absent: Vec<String>,
    /// The terms whose label overruled the decision or category of an earlier one for the same entry.
    pub conflicting: Vec<String>,
    /// The variants that were not merged, since they have a decision or another term, or had been split off.
    pub kept_apart: Vec<String>,
    /// The terms on which the project had another answer, which the label has replaced.
    pub overruled: Vec<String>,
    /// The terms on which the project has another answer, and keeps it.
    pub kept: Vec<String>,
}
