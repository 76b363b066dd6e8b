//! A project opened for judging. This is the review page's interface, and may change in any release.
//!
//! Recording and looking are quick. [`Review::refit`] and [`Review::reclassify`] are not, and hold no lock
//! while they work, so a front end runs them on other threads.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use termhood_engine::Result;
use termhood_engine::candidates::TermId;
use termhood_engine::categories::Classifier;
use termhood_engine::categories::term_vectors;
use termhood_engine::concordance::Occurrence;
use termhood_engine::corpus::Corpus;
use termhood_engine::ranking::{Extractor, Measure, Ranking, Term};

use super::Project;
pub use super::changes::Change;
use super::database::lock;
use super::documents::Documents;
use super::journal::{Decision, Edit, Field, Journal};
use super::learner::{Fit, Learner};
use super::ledger::Ledger;
pub use super::views::{Card, Details, Filter, Page, Progress, Summary};

/// The best candidates, among which similar terms are sought.
const COMPARED: usize = 10_000;
/// Up to this many candidates all get a suggested category; beyond it, those believed to be terms.
const CLASSIFIED: usize = 40_000;
/// The latest categorised terms that suggestions are made from.
const SEEDS: usize = 1500;

/// A category that a term seems to have.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Suggestion {
    pub category: String,
    confidence: f64,
    /// The terms of that category that it is most like.
    like: Vec<String>,
}

pub(super) struct State {
    pub journal: Journal,
    pub ledger: Ledger,
    /// The ledger's other units, counted as they are written.
    pub others: Option<Arc<Ranking>>,
    other_ids: HashMap<String, u32>,
    pub fit: Fit,
    /// The last action that the fit takes in.
    pub fitted: i64,
    pub suggestions: HashMap<u32, Suggestion>,
    seeds: Vec<(String, String)>,
    /// Rises whenever suggestions or similar terms change.
    pub advice: u64,
}

/// A project's candidates with the decisions on them.
pub struct Review {
    pub(super) project: Project,
    pub(super) corpus: Corpus,
    pub(super) ranking: Arc<Ranking>,
    pub(super) generation: i64,
    /// The candidates that came with the last addition.
    pub(super) new: HashSet<u32>,
    learner: OnceLock<Learner>,
    pub(super) vectors: OnceLock<HashMap<u32, Vec<f32>>>,
    state: Mutex<State>,
}

