//! Terms found against decisions made, and the last steps.

use serde::Serialize;

use super::{Decision, Review, thinned};

const CURVE_POINTS: usize = 200;
const RECENT_DECISIONS: usize = 50;
const RECENT_ACTIONS: usize = 30;

#[derive(Serialize)]
struct Step {
    action: i64,
    time: String,
    origin: String,
    edits: usize,
    /// The subject, field and value of the first.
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
    steps: Vec<Step>,
}

impl Review {
    /// The terms found against the decisions made, what is expected next, and the last steps.
    pub fn progress(&self) -> Progress {
        let state = self.state();
        let decisions =
            state.ledger.decided().into_iter().filter_map(|entry| state.ledger.note(entry).decision);
        let verdicts: Vec<bool> =
            decisions.filter(|&d| d != Decision::Skip).map(|d| d == Decision::Accept).collect();
        let mut curve = vec![(0, 0)];
        verdicts
            .iter()
            .for_each(|&is_term| curve.push((curve.len(), curve[curve.len() - 1].1 + usize::from(is_term))));
        let (made, found) = curve[curve.len() - 1];
        let (mut forecast, mut expected) = (vec![(made, found)], found as f64);
        for entry in state.queue().take(made.max(200)) {
            expected += state.score(entry).map_or(0.0, f64::from);
            forecast.push((made + forecast.len(), expected.round() as usize));
        }
        let recent = &verdicts[made.saturating_sub(RECENT_DECISIONS)..];
        let standing =
            state.journal.actions.iter().rev().filter(|action| !state.journal.undone.contains(&action.id));
        let steps = standing.filter_map(|action| {
            let first = action.edits.first()?;
            let subjects: foldhash::HashSet<&String> =
                action.edits.iter().map(|edit| &edit.subject).collect();
            Some(Step {
                action: action.id,
                time: action.time.clone(),
                origin: action.origin.clone(),
                edits: subjects.len(),
                first: [&first.subject, first.field.name(), &first.value].map(str::to_string),
            })
        });
        Progress {
            curve: thinned(&curve, CURVE_POINTS),
            forecast: thinned(&forecast, CURVE_POINTS / 8),
            recent: (recent.iter().filter(|&&is_term| is_term).count(), recent.len()),
            steps: steps.take(RECENT_ACTIONS).collect(),
        }
    }
}
