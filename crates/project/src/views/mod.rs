//! What a reviewer looks at: here the queue and the counts, and in the modules the other views.

mod details;
mod progress;
mod table;

use serde::Serialize;

use super::Status;
use super::journal::Decision;
use super::review::{Review, State, Suggestion};
pub use details::Details;
pub use progress::Progress;
pub use table::{Filter, Page};

/// An entry in brief.
#[derive(Serialize)]
pub struct Card {
    term: String,
    variants: Vec<String>,
    frequency: u64,
    /// Its chance of being a term. A form that is no candidate has none.
    score: Option<f32>,
    decision: Option<Decision>,
    category: Option<String>,
    suggestion: Option<Suggestion>,
    definition: Option<String>,
    new: bool,
}

#[derive(Serialize)]
struct Category {
    name: String,
    parent: Option<String>,
    terms: usize,
}

/// The counts, the categories and the head of the queue.
#[derive(Serialize)]
pub struct Summary {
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
    queue: Vec<Card>,
    /// The numbers of the last action, the last that the order has learned from, the last addition of
    /// documents, and the last change of suggestions.
    action: i64,
    fitted: i64,
    generation: i64,
    advice: u64,
}

impl State {
    /// Every entry, likeliest first, after those that people made.
    pub(crate) fn entries(&self) -> impl Iterator<Item = u32> {
        let others = self.ledger.others().map(|(unit, _)| unit);
        others.chain(self.fit.order.iter().copied()).filter(|&unit| self.ledger.is_entry(unit))
    }

    fn undecided(&self) -> impl Iterator<Item = u32> {
        self.entries().filter(|&entry| self.ledger.note(entry).decision.is_none())
    }

    /// The undecided entries, and then those that were skipped, longest ago first.
    pub(crate) fn queue(&self) -> impl Iterator<Item = u32> {
        let skipped = |&entry: &u32| self.ledger.note(entry).decision == Some(Decision::Skip);
        self.undecided().chain(std::iter::once_with(|| self.ledger.decided()).flatten().filter(skipped))
    }

    fn score(&self, entry: u32) -> Option<f32> {
        self.fit.probabilities.get(entry as usize).copied()
    }

    fn count(&self, decision: Decision) -> usize {
        self.ledger.noted().filter(|(_, note)| note.decision == Some(decision)).count()
    }

    /// The sum of the chances of all that is not yet accepted or rejected.
    fn remaining(&self) -> usize {
        let chance = |unit: u32| self.score(unit).map_or(0.0, f64::from);
        let judged = self
            .ledger
            .noted()
            .filter(|(_, note)| matches!(note.decision, Some(Decision::Accept | Decision::Reject)));
        let judged: f64 = judged.flat_map(|(entry, _)| self.ledger.units(entry)).map(chance).sum();
        (self.fit.order.iter().map(|&unit| chance(unit)).sum::<f64>() - judged).round() as usize
    }
}

fn thinned<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    let count = items.len().min(most);
    (0..count).map(|at| items[at * (items.len() - 1) / (count - 1).max(1)]).collect()
}

impl Review {
    fn card(&self, state: &State, entry: u32) -> Card {
        let (ledger, note) = (&state.ledger, state.ledger.note(entry));
        let current = |suggestion: &&Suggestion| ledger.categories().contains_key(&suggestion.category);
        Card {
            term: ledger.text(entry).into(),
            variants: ledger.variants(entry),
            frequency: self.frequency(state, entry),
            score: state.score(entry),
            decision: note.decision,
            category: note.category.clone(),
            suggestion: state
                .suggestions
                .get(&entry)
                .filter(|_| note.category.is_none())
                .filter(current)
                .cloned(),
            definition: note.definition.clone(),
            new: self.new.contains(&entry),
        }
    }

    /// The counts and categories, with the first `length` entries of the queue.
    pub fn summary(&self, length: usize) -> Summary {
        let state = self.state();
        let mut sizes = foldhash::HashMap::<&String, usize>::default();
        let accepted = state.ledger.noted().filter(|(_, note)| note.decision == Some(Decision::Accept));
        accepted
            .filter_map(|(_, note)| note.category.as_ref())
            .for_each(|name| *sizes.entry(name).or_default() += 1);
        let category = |(name, parent): (&String, &Option<String>)| Category {
            name: name.clone(),
            parent: parent.clone(),
            terms: sizes.get(name).copied().unwrap_or(0),
        };
        let folder = std::path::absolute(&self.project.folder).unwrap_or_default();
        Summary {
            name: folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .trim_end_matches(".termhood")
                .into(),
            language: self.corpus.language().into(),
            documents: self.corpus.documents(),
            tokens: self.corpus.tokens(),
            candidates: (self.ranking.len() + state.ledger.others().count())
                .saturating_sub(state.ledger.merged()),
            accepted: state.count(Decision::Accept),
            rejected: state.count(Decision::Reject),
            skipped: state.count(Decision::Skip),
            remaining: state.remaining(),
            new: self.new.len(),
            categories: state.ledger.categories().iter().map(category).collect(),
            queue: state.queue().take(length).map(|entry| self.card(&state, entry)).collect(),
            action: state.journal.last(),
            fitted: state.fitted,
            generation: self.generation,
            advice: state.advice,
        }
    }

    pub(crate) fn status(&self) -> Status {
        let (summary, state) = (self.summary(0), self.state());
        let text = |entry: u32| state.ledger.text(entry).to_string();
        let new = self
            .ranking
            .believed()
            .map(|term| term.id.0)
            .filter(|id| self.new.contains(id) && state.ledger.is_entry(*id));
        let absent = |&entry: &u32| {
            state.ledger.note(entry).decision == Some(Decision::Accept) && self.frequency(&state, entry) == 0
        };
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
            new_terms: new.map(text).collect(),
            absent: state.ledger.decided().into_iter().filter(absent).map(text).collect(),
        }
    }
}
