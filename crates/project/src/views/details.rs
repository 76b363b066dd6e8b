//! The evidence on one entry: its concordance and its relatives.

use serde::Serialize;
use termhood_engine::candidates::TermId;
use termhood_engine::concordance::Occurrence;
use termhood_engine::vectors::{add_scaled, dot};
use termhood_engine::{Error, Result};

use super::{Card, Review, thinned};

const RELATIVES: usize = 6;
const REASONS: usize = 3;
/// Characters on each side of a concordance line.
const WIDTH: usize = 110;
/// The lines shown are spread over this many of the first occurrences.
const SEARCHED: usize = 400;

/// An entry with the evidence for judging it.
#[derive(Serialize)]
pub struct Details {
    card: Card,
    reasons: Vec<(&'static str, f64)>,
    concordance: Vec<Occurrence>,
    longer: Vec<Card>,
    shorter: Vec<Card>,
    /// Nothing until the vectors are ready.
    similar: Option<Vec<Card>>,
}

impl Review {
    /// The evidence on the entry that has this form, with up to `lines` of its occurrences.
    pub fn details(&self, form: &str, lines: usize) -> Result<Details> {
        let (card, unit, search) = {
            let state = self.state();
            let entry = state
                .ledger
                .entry(form)
                .ok_or_else(|| Error::Examples(format!("`{form}` is not among the candidates")))?;
            let unit = state.ledger.other(entry).map_or(Some(entry), |other| other.split_from);
            let unit = unit.filter(|&unit| state.ledger.other(unit).is_none());
            (self.card(&state, entry), unit.map(|unit| (entry, unit)), self.search(&state, entry))
        };
        let concordance = thinned_lines(search.run(&self.corpus, WIDTH, SEARCHED.max(lines))?, lines);
        let mut details = Details {
            card,
            reasons: Vec::new(),
            concordance,
            longer: Vec::new(),
            shorter: Vec::new(),
            similar: Some(Vec::new()),
        };
        let Some((entry, unit)) = unit else { return Ok(details) };

        let inner = &self.ranking.candidates.nesting().inner;
        let mut shorter: Vec<u32> = inner[unit as usize].iter().map(|nested| nested.term.0).collect();
        let holds = |&term: &u32| inner[term as usize].iter().any(|nested| nested.term.0 == unit);
        let mut longer: Vec<u32> = (0..inner.len() as u32).filter(holds).collect();
        for terms in [&mut shorter, &mut longer] {
            terms.sort_by(|&a, &b| {
                self.ranking.probabilities[b as usize].total_cmp(&self.ranking.probabilities[a as usize])
            });
        }
        let similar = self.similar(unit, &shorter);
        details.reasons = self.ranking.term(TermId(unit)).explanation().into_iter().take(REASONS).collect();

        let state = self.state();
        let mut shown = vec![entry];
        let mut cards = |units: Vec<u32>| {
            let entries = units
                .into_iter()
                .map(|unit| state.ledger.entry_of(unit))
                .filter(|&entry| state.ledger.is_entry(entry));
            let unseen =
                entries.filter(|&entry| (!shown.contains(&entry)).then(|| shown.push(entry)).is_some());
            unseen.take(RELATIVES).map(|entry| self.card(&state, entry)).collect()
        };
        (details.longer, details.shorter) = (cards(longer), cards(shorter));
        details.similar = similar.map(cards);
        Ok(details)
    }

    /// The likely terms nearest to a candidate. One without a vector has that of the terms inside it.
    fn similar(&self, unit: u32, shorter: &[u32]) -> Option<Vec<u32>> {
        let vectors = self.vectors.get()?;
        let of_parts = || {
            let mut parts = shorter.iter().filter_map(|term| vectors.get(term));
            let mut sum = parts.next()?.clone();
            parts.for_each(|part| add_scaled(&mut sum, 1.0, part));
            Some(sum)
        };
        let Some(own) = vectors.get(&unit).cloned().or_else(of_parts) else { return Some(Vec::new()) };
        let likeness =
            |term: termhood_engine::ranking::Term| Some((dot(&own, vectors.get(&term.id.0)?), term.id.0));
        let mut nearest: Vec<(f32, u32)> = self.ranking.believed().map_while(likeness).collect();
        nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
        Some(nearest.into_iter().map(|(_, term)| term).collect())
    }
}

fn thinned_lines(found: Vec<Occurrence>, lines: usize) -> Vec<Occurrence> {
    thinned(&found.iter().collect::<Vec<_>>(), lines).into_iter().cloned().collect()
}
