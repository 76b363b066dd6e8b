//! The terms that are new, dropped or much changed in use between two versions of some documents.

use foldhash::HashSet;
use termhood_termbase::Quote;

use crate::candidates::TermId;
use crate::corpus::Corpus;
use crate::counting::Counting;
use crate::error::Result;
use crate::quotes::{Quotations, quotations};
use crate::ranking::{Ranking, Term};

/// A term has risen or fallen if its count and its share of the text have both changed by this factor.
/// The count alone would follow a text that has doubled, and the share alone a chapter on something else.
const LEAST_COUNT_FACTOR: f64 = 2.0;
const LEAST_SHARE_FACTOR: f64 = 1.5;
/// The log-likelihood ratio that chance exceeds once in twenty times.
const SIGNIFICANT: f64 = 3.84;

/// How a term's use has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Trend {
    /// The old version does not have it.
    New,
    /// The new version does not have it.
    Dropped,
    /// It is used much more.
    Rose,
    /// It is used much less.
    Fell,
}

impl Trend {
    /// Its name in the `change` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Dropped => "dropped",
            Self::Rose => "rose",
            Self::Fell => "fell",
        }
    }
}

/// One term whose use has changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// Its dictionary form.
    pub term: String,
    /// How it has changed.
    pub trend: Trend,
    /// How often the old version has it.
    pub old_frequency: u64,
    /// How often the new version has it.
    pub frequency: u64,
    /// A sentence from the version that uses it more.
    pub example: Option<Quote>,
}

/// A version of the documents with its ranked terms.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    /// The documents.
    pub corpus: &'a Corpus,
    /// Their candidates.
    pub ranking: &'a Ranking,
}

/// How often a term occurs in a text of some length.
#[derive(Clone, Copy)]
struct Use {
    count: u64,
    tokens: u64,
}

/// The new, dropped, risen and fallen terms, in that order, and in each group the greatest change first.
pub fn compare(old: Version, new: Version) -> Result<Vec<Change>> {
    let mut changes = gains(new, old)?;
    changes.extend(gains(old, new)?.into_iter().map(|gain| Change {
        trend: if gain.trend == Trend::New { Trend::Dropped } else { Trend::Fell },
        old_frequency: gain.frequency,
        frequency: gain.old_frequency,
        ..gain
    }));
    changes.sort_by_key(|change| change.trend);
    Ok(changes)
}

/// The same evidence for terms that are known to be new.
pub fn of_new_terms(version: Version, terms: &[TermId]) -> Result<Vec<Change>> {
    described(version, terms.iter().map(|&id| (id, 0)).collect())
}

/// The terms that `version` uses much more than `other` does.
fn gains(version: Version, other: Version) -> Result<Vec<Change>> {
    let terms = standing_alone(version.ranking);
    let counts = counts_in(other, version.ranking, &terms)?;
    let mut gains = Vec::new();
    for (term, count) in terms.into_iter().zip(counts) {
        let here = Use { count: term.frequency(), tokens: version.corpus.tokens() };
        let there = Use { count, tokens: other.corpus.tokens() };
        if count == 0 || is_much_more(here, there) {
            gains.push((log_likelihood(here, there) * term.score(), term.id, count));
        }
    }
    gains.sort_by(|a, b| b.0.total_cmp(&a.0));
    described(version, gains.into_iter().map(|(_, id, count)| (id, count)).collect())
}

/// The listed terms, without those that occur only inside one longer term and would repeat its change.
fn standing_alone(ranking: &Ranking) -> Vec<Term<'_>> {
    let mut nested = HashSet::default();
    for term in ranking.believed() {
        let words: Vec<&str> = term.text().split(' ').collect();
        let parts = (1..words.len()).flat_map(|length| words.windows(length));
        let parts = parts.filter_map(|part| ranking.find(&part.join(" ")));
        nested.extend(
            parts
                .filter(|part| part.id != term.id && part.frequency() == term.frequency())
                .map(|part| part.id),
        );
    }
    ranking.believed().filter(|term| term.frequency() > 0 && !nested.contains(&term.id)).collect()
}

/// How often `other` has each term, whether or not it is a candidate there.
fn counts_in(other: Version, ranking: &Ranking, terms: &[Term]) -> Result<Vec<u64>> {
    let ids: Vec<TermId> = terms.iter().map(|term| term.id).collect();
    let counted = other.corpus.run(&Counting { matcher: ranking.candidates.matcher.subset(&ids) })?;
    // The other version may spell it in a way that this one never does.
    let respelt = |term: &Term| other.ranking.find(term.text()).map_or(0, Term::frequency);
    Ok((0..)
        .zip(terms)
        .map(|(number, term)| respelt(term).max(counted.get(&number).copied().unwrap_or(0)))
        .collect())
}

/// `terms` come with their counts in the other version.
fn described(version: Version, terms: Vec<(TermId, u64)>) -> Result<Vec<Change>> {
    let ids: Vec<TermId> = terms.iter().map(|&(id, _)| id).collect();
    let quoted = quotations(version.corpus, &version.ranking.candidates, &ids, 1)?;
    let change = |((id, old_frequency), quoted): ((TermId, u64), Quotations)| {
        let term = version.ranking.term(id);
        let trend = if old_frequency == 0 { Trend::New } else { Trend::Rose };
        Change {
            term: term.headword(),
            trend,
            old_frequency,
            frequency: term.frequency(),
            example: quoted.example().or(quoted.definition()).cloned(),
        }
    };
    Ok(terms.into_iter().zip(quoted).map(change).collect())
}

fn is_much_more(here: Use, there: Use) -> bool {
    let share = |used: Use| used.count as f64 / used.tokens as f64;
    here.count as f64 >= LEAST_COUNT_FACTOR * there.count as f64
        && share(here) >= LEAST_SHARE_FACTOR * share(there)
        && log_likelihood(here, there) >= SIGNIFICANT
}

/// G² = 2 Σ O ln(O / E) over the two counts, where E shares their sum out by the lengths of the texts.
fn log_likelihood(a: Use, b: Use) -> f64 {
    let share = (a.count + b.count) as f64 / (a.tokens + b.tokens) as f64;
    let part = |used: Use| used.count as f64 * (used.count as f64 / (share * used.tokens as f64)).ln();
    2.0 * [a, b].into_iter().filter(|used| used.count > 0).map(part).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn used(count: u64, tokens: u64) -> Use {
        Use { count, tokens }
    }

    #[test]
    fn the_log_likelihood_of_a_worked_example() {
        // Both expect 20, so it is 2 (30 ln 1.5 + 10 ln 0.5).
        assert!((log_likelihood(used(30, 1000), used(10, 1000)) - 10.4650).abs() < 1e-4);
        assert!((log_likelihood(used(1, 1000), used(0, 1000)) - 2.0 * 2_f64.ln()).abs() < 1e-12);
    }

    #[test]
    fn a_longer_or_shorter_text_is_no_change_in_use() {
        assert!(is_much_more(used(30, 1000), used(10, 1000)));
        assert!(!is_much_more(used(300, 3000), used(100, 1000)));
        assert!(!is_much_more(used(100, 1000), used(100, 3000)));
        assert!(!is_much_more(used(3, 1000), used(1, 1000)));
    }
}
