//! Counts given terms in any corpus, and nothing else about them.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::candidates::Matcher;
use crate::corpus::{Pass, Shard};

/// The occurrences of each term that occurs, by its number in the matcher.
#[derive(Serialize, Deserialize)]
pub(crate) struct Counting {
    pub matcher: Matcher,
}

impl Pass for Counting {
    const STAGE: &'static str = "Counting in the other version";
    type Sum = HashMap<u32, u64>;

    fn scan(&self, shard: &Shard) -> Self::Sum {
        let (mut matching, mut counts) = (self.matcher.in_shard(shard), Self::Sum::default());
        for sentence in shard.all_sentences() {
            matching.find(&sentence, |term, _| *counts.entry(term).or_default() += 1);
        }
        counts
    }

    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum) {
        other.into_iter().for_each(|(term, count)| *sum.entry(term).or_default() += count);
    }
}
