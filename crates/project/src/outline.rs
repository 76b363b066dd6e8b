//! The hierarchy of concepts: as people have placed them, and otherwise as termhood proposes.

use foldhash::{HashMap, HashSet};
use termhood_engine::Result;
use termhood_engine::corpus::Corpus;
use termhood_engine::hierarchy::Hierarchy;

use crate::id::ConceptId;
use crate::ledger::{Ledger, Unit};

/// The entries directly above one.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub broader: Vec<Unit>,
    /// Whether no person has placed it.
    pub is_proposed: bool,
}

/// The broader concepts that are proposed for some concepts.
#[derive(Default)]
pub struct Outline(pub HashMap<ConceptId, Vec<ConceptId>>);

impl Outline {
    /// The accepted concepts with their headwords, in an order that does not depend on when each was decided.
    pub fn subjects(ledger: &Ledger) -> Vec<(String, ConceptId)> {
        let named = |entry| (ledger.text(entry).to_string(), ledger.grouping.id(entry));
        let mut subjects: Vec<_> = ledger.accepted().into_iter().map(named).collect();
        subjects.sort();
        subjects
    }

    pub fn propose(corpus: &Corpus, subjects: &[(String, ConceptId)]) -> Result<Self> {
        let headwords: Vec<&str> = subjects.iter().map(|(headword, _)| headword.as_str()).collect();
        let proposed = Hierarchy::new(&corpus.language, &headwords).with_corpus(corpus)?.broader();
        let ids = |places: Vec<usize>| places.into_iter().map(|at| subjects[at].1).collect();
        Ok(Self(subjects.iter().map(|&(_, id)| id).zip(proposed.into_iter().map(ids)).collect()))
    }

    /// Where each of `entries` stands. No link closes a cycle, as one might after a merge.
    pub fn placements(&self, ledger: &Ledger, entries: &[Unit]) -> HashMap<Unit, Placement> {
        let grouping = &ledger.grouping;
        let proposed = |entry: Unit| {
            let above = self.0.get(&grouping.id(entry)).into_iter().flatten();
            above.filter_map(|&id| grouping.unit_by_id(id)).map(|unit| grouping.entry_of(unit)).collect()
        };
        let confirmed = entries.iter().filter_map(|&entry| Some((entry, ledger.broader(entry)?, false)));
        let unplaced = entries.iter().filter(|&&entry| ledger.note(entry).broader.is_none());
        let mut placements = HashMap::default();
        for (entry, mut broader, is_proposed) in
            confirmed.chain(unplaced.map(|&entry| (entry, proposed(entry), true)))
        {
            broader.retain(|&above| !leads_to(&placements, above, entry));
            placements.insert(entry, Placement { broader, is_proposed });
        }
        placements
    }
}

fn leads_to(placements: &HashMap<Unit, Placement>, start: Unit, top: Unit) -> bool {
    let (mut open, mut met) = (vec![start], HashSet::default());
    while let Some(next) = open.pop() {
        if met.insert(next) {
            open.extend(placements.get(&next).into_iter().flat_map(|placement| &placement.broader));
        }
    }
    met.contains(&top)
}
