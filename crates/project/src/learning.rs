//! What has been learned from the decisions so far: each candidate's chance, and the orders of the queue.

use std::sync::{Arc, Mutex, OnceLock};

use serde::Deserialize;
use termhood_engine::Result;
use termhood_engine::candidates::TermId;
use termhood_engine::ranking::Ranking;

use crate::database::lock;
use crate::id::ActionId;
use crate::journal::Decision;
use crate::learner::{Fit, Learner};
use crate::ledger::Ledger;
use crate::settings::Order;

/// With this many of the rarer verdict, the refit and the ranker count alike in an estimate. Terms that were
/// picked out and accepted say nothing of those that were passed over, and would raise every chance.
const VERDICTS_FOR_HALF_TRUST: f64 = 20.0;

/// Which part of the queue is wanted.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Ordering {
    /// By default, the project's setting.
    pub order: Option<Order>,
    /// Only the concepts of this kind: `term`, `name`, `code` or `foreign`.
    pub kind: Option<String>,
}

/// The accepted and rejected candidates, oldest first, as of some action.
pub struct Verdicts(ActionId, Vec<(u32, bool)>);

impl Verdicts {
    pub fn of(ledger: &Ledger) -> Self {
        let verdict =
            |entry| Some((ledger.grouping.term(entry)?.0, ledger.note(entry).verdict()? == Decision::Accept));
        Self(ledger.followed(), ledger.decided().into_iter().filter_map(verdict).collect())
    }
}

/// One fit to the decisions.
pub struct Lesson {
    /// The last action that it takes in.
    pub action: ActionId,
    probabilities: Vec<f32>,
    by_probability: Vec<TermId>,
    by_importance: Vec<TermId>,
    /// From 0 to 1: how far estimates follow it rather than the ranker.
    trust: f64,
}

impl Lesson {
    fn new(Verdicts(action, verdicts): &Verdicts, fit: Fit, ranking: &Ranking, importance: &[f64]) -> Self {
        let by_probability: Vec<TermId> = fit.order.into_iter().map(TermId).collect();
        // Importance grows with the chance of being a term, so the refitted chance takes the ranker's place.
        let weight = |term: TermId| {
            let (before, now) =
                (ranking.probabilities[term].max(f32::EPSILON), fit.probabilities[term].max(f32::EPSILON));
            importance[term] * f64::from(now / before)
        };
        let mut weighed: Vec<(f64, TermId)> =
            by_probability.iter().map(|&term| (weight(term), term)).collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let accepted = verdicts.iter().filter(|&&(_, is_term)| is_term).count();
        let rarer = accepted.min(verdicts.len() - accepted) as f64;
        Self {
            action: *action,
            by_importance: weighed.into_iter().map(|(_, term)| term).collect(),
            by_probability,
            probabilities: fit.probabilities,
            trust: rarer / (rarer + VERDICTS_FOR_HALF_TRUST),
        }
    }

    pub fn probability(&self, term: TermId) -> f32 {
        self.probabilities[term]
    }

    /// A candidate's share in an estimate of how many terms are left.
    pub fn expectation(&self, term: TermId, ranking: &Ranking) -> f64 {
        self.trust * f64::from(self.probabilities[term])
            + (1.0 - self.trust) * f64::from(ranking.probabilities[term])
    }

    pub fn order(&self, order: Order) -> &[TermId] {
        match order {
            Order::Importance => &self.by_importance,
            Order::Probability => &self.by_probability,
        }
    }
}

/// Refits, and holds the latest lesson. No lock is held while it works.
pub struct Learning {
    learner: OnceLock<Learner>,
    importance: Vec<f64>,
    first: Arc<Lesson>,
    latest: Mutex<Arc<Lesson>>,
}

impl Learning {
    pub fn new(ranking: &Ranking) -> Result<Self> {
        let importance = ranking.importance()?;
        let first =
            Arc::new(Lesson::new(&Verdicts(0, Vec::new()), Fit::fixed(ranking), ranking, &importance));
        Ok(Self { learner: OnceLock::new(), importance, latest: Mutex::new(first.clone()), first })
    }

    /// The candidates by importance, before any decision.
    pub fn first_order(&self) -> &[TermId] {
        self.first.order(Order::Importance)
    }

    pub fn latest(&self) -> Arc<Lesson> {
        lock(&self.latest).clone()
    }

    pub fn refit(&self, ranking: &Ranking, verdicts: &Verdicts) {
        let fit = match verdicts.1.is_empty() {
            true => Fit::fixed(ranking),
            false => self.learner.get_or_init(|| Learner::new(ranking)).fit(ranking, &verdicts.1),
        };
        let lesson = Lesson::new(verdicts, fit, ranking, &self.importance);
        *lock(&self.latest) = Arc::new(lesson);
    }
}
