//! Scores a ranked list against a gold list.

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

/// How well a ranked list finds the gold terms.
///
/// Terms match when they are equal apart from case, apostrophe style and spaces around punctuation.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The rank of each gold term that was listed, from 1.
    hits: Vec<usize>,
    listed: usize,
    gold: usize,
}

/// What two spellings of a term must share to count as one in an evaluation.
pub fn key(term: &str) -> String {
    let mut key = String::new();
    let mut in_word = false;
    for c in term.nfkc().flat_map(char::to_lowercase) {
        let is_word = c.is_alphanumeric() || c == '_';
        if !(c.is_whitespace() || key.is_empty() || is_word && in_word) {
            key.push(' ');
        }
        match c {
            'ß' => key.push_str("ss"),
            'ς' => key.push('σ'),
            '’' => key.push('\''),
            _ => key.extend(Some(c).filter(|c| !c.is_whitespace())),
        }
        in_word = is_word;
    }
    key
}

impl Evaluation {
    /// Compares `ranked`, best first, with `gold`. The `ignored` terms, such as seeds, are taken out of both.
    pub fn new<'a>(
        ranked: impl IntoIterator<Item = &'a str>,
        gold: impl IntoIterator<Item = &'a str>,
        ignored: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self> {
        let mut seen: HashSet<String> = ignored.into_iter().chain([""]).map(key).collect();
        let gold: HashSet<String> = gold.into_iter().map(key).filter(|term| !seen.contains(term)).collect();
        if gold.is_empty() {
            return Err(Error::Examples("the gold list has no terms to find".into()));
        }
        let found: Vec<bool> = ranked
            .into_iter()
            .map(key)
            .filter(|term| seen.insert(term.clone()))
            .map(|term| gold.contains(&term))
            .collect();
        Ok(Self::of_verdicts(found, gold.len()))
    }

    /// From whether each row of a list is right, and how many terms there are to find.
    #[doc(hidden)]
    pub fn of_verdicts(rows: impl IntoIterator<Item = bool>, gold: usize) -> Self {
        let mut listed = 0;
        let hits = rows
            .into_iter()
            .inspect(|_| listed += 1)
            .zip(1..)
            .filter(|(right, _)| *right)
            .map(|(_, rank)| rank)
            .collect();
        Self { hits, listed, gold }
    }

    /// How many distinct terms were listed.
    pub fn listed(&self) -> usize {
        self.listed
    }

    /// How many terms there were to find.
    pub fn gold(&self) -> usize {
        self.gold
    }

    /// The share of the first `k` rows that are gold terms.
    pub fn precision_at(&self, k: usize) -> f64 {
        self.hits.partition_point(|&rank| rank <= k) as f64 / k.max(1) as f64
    }

    /// Non-interpolated average precision over the first `i` gold terms found.
    pub fn nap_at(&self, i: usize) -> f64 {
        let precisions = self.hits.iter().zip(1_u32..).map(|(&rank, found)| f64::from(found) / rank as f64);
        precisions.take(i).fold(0.0, |sum, precision| sum + precision) / i.min(self.gold).max(1) as f64
    }

    /// Average precision: NAP at full recall, where a gold term that is never listed counts as 0.
    pub fn average_precision(&self) -> f64 {
        self.nap_at(self.gold)
    }

    /// The share of the gold terms that were listed.
    pub fn recall(&self) -> f64 {
        self.hits.len() as f64 / self.gold as f64
    }

    /// F1 of the whole list.
    pub fn f1(&self) -> f64 {
        2.0 * self.hits.len() as f64 / (self.listed + self.gold) as f64
    }

    /// F1 of the list cut where the gold shows it is best.
    pub fn best_f1(&self) -> f64 {
        self.hits
            .iter()
            .zip(1_u32..)
            .map(|(&rank, found)| 2.0 * f64::from(found) / (rank + self.gold) as f64)
            .fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worked_example() {
        let ranked = ["Kiln", "seed", "thing", "kiln", "NF - κB", "other"];
        let scores = Evaluation::new(ranked, ["kiln", "nf-κb", "missed", "seed"], ["Seed"]).unwrap();
        assert_eq!((scores.listed(), scores.gold()), (4, 3));
        assert!((scores.average_precision() - (1.0 + 2.0 / 3.0) / 3.0).abs() < 1e-12);
        assert_eq!((scores.nap_at(1), scores.precision_at(2)), (1.0, 0.5));
        assert_eq!((scores.f1(), scores.best_f1()), (4.0 / 7.0, 4.0 / 6.0));
    }
}
