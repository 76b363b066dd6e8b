//! Random indexing: the pass that adds up each term's context words.

use std::ops::Range;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::projection::{Context, Projection, TermVector};
use crate::candidates::Matcher;
use crate::corpus::{Pass, Shard};

/// Lets through the documents that hold at least `fewest` different terms. By default, all.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Gate {
    pub matcher: Matcher,
    pub fewest: usize,
}

impl Gate {
    pub fn sentences<'a>(&'a self, shard: &'a Shard) -> impl Iterator<Item = Range<usize>> {
        let mut matching = self.matcher.in_shard(shard);
        let admitted = shard.documents.iter().filter(move |document| {
            let mut terms = HashSet::default();
            self.fewest == 0
                || shard.sentences(document).any(|sentence| {
                    matching.find(&sentence, |term, _| _ = terms.insert(term));
                    terms.len() >= self.fewest
                })
        });
        admitted.flat_map(|document| shard.sentences(document))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Indexing {
    pub(super) matcher: Matcher,
    pub(super) terms: usize,
    pub(super) gate: Gate,
    /// How many tokens the window reaches to the left and to the right, inside the sentence.
    pub(super) reach: [usize; 2],
    pub(super) ordered: bool,
    pub(super) projection: Projection,
}

impl Pass for Indexing {
    const STAGE: &'static str = "Indexing contexts";
    type Sum = Vec<(u32, TermVector)>;

    fn scan(&self, shard: &Shard) -> Self::Sum {
        let mut vectors = vec![TermVector::default(); self.terms];
        let mut matching = self.matcher.in_shard(shard);
        let words: Vec<u64> = shard.forms.iter().map(|form| form.lower).collect();
        for sentence in self.gate.sentences(shard) {
            matching.find(&sentence, |term, tokens| {
                let context = |token: usize, anchor: usize| {
                    let place = if self.ordered { token.wrapping_sub(anchor) as i8 } else { 0 };
                    Context::new(words[shard.form_ids[token] as usize], place)
                };
                let left = tokens.start.saturating_sub(self.reach[0]).max(sentence.start)..tokens.start;
                let right = tokens.end..sentence.end.min(tokens.end + self.reach[1]);
                let vector = &mut vectors[term as usize];
                vector.extend(left.map(|token| context(token, tokens.start)), &self.projection);
                vector.extend(right.map(|token| context(token, tokens.end - 1)), &self.projection);
            });
        }
        (0..).zip(vectors).filter(|(_, vector)| !vector.is_empty()).collect()
    }

    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum) {
        // The sum is spread out once, so that a term's number is its place.
        if sum.len() < self.terms {
            let sparse = std::mem::replace(
                sum,
                (0..self.terms as u32).map(|term| (term, TermVector::default())).collect(),
            );
            sparse.into_iter().for_each(|(term, vector)| sum[term as usize].1 = vector);
        }
        other.into_iter().for_each(|(term, vector)| sum[term as usize].1.add(vector, &self.projection));
    }
}
