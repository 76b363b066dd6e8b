//! The one scan of each corpus: every term's context words by place, from which all the spaces follow.

use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;
use rayon::prelude::*;
use termhood_engine::Result;
use termhood_engine::corpus::Corpus;
use termhood_engine::corpus::Shard;
use termhood_engine::vectors::Direction;
use termhood_lang::{mix, stable_hash};

use super::task::Task;

pub(super) const WIDEST: usize = 8;
/// Tier 0 is the original corpus. Up to tiers 1, 2 and 3 lie a sixteenth, a quarter and all of the background.
pub(super) const TIERS: usize = 4;
/// A projection reads this much of a word's hash. Above it a key has the tier (2 bits) and the slot (4).
const WORD_BITS: u32 = 56;

/// How much text there is up to and including a tier.
#[derive(Clone, Default)]
pub(super) struct Extent {
    pub documents: u64,
    pub tokens: u64,
    /// Of each term.
    pub frequencies: Vec<u64>,
}

/// One term's keys with their counts, of which the first `sorted` are in order and distinct.
#[derive(Clone, Default)]
struct Counts {
    counts: Vec<(u64, u32)>,
    sorted: usize,
}

impl Counts {
    fn compact(&mut self) {
        self.counts.sort_by_key(|&(key, _)| key);
        self.counts.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        self.counts.shrink_to_fit();
        self.sorted = self.counts.len();
    }
}

pub(super) struct Contexts {
    terms: Vec<Counts>,
    pub extents: Vec<Extent>,
}

/// A word's place is negative before the term, and positive after it.
fn key(place: i8, tier: usize, word: u64) -> u64 {
    let slot = 2 * (u64::from(place.unsigned_abs()) - 1) + u64::from(place > 0);
    (slot << 2 | tier as u64) << WORD_BITS | word & ((1 << WORD_BITS) - 1)
}

/// The places that a window gains as it widens to `distance`.
pub(super) fn places(direction: Direction, distance: usize) -> impl Iterator<Item = i8> {
    let sides = [(-(distance as i8), Direction::Right), (distance as i8, Direction::Left)];
    sides.into_iter().filter(move |&(_, other)| direction != other).map(|(place, _)| place)
}

impl Contexts {
    fn new(terms: usize) -> Self {
        let extent = Extent { frequencies: vec![0; terms], ..Extent::default() };
        Self { terms: vec![Counts::default(); terms], extents: vec![extent; TIERS] }
    }

    /// `min_terms` is `None` for the original corpus.
    fn scan(task: &Task, shard: &Shard, min_terms: Option<usize>) -> Self {
        let (mut found, mut matching) = (Self::new(task.len()), task.candidates.matcher.in_shard(shard));
        for document in &shard.documents {
            let mut occurrences = Vec::new();
            for sentence in shard.sentences(document) {
                matching.find(&sentence, |term, tokens| {
                    occurrences.push((term as usize, tokens, sentence.clone()))
                });
            }
            let terms: HashSet<usize> = occurrences.iter().map(|&(term, ..)| term).collect();
            // By the text rather than its name, so that moving a file changes nothing.
            let tier = match (min_terms, mix(stable_hash(&document.text)) % 16) {
                (None, _) => 0,
                (Some(fewest), _) if terms.len() < fewest => continue,
                (_, 0) => 1,
                (_, 1..4) => 2,
                _ => 3,
            };
            for extent in &mut found.extents[tier..] {
                extent.documents += u64::from(document.piece.is_none_or(|piece| piece.offset == 0));
                extent.tokens += shard.sentences(document).map(|tokens| tokens.len() as u64).sum::<u64>();
                occurrences.iter().for_each(|&(term, ..)| extent.frequencies[term] += 1);
            }
            for (term, tokens, sentence) in occurrences {
                let left =
                    (sentence.start..tokens.start).rev().zip((1..=WIDEST as i8).map(|distance| -distance));
                let near = left.chain((tokens.end..sentence.end).zip(1..=WIDEST as i8));
                let keys = near.map(|(token, place)| (key(place, tier, shard.form(token).lower), 1));
                found.terms[term].counts.extend(keys);
            }
        }
        found.terms.iter_mut().for_each(Counts::compact);
        found
    }

    fn add(&mut self, other: Self) {
        for (sum, more) in self.terms.iter_mut().zip(other.terms) {
            sum.counts.extend(more.counts);
            if sum.counts.len() > 2 * sum.sorted {
                sum.compact();
            }
        }
        for (sum, more) in self.extents.iter_mut().zip(other.extents) {
            sum.documents += more.documents;
            sum.tokens += more.tokens;
            sum.frequencies.iter_mut().zip(more.frequencies).for_each(|(sum, more)| *sum += more);
        }
    }

    pub fn gather(task: &Task, background: Option<&Corpus>, min_terms: usize) -> Result<Self> {
        let sum = Mutex::new(Self::new(task.len()));
        for (corpus, gate) in
            [(task.corpus, None)].into_iter().chain(background.map(|b| (b, Some(min_terms))))
        {
            corpus.shards.par_iter().with_max_len(1).try_for_each(|slot| {
                task.corpus.check_cancelled()?;
                let part = slot.with(|shard| Self::scan(task, shard, gate))?;
                sum.lock().unwrap_or_else(PoisonError::into_inner).add(part);
                Ok::<(), termhood_engine::Error>(())
            })?;
        }
        let mut sum = sum.into_inner().unwrap_or_else(PoisonError::into_inner);
        sum.terms.par_iter_mut().for_each(Counts::compact);
        if background.is_some() && sum.extents[TIERS - 1].tokens == sum.extents[0].tokens {
            task.corpus
                .notice(format!("no background document holds {min_terms} of the terms (see --min-terms)"));
        }
        Ok(sum)
    }

    /// The words at one place from a term, with their counts, in the text up to a tier. A word may repeat.
    pub fn at(&self, term: usize, place: i8, tier: usize) -> impl Iterator<Item = (u64, u32)> {
        let counts = &self.terms[term].counts;
        let start = counts.partition_point(|&(found, _)| found < key(place, 0, 0));
        let end = counts.partition_point(|&(found, _)| found <= key(place, tier, u64::MAX));
        counts[start..end].iter().map(|&(key, count)| (key & ((1 << WORD_BITS) - 1), count))
    }
}
