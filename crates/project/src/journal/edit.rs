//! The smallest step of the journal: one thing said of one concept or category.

use serde::{Deserialize, Serialize};

use super::detail::Detail;
use crate::id::{CategoryId, ConceptId};

/// A person's verdict on a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Decision {
    /// It is a term.
    Accept,
    /// It is not.
    Reject,
    /// It is put off until the rest are done.
    Skip,
}

impl Decision {
    /// `accept`, `reject` or `skip`.
    pub fn name(self) -> &'static str {
        ["accept", "reject", "skip"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Accept, Self::Reject, Self::Skip].into_iter().find(|decision| decision.name() == name)
    }

    pub(crate) fn participle(self) -> &'static str {
        ["accepted", "rejected", "skipped"][self as usize]
    }
}

/// What an edit does to its subject. An empty value clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Decision,
    /// The value is a category, which is made if it is new.
    Category,
    /// The detail has the source of a quotation.
    Definition,
    /// The value is the preferred form, whether or not the documents have it.
    Headword,
    Note,
    DoNotTranslate,
    /// The value is one more broader concept. An empty one starts the list afresh.
    Broader,
    /// The value is a term with the language, status and so on of the detail. Without a status it is withdrawn.
    Term,
    /// The value is an example, or a definition in another language.
    Passage,
    /// The value was proposed as a synonym, and is none.
    NotSynonym,
    /// The subject's entry joins that of the value.
    Merge,
    /// The subject leaves the entry that it was merged into, with all that it brought.
    Unmerge,
    /// The subject, in this spelling alone, leaves the value and becomes an entry.
    Split,
    CreateCategory,
    /// The category is inside the value.
    NestCategory,
    /// In format 1 the new name could be taken: the terms then went there, and the subcategories up.
    RenameCategory,
    /// The category's terms and subcategories go to the value.
    JoinCategory,
    /// The category's terms and subcategories go to its parent.
    RemoveCategory,
    /// Of format 1: the subject becomes its entry's preferred form.
    Prefer,
    /// Of format 1: as `Unmerge`, but what the subject brought stays behind.
    Detach,
}

impl Field {
    /// These names are stored.
    const NAMES: [(Field, &str); 20] = [
        (Field::Decision, "decision"),
        (Field::Category, "category"),
        (Field::Definition, "definition"),
        (Field::Headword, "headword"),
        (Field::Note, "note"),
        (Field::DoNotTranslate, "do-not-translate"),
        (Field::Broader, "broader"),
        (Field::Term, "term"),
        (Field::Passage, "passage"),
        (Field::NotSynonym, "not-synonym"),
        (Field::Merge, "merge"),
        (Field::Unmerge, "unmerge"),
        (Field::Split, "split"),
        (Field::CreateCategory, "category-create"),
        (Field::NestCategory, "category-parent"),
        (Field::RenameCategory, "category-rename"),
        (Field::JoinCategory, "category-join"),
        (Field::RemoveCategory, "category-remove"),
        (Field::Prefer, "prefer"),
        (Field::Detach, "detach"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|known| known.1 == name).map(|known| known.0)
    }

    /// Whether the subject is a category rather than a concept.
    pub fn is_of_category(self) -> bool {
        use Field::*;
        matches!(self, CreateCategory | NestCategory | RenameCategory | JoinCategory | RemoveCategory)
    }
}

/// A text, and the id of the concept or category that it names, if it names one. Format 1 has no ids.
///
/// A concept's text is a form that the documents have, so that any later tagger finds it again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mention {
    pub text: String,
    pub id: Option<u64>,
}

impl Mention {
    pub fn concept(&self) -> Option<ConceptId> {
        self.id.map(ConceptId)
    }

    pub fn category(&self) -> Option<CategoryId> {
        self.id.map(CategoryId)
    }
}

impl From<&str> for Mention {
    fn from(text: &str) -> Self {
        Self { text: text.into(), id: None }
    }
}

impl From<(&str, ConceptId)> for Mention {
    fn from((form, id): (&str, ConceptId)) -> Self {
        Self { text: form.into(), id: Some(id.0) }
    }
}

impl From<(&str, CategoryId)> for Mention {
    fn from((name, id): (&str, CategoryId)) -> Self {
        Self { text: name.into(), id: Some(id.0) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub subject: Mention,
    pub field: Field,
    pub value: Mention,
    /// A [`Detail`] as it is stored, since the digest is of these bytes.
    pub detail: String,
}

impl Edit {
    pub fn new(subject: impl Into<Mention>, field: Field, value: impl Into<Mention>) -> Self {
        Self { subject: subject.into(), field, value: value.into(), detail: String::new() }
    }

    pub fn with(self, detail: &Detail) -> Self {
        Self { detail: detail.encode(), ..self }
    }

    pub fn detail(&self) -> Detail {
        Detail::decode(&self.detail)
    }
}

#[cfg(test)]
mod tests {
    use super::Field;

    #[test]
    fn each_field_has_a_stored_name_of_its_own() {
        for (field, name) in Field::NAMES {
            assert_eq!((field.name(), Field::named(name)), (name, Some(field)));
        }
    }
}