impl Review {
    /// Reads a project's documents and decisions, and ranks its candidates.
    pub fn open(project: &Project) -> Result<Self> {
        let documents = Documents::open(&project.folder)?;
        let (generation, new_terms) = (documents.generation()?, documents.new_terms()?);
        let (mut corpus, journal) = (project.read(&project.builder, None)?, Journal::open(&project.folder)?);
        let standing = journal.actions.iter().filter(|action| !journal.undone.contains(&action.id));
        let accepts = |edit: &&Edit| edit.field == Field::Decision && edit.value == Decision::Accept.name();
        let accepted = standing.flat_map(|action| &action.edits).filter(accepts).map(|edit| &edit.subject);
        let ranking = Arc::new(project.extractor()?.also(accepted).extract(&corpus)?);
        // What follows is housekeeping, of which the user need not hear.
        corpus.observer = project.silent().builder.observer;
        let state = State {
            journal,
            ledger: Ledger::new(corpus.language.clone(), Some(ranking.candidates.clone())),
            others: None,
            other_ids: HashMap::default(),
            fit: Fit::fixed(&ranking),
            fitted: 0,
            suggestions: HashMap::default(),
            seeds: Vec::new(),
            advice: 0,
        };
        let review = Self {
            project: project.clone(),
            new: new_terms
                .lines()
                .filter_map(|term| ranking.candidates.find(term))
                .map(|term| term.0)
                .collect(),
            corpus,
            ranking,
            generation,
            learner: OnceLock::new(),
            vectors: OnceLock::new(),
            state: Mutex::new(state),
        };
        review.catch_up().map(|()| review)
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Whether documents have been added since it was opened.
    pub fn is_stale(&self) -> Result<bool> {
        Ok(Documents::open(&self.project.folder)?.generation()? != self.generation)
    }

    /// Takes in what other processes have decided.
    pub fn catch_up(&self) -> Result<()> {
        let mut state = self.state();
        state.journal.catch_up()?;
        self.follow(&mut state)
    }

    fn follow(&self, state: &mut State) -> Result<()> {
        state.ledger.follow(&state.journal);
        if state.ledger.others().any(|(_, other)| !state.other_ids.contains_key(&other.text)) {
            let texts: Vec<&String> = state.ledger.others().map(|(_, other)| &other.text).collect();
            let others =
                Extractor::new().terms(texts.clone()).measure(Measure::Frequency).extract(&self.corpus)?;
            // A form without tokens is not in the list, and must not be counted again at every step.
            state.other_ids = texts.into_iter().map(|text| (text.clone(), u32::MAX)).collect();
            state.other_ids.extend(others.all().map(|term| (term.text().to_string(), term.id.0)));
            state.others = Some(Arc::new(others));
        }
        Ok(())
    }

    pub(super) fn record(
        &self,
        origin: &str,
        plan: impl FnOnce(&Ledger, &Journal) -> Result<(Vec<Edit>, Option<i64>)>,
    ) -> Result<Option<i64>> {
        let state = &mut *self.state();
        let action = state.journal.record(origin, |journal| {
            state.ledger.follow(journal);
            plan(&state.ledger, journal)
        });
        self.follow(state).and(action)
    }

    /// Makes a change. It is on the disk when the number by which to undo it is returned.
    pub fn change(&self, change: &Change) -> Result<Option<i64>> {
        self.record("review", |ledger, journal| change.plan(ledger, journal))
    }

    /// Refits termhood to the decisions and reorders the queue, if there are any that it has not seen.
    pub fn refit(&self) {
        let (last, verdicts) = {
            let State { journal, ledger, fitted, .. } = &*self.state();
            if *fitted == journal.last() {
                return;
            }
            let verdict = |entry: u32| match ledger.note(entry).decision? {
                Decision::Skip => None,
                decision => ledger.other(entry).is_none().then_some((entry, decision == Decision::Accept)),
            };
            (journal.last(), ledger.decided().into_iter().filter_map(verdict).collect::<Vec<_>>())
        };
        let fit = match verdicts.is_empty() {
            true => Fit::fixed(&self.ranking),
            false => self.learner.get_or_init(|| Learner::new(&self.ranking)).fit(&self.ranking, &verdicts),
        };
        let mut state = self.state();
        (state.fit, state.fitted) = (fit, last);
    }

    /// Finds similar terms the first time, and suggests categories again if their examples have changed.
    pub fn reclassify(&self) -> Result<()> {
        if self.vectors.get().is_none() && !self.ranking.is_empty() {
            let terms = &self.ranking.order[..self.ranking.len().min(COMPARED)];
            let vectors = term_vectors(&self.corpus, &self.ranking.candidates, terms)?;
            _ = self.vectors.set(terms.iter().map(|term| term.0).zip(vectors).collect());
            self.state().advice += 1;
        }
        let seeds = {
            let state = self.state();
            let seed = |entry: u32| {
                let note = state.ledger.note(entry);
                let usable = note.decision == Some(Decision::Accept) && self.frequency(&state, entry) > 0;
                Some((state.ledger.text(entry).to_string(), note.category.clone().filter(|_| usable)?))
            };
            let seeds: Vec<_> =
                state.ledger.decided().into_iter().rev().filter_map(seed).take(SEEDS).collect();
            if seeds == state.seeds {
                return Ok(());
            }
            seeds
        };
        let suggestions = self.suggest(&seeds);
        let mut state = self.state();
        // After a failure the same seeds are not tried again.
        (state.seeds, state.advice) = (seeds, state.advice + 1);
        state.suggestions.clear();
        suggestions.map(|suggestions| state.suggestions = suggestions)
    }

    fn suggest(&self, seeds: &[(String, String)]) -> Result<HashMap<u32, Suggestion>> {
        if seeds.is_empty() {
            return Ok(HashMap::default());
        }
        let classifier = Classifier::new().all(self.ranking.len() <= CLASSIFIED);
        let classification = classifier.classify(&self.corpus, &self.ranking, seeds)?;
        let shown = |text| self.ranking.find(text).map_or(text, Term::text);
        let categories: HashMap<&str, &str> =
            seeds.iter().map(|(text, name)| (shown(text.as_str()), name.as_str())).collect();
        let suggestion = |row: termhood_engine::categories::Classified| {
            let category = row.category?;
            let like = row.nearest_seeds.iter().filter(|&seed| categories.get(seed) == Some(&category));
            let like = like.map(|seed| seed.to_string()).collect();
            Some((row.term.id.0, Suggestion { category: category.into(), confidence: row.confidence, like }))
        };
        Ok(classification.best().into_iter().filter_map(suggestion).collect())
    }

    /// The ranking that counts a unit, and its number there.
    pub(super) fn counted<'a>(&'a self, state: &'a State, unit: u32) -> Option<(&'a Arc<Ranking>, u32)> {
        match state.ledger.other(unit) {
            None => Some((&self.ranking, unit)),
            Some(other) => Some((
                state.others.as_ref()?,
                *state.other_ids.get(&other.text).filter(|&&id| id != u32::MAX)?,
            )),
        }
    }

    pub(super) fn frequency(&self, state: &State, entry: u32) -> u64 {
        let whole = |unit: u32| {
            self.counted(state, unit).map_or(0, |(ranking, id)| ranking.term(TermId(id)).frequency())
        };
        let own = |unit: u32| {
            whole(unit).saturating_sub(state.ledger.splits(unit).iter().map(|&split| whole(split)).sum())
        };
        state.ledger.units(entry).map(own).sum()
    }

    /// Where to look for an entry's occurrences, so that the search needs no lock.
    pub(super) fn search(&self, state: &State, entry: u32) -> Search {
        let unit = |unit: u32| {
            let splits = state.ledger.splits(unit).iter().filter_map(|&split| state.ledger.other(split));
            let (ranking, id) = self.counted(state, unit)?;
            Some((ranking.clone(), id, splits.map(|split| split.text.to_lowercase()).collect()))
        };
        Search(state.ledger.units(entry).filter_map(unit).collect())
    }
}

/// For each unit of an entry: its ranking, its number there, and the forms that were split from it.
pub(super) struct Search(Vec<(Arc<Ranking>, u32, Vec<String>)>);

impl Search {
    pub fn run(&self, corpus: &Corpus, width: usize, limit: usize) -> Result<Vec<Occurrence>> {
        let mut all = Vec::new();
        for (ranking, id, splits) in &self.0 {
            let limit = if splits.is_empty() { limit } else { usize::MAX };
            let found = ranking.concordance(corpus, ranking.term(TermId(*id)), width, limit)?;
            all.extend(found.into_iter().filter(|found| !splits.contains(&found.term.to_lowercase())));
        }
        all.sort();
        Ok(all)
    }
}
