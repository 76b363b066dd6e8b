//! Terms found against decisions made, and the last steps.

use foldhash::HashSet;
use serde::Serialize;

use super::card::{View, thinned};
use crate::editing::describe;
use crate::id::ActionId;
use crate::journal::{Action, Decision};

const CURVE_POINTS: usize = 200;
const FORECAST_POINTS: usize = 25;
/// The forecast looks as far ahead as the review has come, and at least this far.
const SHORTEST_FORECAST: usize = 200;
const RECENT_DECISIONS: usize = 50;
const RECENT_ACTIONS: usize = 30;

#[derive(Serialize)]
struct Step {
    action: ActionId,
    time: String,
    origin: String,
    said: String,
    /// How many subjects it has, and the subject, field and value of its first edit.
    edits: usize,
    first: [String; 3],
}

/// How the review has gone.
#[derive(Serialize)]
pub struct Progress {
    /// Decisions made, and terms found by then.
    curve: Vec<(usize, usize)>,
    /// The same, as expected of further decisions in the queue's order.
    forecast: Vec<(usize, usize)>,
    /// How many of how many of the last decisions accepted a term.
    recent: (usize, usize),
    /// The latest actions that stand, and those among them that were undone.
    steps: Vec<Step>,
    undone: Vec<Step>,
}

impl View<'_> {
    fn step(self, action: &Action) -> Step {
        let edits = &action.effect.edits;
        Step {
            action: action.id,
            time: action.time.clone(),
            origin: action.author.origin.clone(),
            said: describe(self.ledger, action),
            edits: edits.iter().map(|edit| &edit.subject.text).collect::<HashSet<_>>().len(),
            first: [&edits[0].subject.text, edits[0].field.name(), &edits[0].value.text].map(str::to_string),
        }
    }

    pub fn progress(self) -> Progress {
        let verdicts =
            self.ledger.decided().into_iter().filter_map(|entry| self.ledger.note(entry).verdict());
        let verdicts: Vec<bool> = verdicts.map(|verdict| verdict == Decision::Accept).collect();
        let (made, mut found, mut curve) = (verdicts.len(), 0, vec![(0, 0)]);
        for &is_term in &verdicts {
            found += usize::from(is_term);
            curve.push((curve.len(), found));
        }
        let (mut forecast, mut expected) = (vec![(made, found)], found as f64);
        for entry in self.queue.waiting().take(made.max(SHORTEST_FORECAST)) {
            expected += self.queue.expectation(entry);
            forecast.push((made + forecast.len(), expected.round() as usize));
        }
        let recent = &verdicts[made.saturating_sub(RECENT_DECISIONS)..];
        let latest = || self.journal.after(0).iter().rev().filter(|action| action.effect.undoes.is_none());
        let stands = |action: &&Action| self.journal.stands(action.id);
        Progress {
            curve: thinned(&curve, CURVE_POINTS),
            forecast: thinned(&forecast, FORECAST_POINTS),
            recent: (recent.iter().filter(|&&is_term| is_term).count(), recent.len()),
            steps: latest().filter(stands).take(RECENT_ACTIONS).map(|action| self.step(action)).collect(),
            undone: latest()
                .take(RECENT_ACTIONS)
                .filter(|action| !stands(action))
                .map(|action| self.step(action))
                .collect(),
        }
    }
}
