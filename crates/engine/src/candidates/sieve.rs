//! A map from the hashes of phrases to terms, for a search in which most phrases are none.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sieve {
    terms: HashMap<u64, u32>,
    /// A bit for each slice of the hash range that holds a term, which saves most look-ups.
    bits: Vec<u64>,
}

impl Default for Sieve {
    fn default() -> Self {
        Self::new(HashMap::default())
    }
}

impl Sieve {
    pub fn new(terms: HashMap<u64, u32>) -> Self {
        let mut bits = vec![0; (terms.len() / 4).next_power_of_two().max(1024)];
        for &hash in terms.keys() {
            let (word, bit) = place(hash, &bits);
            bits[word] |= bit;
        }
        Self { terms, bits }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<u32> {
        let (word, bit) = place(hash, &self.bits);
        if self.bits[word] & bit == 0 { None } else { self.terms.get(&hash).copied() }
    }

    /// The term under `hash`, which is `term` if there was none.
    pub fn or_insert(&mut self, hash: u64, term: u32) -> &mut u32 {
        if self.terms.len() > 5 * self.bits.len() {
            *self = Self::new(std::mem::take(&mut self.terms));
        }
        let (word, bit) = place(hash, &self.bits);
        self.bits[word] |= bit;
        self.terms.entry(hash).or_insert(term)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, u32)> {
        self.terms.iter().map(|(&hash, &term)| (hash, term))
    }

    /// Gives each term the number at its place in `numbers`, or drops it.
    pub fn renumber(&mut self, numbers: &[Option<u32>]) {
        self.terms.retain(|_, term| numbers[*term as usize].inspect(|&number| *term = number).is_some());
    }
}

#[inline]
fn place(hash: u64, bits: &[u64]) -> (usize, u64) {
    ((hash >> 38) as usize & (bits.len() - 1), 1 << ((hash >> 32) & 63))
}
