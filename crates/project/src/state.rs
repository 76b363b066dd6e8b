//! The concepts as they stand: what people have said, beside what the documents say.

use termhood_engine::ranking::Ranking;
use termhood_termbase::Kind;

use crate::counts::Counts;
use crate::ledger::{Ledger, Unit};

#[derive(Clone, Copy)]
pub struct State<'a> {
    pub ranking: &'a Ranking,
    pub ledger: &'a Ledger,
    pub counts: &'a Counts,
}

impl State<'_> {
    pub fn frequency(&self, entry: Unit) -> u64 {
        self.counts.of(entry, self.ledger, self.ranking).0
    }

    pub fn variants(&self, entry: Unit) -> Vec<String> {
        self.counts.variants(entry, self.ledger)
    }

    pub fn kind(&self, entry: Unit) -> Kind {
        self.ledger.grouping.lead(entry).map_or(Kind::Term, |term| self.ranking.term(term).kind())
    }

    /// The dictionary form of an entry that has no preferred one, unless it is written so already or that is
    /// the name of another entry.
    pub fn dictionary_form(&self, entry: Unit) -> Option<String> {
        let term =
            self.ledger.grouping.term(entry).filter(|_| self.ledger.note(entry).preferred.is_none())?;
        let form = self.ranking.candidates.headword(term).text;
        let is_own = || self.ledger.entry(&form).is_none_or(|named| named == entry);
        (form != self.ledger.text(entry) && is_own()).then_some(form)
    }
}
