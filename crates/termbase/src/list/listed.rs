//! What a list or term base holds, and what was passed over.

use std::collections::HashMap;

use crate::list::row::{ListKind, Row};
use crate::model::concept::Concept;
use crate::model::id::ConceptId;
use crate::model::terminology::{Category, Terminology};

/// BCP 47's tag for a language that is not stated, as that of a column named only `target`.
pub const UNKNOWN_LANGUAGE: &str = "und";

/// One row of a table, or one entry of a term base.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListedConcept {
    /// Everything that it says, in all languages.
    pub concept: Concept,
    /// What it says in the language that was asked for, with its line and its decision.
    pub row: Row,
    /// The tag that the row's term has among the concept's terms. Its region may differ from the one asked for.
    pub language: String,
    /// Whether the file gave the concept's id. Otherwise it is derived from the term.
    pub has_stored_id: bool,
    /// The terms of its broader concepts, which need not be in the file.
    pub broader_terms: Vec<String>,
    /// The header and the text of each filled cell that was not understood.
    pub other: Vec<(String, String)>,
}

impl ListedConcept {
    /// Makes every term of the row's language one of its variants.
    pub(crate) fn list_every_name(&mut self) {
        for term in self.concept.terms_in(&self.language) {
            if term.text != self.row.term && !self.row.variants.contains(&term.text) {
                self.row.variants.push(term.text.clone());
            }
        }
    }
}

/// The content of a list or term base.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Listed {
    /// The tag of the language that was read as the source.
    pub language: String,
    /// In the file's order, repeated terms included.
    pub entries: Vec<ListedConcept>,
    /// The categories that a thesaurus lists, with their parents.
    pub categories: Vec<Category>,
    /// The columns, fields and entries that were passed over, each named for a message.
    pub ignored: Vec<String>,
    /// Concepts that give no entry, such as those with no term in the source language.
    pub(crate) unlisted: Vec<Concept>,
    /// Whether an entry may have several categories, as in TBX, where a table repeats the term.
    pub(crate) is_base: bool,
}

impl Listed {
    /// The term base. Rows that share a stored id become one concept.
    pub fn into_terminology(self) -> Terminology {
        let mut concepts = Vec::<Concept>::new();
        let mut positions = HashMap::<ConceptId, usize>::new();
        for ListedConcept { concept, has_stored_id, .. } in self.entries {
            match positions.get(&concept.id).filter(|_| has_stored_id) {
                Some(&position) => absorb(&mut concepts[position], concept),
                None => {
                    positions.insert(concept.id.clone(), concepts.len());
                    concepts.push(concept);
                }
            }
        }
        concepts.extend(self.unlisted);
        let mut terminology = Terminology::new(self.language, concepts);
        terminology.categories = self.categories;
        terminology
    }

    pub(crate) fn into_rows(self, kind: ListKind) -> Vec<Row> {
        let mut rows = Vec::with_capacity(self.entries.len());
        for ListedConcept { concept, row, .. } in self.entries {
            if self.is_base && kind == ListKind::Seeds && concept.categories.len() > 1 {
                rows.extend(
                    concept.categories.into_iter().map(|name| Row { category: Some(name), ..row.clone() }),
                );
            } else {
                rows.push(row);
            }
        }
        rows
    }

    /// Names something that was passed over, once.
    pub(crate) fn ignore(&mut self, what: String) {
        // More would help nobody, and make the search for repeats slow.
        const MOST: usize = 100;
        if self.ignored.len() < MOST && !self.ignored.contains(&what) {
            self.ignored.push(what);
        }
    }
}

/// Adds what a further row says of a concept.
pub(crate) fn absorb(concept: &mut Concept, more: Concept) {
    fn add_new<T: PartialEq>(items: &mut Vec<T>, more: Vec<T>) {
        // Only the latest are compared, so that a file with one id in every row stays quick.
        const COMPARED: usize = 64;
        for item in more {
            if !items.iter().rev().take(COMPARED).any(|known| *known == item) {
                items.push(item);
            }
        }
    }
    add_new(&mut concept.terms, more.terms);
    add_new(&mut concept.definitions, more.definitions);
    add_new(&mut concept.examples, more.examples);
    add_new(&mut concept.categories, more.categories);
    add_new(&mut concept.broader, more.broader);
    add_new(&mut concept.notes, more.notes);
    concept.do_not_translate |= more.do_not_translate;
}
