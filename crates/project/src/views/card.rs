//! One concept in brief, which every view is made of.

use serde::Serialize;

use crate::adviser::Advice;
use crate::catalogue::Catalogue;
use crate::id::{ActionId, CategoryId, ConceptId};
use crate::journal::{Decision, Journal};
use crate::ledger::{Ledger, Unit};
use crate::queue::Queue;

/// A project at one moment, ready to be shown.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub catalogue: &'a Catalogue,
    pub journal: &'a Journal,
    pub ledger: &'a Ledger,
    pub queue: Queue<'a>,
    pub advice: &'a Advice,
}

#[derive(Serialize)]
struct Suggested {
    category: String,
    category_id: CategoryId,
    confidence: f64,
    like: Vec<String>,
}

/// A concept in brief.
#[derive(Serialize)]
pub struct Card {
    id: ConceptId,
    /// The last action that it takes in.
    seen: ActionId,
    term: String,
    /// What is offered in place of `term`, until it is accepted.
    dictionary_form: Option<String>,
    kind: &'static str,
    variants: Vec<String>,
    frequency: u64,
    /// Its chance of being a term. A form that is no candidate has none.
    score: Option<f32>,
    decision: Option<Decision>,
    category: Option<String>,
    category_id: Option<CategoryId>,
    suggestion: Option<Suggested>,
    definition: Option<String>,
    note: String,
    do_not_translate: bool,
    new: bool,
}

impl View<'_> {
    pub(super) fn is_new(self, entry: Unit) -> bool {
        self.ledger.grouping.term(entry).is_some_and(|term| self.catalogue.new.contains(&term))
    }

    fn suggested(self, entry: Unit) -> Option<Suggested> {
        let suggestion = self.advice.suggestions.get(&self.ledger.grouping.lead(entry)?)?;
        Some(Suggested {
            category: self.ledger.categories.name(suggestion.category)?.into(),
            category_id: suggestion.category,
            confidence: suggestion.confidence,
            like: suggestion.like.clone(),
        })
    }

    pub fn card(self, entry: Unit) -> Card {
        let (ledger, state, note) = (self.ledger, self.queue.state, self.ledger.note(entry));
        Card {
            id: ledger.grouping.id(entry),
            seen: self.journal.last(),
            term: ledger.text(entry).into(),
            dictionary_form: state.dictionary_form(entry).filter(|_| !note.is_accepted()),
            kind: state.kind(entry).name(),
            variants: state.variants(entry),
            frequency: state.frequency(entry),
            score: self.queue.score(entry),
            decision: note.decision,
            category: note.category.and_then(|id| ledger.categories.name(id)).map(Into::into),
            category_id: note.category,
            suggestion: self.suggested(entry).filter(|_| note.category.is_none()),
            definition: note.definition.as_ref().map(|definition| definition.text.clone()),
            note: note.remarks.clone(),
            do_not_translate: note.do_not_translate,
            new: self.is_new(entry),
        }
    }

    /// The card of a concept, unless that has been merged into another or has gone.
    pub fn card_of(self, id: ConceptId) -> Option<Card> {
        let grouping = &self.ledger.grouping;
        grouping.unit_by_id(id).filter(|&unit| grouping.is_entry(unit)).map(|entry| self.card(entry))
    }
}

/// Up to `most` of the items, evenly spread, with the first and the last.
pub(super) fn thinned<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    let count = items.len().min(most);
    (0..count).map(|at| items[at * (items.len() - 1) / (count - 1).max(1)].clone()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn thinning_keeps_both_ends() {
        assert_eq!(super::thinned(&[1, 2, 3, 4, 5], 3), [1, 3, 5]);
        assert_eq!(super::thinned(&[1, 2], 3), [1, 2]);
    }
}
