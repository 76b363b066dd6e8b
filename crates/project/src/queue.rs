//! The order in which concepts are put before a reviewer.

use crate::journal::Decision;
use crate::learning::Lesson;
use crate::ledger::Unit;
use crate::settings::Order;
use crate::state::State;

#[derive(Clone, Copy)]
pub struct Queue<'a> {
    pub state: State<'a>,
    pub lesson: &'a Lesson,
    pub order: Order,
    /// The name of the one kind to list.
    pub kind: Option<&'a str>,
}

impl Queue<'_> {
    fn is_of_kind(self, entry: Unit) -> bool {
        self.kind.is_none_or(|kind| self.state.kind(entry).name() == kind)
    }

    /// Every entry in order, after those that people made.
    pub fn entries(self) -> impl Iterator<Item = Unit> {
        let grouping = &self.state.ledger.grouping;
        let units = grouping.others().chain(self.lesson.order(self.order).iter().map(|&term| term.into()));
        units.filter(move |&unit| grouping.is_entry(unit) && self.is_of_kind(unit))
    }

    /// The undecided entries, and then those that were skipped, longest ago first.
    pub fn waiting(self) -> impl Iterator<Item = Unit> {
        let ledger = self.state.ledger;
        let is_skipped = move |&entry: &Unit| {
            ledger.note(entry).decision == Some(Decision::Skip) && self.is_of_kind(entry)
        };
        let skipped = std::iter::once_with(|| ledger.decided()).flatten().filter(is_skipped);
        self.entries().filter(|&entry| ledger.note(entry).decision.is_none()).chain(skipped)
    }

    /// An entry's chance of being a term. A form that is no candidate has none.
    pub fn score(self, entry: Unit) -> Option<f32> {
        self.state.ledger.grouping.term(entry).map(|term| self.lesson.probability(term))
    }

    /// An entry's share in an estimate of how many terms are left.
    pub fn expectation(self, entry: Unit) -> f64 {
        self.state
            .ledger
            .grouping
            .term(entry)
            .map_or(0.0, |term| self.lesson.expectation(term, self.state.ranking))
    }

    /// About how many terms there are among all that is not yet accepted or rejected.
    pub fn remaining(self) -> usize {
        let State { ledger, ranking, .. } = self.state;
        let all: f64 = ranking.order.iter().map(|&term| self.lesson.expectation(term, ranking)).sum();
        let judged = ledger.noted().filter(|(_, note)| note.verdict().is_some());
        let judged: f64 = judged
            .flat_map(|(entry, _)| ledger.grouping.units(entry))
            .map(|unit| self.expectation(unit))
            .sum();
        (all - judged).round() as usize
    }
}
