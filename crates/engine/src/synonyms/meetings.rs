//! How often two words stand in one sentence.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::corpus::{Corpus, Pass, Shard};
use crate::error::Result;

/// Words farther apart than this do not meet, which keeps an endless sentence cheap.
const REACH: usize = 30;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Meetings {
    /// A number for the key of each word that is in a pair.
    words: HashMap<u64, u32>,
    /// A place in the sum for each pair of numbers, the lower first.
    pairs: HashMap<[u32; 2], u32>,
}

impl Meetings {
    /// The count for each pair of words' keys.
    pub(super) fn count(corpus: &Corpus, keys: impl Iterator<Item = [u64; 2]>) -> Result<Vec<u32>> {
        let mut pass = Self::default();
        let place = |keys: [u64; 2]| {
            let [a, b] = keys.map(|key| {
                let next = pass.words.len() as u32;
                *pass.words.entry(key).or_insert(next)
            });
            let next = pass.pairs.len() as u32;
            *pass.pairs.entry([a.min(b), a.max(b)]).or_insert(next)
        };
        let places: Vec<u32> = keys.map(place).collect();
        let counts = corpus.run(&pass)?;
        Ok(places.iter().map(|place| counts.get(place).copied().unwrap_or(0)).collect())
    }
}

impl Pass for Meetings {
    const STAGE: &'static str = "Comparing terms";
    type Sum = HashMap<u32, u32>;

    fn scan(&self, shard: &Shard) -> Self::Sum {
        let numbers: Vec<Option<u32>> =
            shard.forms.iter().map(|form| self.words.get(&form.key.parts.value).copied()).collect();
        let (mut sum, mut met) = (Self::Sum::default(), Vec::<(usize, u32)>::new());
        for sentence in shard.all_sentences() {
            met.clear();
            for token in sentence {
                let Some(word) = numbers[shard.form_ids[token] as usize] else { continue };
                for &(_, other) in met.iter().rev().take_while(|(earlier, _)| token - earlier <= REACH) {
                    if let Some(&pair) = self.pairs.get(&[word.min(other), word.max(other)]) {
                        *sum.entry(pair).or_default() += 1;
                    }
                }
                met.push((token, word));
            }
        }
        sum
    }

    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum) {
        other.into_iter().for_each(|(pair, count)| *sum.entry(pair).or_default() += count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Key;

    #[test]
    fn words_meet_in_either_order_and_only_inside_a_sentence() {
        let text = "Enter debits or credits. A credit cancels a debit. Here is a debit. There is a credit.";
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let pairs = [["debit", "credit"], ["debit", "loan"]];
        let keys = pairs.into_iter().map(|pair| pair.map(|word| Key::of_fold(word).parts.value));
        assert_eq!(Meetings::count(&corpus, keys).unwrap(), [2, 0]);
    }
}
