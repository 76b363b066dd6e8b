//! The words around each term, by side and distance.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use termhood_lang::mix;

use super::indexing::Gate;
use crate::candidates::{Matcher, Vocabulary};
use crate::corpus::{Corpus, Pass, Shard};
use crate::error::Result;

/// Stands for the start or end of the sentence where a word's number would.
pub(crate) const EDGE: u32 = (1 << 27) - 1;
const UNKNOWN: u32 = EDGE - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    Before(u8),
    After(u8),
}

#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub slot: Slot,
    pub word: u32,
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Contexts {
    matcher: Matcher,
    gate: Gate,
    words: HashMap<u64, u32>,
    /// The share of each term's occurrences to look at. Which ones depends only on their neighbours.
    shares: Vec<f32>,
    reach: usize,
}

pub(crate) fn word_numbers(vocabulary: &Vocabulary) -> HashMap<u64, u32> {
    vocabulary.by_key.iter().map(|(&key, word)| (key, word.0)).collect()
}

impl Pass for Contexts {
    const STAGE: &'static str = "Gathering contexts";
    /// A term (32 bits), a side (1), a distance (4) and a word (27) for each context, in no order.
    type Sum = Vec<u64>;

    fn scan(&self, shard: &Shard) -> Vec<u64> {
        let words: Vec<u32> = shard
            .forms
            .iter()
            .map(|form| self.words.get(&form.key.parts.value).copied().unwrap_or(UNKNOWN))
            .collect();
        let (mut matching, mut found) = (self.matcher.in_shard(shard), Vec::new());
        for sentence in self.gate.sentences(shard) {
            let fingerprint = sentence.clone().fold(0, |hash, token| mix(hash ^ shard.form(token).lower));
            matching.find(&sentence, |term, tokens| {
                let draw = (mix(fingerprint.wrapping_add((tokens.start - sentence.start) as u64)) >> 40)
                    as f32
                    / (1 << 24) as f32;
                if draw >= self.shares[term as usize] {
                    return;
                }
                let word = |token: usize| words[shard.form_ids[token] as usize];
                let mut side = |side: u64, words: &mut dyn Iterator<Item = u32>| {
                    let near = words.chain([EDGE]).take(self.reach).zip(1_u64..);
                    found.extend(near.map(|(word, distance)| {
                        u64::from(term) << 32 | side << 31 | distance << 27 | u64::from(word)
                    }));
                };
                side(0, &mut (sentence.start..tokens.start).rev().map(word));
                side(1, &mut (tokens.end..sentence.end).map(word));
            });
        }
        found
    }

    fn merge(&self, sum: &mut Vec<u64>, other: Vec<u64>) {
        sum.extend(other);
    }
}

/// Each term's contexts, in order of side, distance and word.
pub(crate) struct ContextTable {
    contexts: Vec<Context>,
    bounds: Vec<usize>,
}

impl ContextTable {
    /// `shares` says, for a corpus, what share of each term's occurrences to look at.
    pub fn gather<'a>(
        corpora: impl IntoIterator<Item = (&'a Corpus, Gate)>,
        vocabulary: &Vocabulary,
        matcher: Matcher,
        shares: impl Fn(&Corpus) -> Vec<f32>,
        reach: usize,
    ) -> Result<Self> {
        let mut pass = Contexts {
            matcher,
            gate: Gate::default(),
            words: word_numbers(vocabulary),
            shares: Vec::new(),
            reach,
        };
        let mut packed = Vec::new();
        for (corpus, gate) in corpora {
            (pass.gate, pass.shares) = (gate, shares(corpus));
            let mut more = corpus.run(&pass)?;
            more.append(&mut packed);
            packed = more;
        }
        packed.par_sort_unstable();
        let (mut contexts, mut bounds) = (Vec::new(), vec![0; pass.shares.len() + 1]);
        for same in packed.chunk_by(|a, b| a == b).filter(|same| same[0] as u32 & EDGE != UNKNOWN) {
            let (term, distance) = ((same[0] >> 32) as usize, (same[0] >> 27) as u8 & 15);
            let slot = if same[0] >> 31 & 1 == 0 { Slot::Before(distance) } else { Slot::After(distance) };
            contexts.push(Context { slot, word: same[0] as u32 & EDGE, count: same.len() as u32 });
            bounds[term + 1] = contexts.len();
        }
        (1..bounds.len()).for_each(|term| bounds[term] = bounds[term].max(bounds[term - 1]));
        Ok(Self { contexts, bounds })
    }

    pub fn of(&self, term: usize) -> &[Context] {
        &self.contexts[self.bounds[term]..self.bounds[term + 1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::candidates::Candidates;

    #[test]
    fn contexts_are_counted_by_side_and_stop_at_the_edge_of_the_sentence() {
        let corpus = Corpus::builder().language("en").texts(["pump leaks", "old pump leaks"]).unwrap();
        let candidates = Candidates::of_list(&corpus, &["pump".into()]).unwrap();
        let (vocabulary, matcher) = (&candidates.vocabulary, candidates.matcher.clone());
        let table = ContextTable::gather([(&corpus, Gate::default())], vocabulary, matcher, |_| vec![1.0], 1);
        let word = |text| vocabulary.word_id(vocabulary.find(text).unwrap()).0;
        let found: Vec<_> =
            table.unwrap().of(0).iter().map(|c| (c.slot == Slot::After(1), c.word, c.count)).collect();
        assert_eq!(found, [(false, word("old"), 1), (false, EDGE, 1), (true, word("leaks"), 2)]);
    }
}
