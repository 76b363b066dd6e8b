//! The counts, the categories and the head of the queue.

use foldhash::HashMap;
use serde::Serialize;
use termhood_engine::Result;
use termhood_engine::candidates::TermId;
use termhood_engine::changes::{Change, Version, of_new_terms};

use super::card::{Card, View};
use crate::id::{ActionId, CategoryId};
use crate::journal::Decision;
use crate::project::Status;
use crate::settings::Order;

#[derive(Serialize)]
struct Category {
    id: CategoryId,
    name: String,
    parent: Option<String>,
    parent_id: Option<CategoryId>,
    /// Its accepted terms, without and with those of the categories inside it.
    terms: usize,
    total: usize,
}

/// The counts, the categories and the head of the queue.
#[derive(Serialize)]
pub struct Summary {
    /// Tells this project from any other.
    project: String,
    name: String,
    language: String,
    documents: u64,
    tokens: u64,
    candidates: usize,
    accepted: usize,
    rejected: usize,
    skipped: usize,
    remaining: usize,
    new: usize,
    categories: Vec<Category>,
    order: Order,
    queue: Vec<Card>,
    /// The numbers of the last action, the last that the order has learned from, the last addition of
    /// documents, and the last change of suggestions.
    action: ActionId,
    fitted: ActionId,
    generation: i64,
    advice: u64,
}

impl View<'_> {
    fn count(self, decision: Decision) -> usize {
        self.ledger.noted().filter(|(_, note)| note.decision == Some(decision)).count()
    }

    fn candidates(self) -> usize {
        let grouping = &self.ledger.grouping;
        (self.catalogue.ranking.len() + grouping.others().len()).saturating_sub(grouping.merged())
    }

    fn categories(self) -> Vec<Category> {
        let categories = &self.ledger.categories;
        let (mut own, mut total) =
            (HashMap::<CategoryId, usize>::default(), HashMap::<CategoryId, usize>::default());
        for (_, note) in self.ledger.noted().filter(|(_, note)| note.is_accepted()) {
            note.category.into_iter().for_each(|id| *own.entry(id).or_default() += 1);
        }
        for (&id, terms) in &own {
            categories.lineage(Some(id)).for_each(|above| *total.entry(above).or_default() += terms);
        }
        let shown = categories.iter().map(|(id, category)| Category {
            id,
            name: category.name.clone(),
            parent: category.parent.and_then(|parent| categories.name(parent)).map(Into::into),
            parent_id: category.parent,
            terms: own.get(&id).copied().unwrap_or(0),
            total: total.get(&id).copied().unwrap_or(0),
        });
        shown.collect()
    }

    pub fn summary(self, name: String, length: usize) -> Summary {
        let corpus = &self.catalogue.corpus;
        Summary {
            project: self.journal.fingerprint().into(),
            name,
            language: corpus.language().into(),
            documents: corpus.documents(),
            tokens: corpus.tokens(),
            candidates: self.candidates(),
            accepted: self.count(Decision::Accept),
            rejected: self.count(Decision::Reject),
            skipped: self.count(Decision::Skip),
            remaining: self.queue.remaining(),
            new: self.catalogue.new.len(),
            categories: self.categories(),
            order: self.queue.order,
            queue: self.queue.waiting().take(length).map(|entry| self.card(entry)).collect(),
            action: self.journal.last(),
            fitted: self.queue.lesson.action,
            generation: self.catalogue.generation,
            advice: self.advice.edition,
        }
    }

    /// The likely terms that the last added documents brought.
    fn new_units(self) -> Vec<TermId> {
        let believed = self.catalogue.ranking.believed().map(|term| term.id);
        believed.filter(|&id| self.is_new(id.into()) && self.ledger.grouping.is_entry(id.into())).collect()
    }

    /// The new terms with their counts and examples, as `compare` gives them.
    pub fn new_terms(self) -> Result<Vec<Change>> {
        let (ids, catalogue) = (self.new_units(), self.catalogue);
        let mut changes =
            of_new_terms(Version { corpus: &catalogue.corpus, ranking: &catalogue.ranking }, &ids)?;
        for (change, id) in changes.iter_mut().zip(ids) {
            change.term = self.ledger.text(id.into()).to_string();
        }
        Ok(changes)
    }

    pub fn status(self) -> Status {
        let (summary, ledger) = (self.summary(String::new(), 0), self.ledger);
        let text = |entry| ledger.text(entry).to_string();
        let absent = ledger.accepted().into_iter().filter(|&entry| self.queue.state.frequency(entry) == 0);
        Status {
            language: Some(summary.language),
            documents: summary.documents,
            tokens: summary.tokens,
            candidates: summary.candidates,
            accepted: summary.accepted,
            rejected: summary.rejected,
            skipped: summary.skipped,
            remaining: summary.remaining,
            categories: summary.categories.into_iter().map(|category| category.name).collect(),
            new_terms: self.new_units().into_iter().map(|id| text(id.into())).collect(),
            absent: absent.map(text).collect(),
        }
    }
}
