//! Stable hashes of words that compose into hashes of phrases, so that shards agree without a shared
//! vocabulary.

use serde::{Deserialize, Serialize};
use termhood_lang::{Language, stable_hash};

/// A polynomial hash of a sequence, with the factor by which it shifts whatever precedes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hash {
    #[serde(with = "postcard::fixint::le")]
    pub value: u64,
    #[serde(with = "postcard::fixint::le")]
    shift: u64,
}

impl Hash {
    pub const EMPTY: Hash = Hash { value: 0, shift: 1 };

    pub fn of(item: u64) -> Hash {
        Hash { value: item, shift: 0x9e37_79b9_7f4a_7c15 }
    }

    #[inline]
    pub fn then(self, next: Hash) -> Hash {
        Hash {
            value: self.value.wrapping_mul(next.shift).wrapping_add(next.value),
            shift: self.shift.wrapping_mul(next.shift),
        }
    }
}

/// What identifies a folded word or phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key {
    /// Of its parts, so that *wind farm* and *wind-farms* are equal. Text is matched by this.
    pub parts: Hash,
    /// Of its letters, so that *windfarm* is equal too. Candidates are grouped by this; matching by it
    /// would find *around* in *a round*.
    pub letters: Hash,
}

impl Key {
    pub const EMPTY: Key = Key { parts: Hash::EMPTY, letters: Hash::EMPTY };

    pub fn of_fold(fold: &str) -> Key {
        let mut key = Key::EMPTY;
        for part in fold.split(' ') {
            key.parts = key.parts.then(Hash::of(stable_hash(part)));
            let mut in_number = false;
            for byte in part.bytes() {
                // Marking where a number begins keeps "1-2" apart from "12".
                let mark = if byte.is_ascii_digit() && !in_number { 256 } else { 1 };
                key.letters = key.letters.then(Hash::of(termhood_lang::mix(u64::from(byte) + mark)));
                in_number = byte.is_ascii_digit();
            }
        }
        key
    }

    #[inline]
    pub fn then(self, next: Key) -> Key {
        Key { parts: self.parts.then(next.parts), letters: self.letters.then(next.letters) }
    }

    /// The keys that a typed term may mean, likeliest first: as typed, as ordinary words, as a short form.
    pub fn readings(language: &Language, term: &str) -> [Key; 3] {
        let forms = language.forms(term);
        let key = |fold: &dyn Fn(&str) -> String| {
            forms.iter().fold(Key::EMPTY, |key, form| key.then(Key::of_fold(&fold(form))))
        };
        [
            key(&|form| language.fold(form, false)),
            key(&|form| language.fold(form, true)),
            key(&|form| language.fold(&form.to_uppercase(), false)),
        ]
    }
}
