//! Stable hashes of words that compose into hashes of phrases, so that shards agree without a shared
//! vocabulary.

use serde::{Deserialize, Serialize};
use termhood_lang::{Language, is_unspaced, stable_hash};

/// An odd number with well-mixed bits: 2^64 over the golden ratio.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
/// What is added to the byte that begins a number, beyond the range of all others.
const NUMBER_START: u64 = 256;

/// A polynomial hash of a sequence, with the factor by which it shifts whatever precedes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hash {
    /// The hash itself.
    #[serde(with = "postcard::fixint::le")]
    pub value: u64,
    #[serde(with = "postcard::fixint::le")]
    shift: u64,
}

impl Hash {
    /// Of no items.
    pub const EMPTY: Hash = Hash { value: 0, shift: 1 };

    /// Of one item.
    pub fn of(item: u64) -> Hash {
        Hash { value: item, shift: BASE }
    }

    /// Of this sequence followed by another.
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
pub struct Key {
    /// Of its parts, so that *wind farm* and *wind-farms* are equal. Text is matched by this.
    pub parts: Hash,
    /// Of its letters, so that *windfarm* is equal too. Candidates are grouped by this; matching by it
    /// would find *around* in *a round*.
    pub letters: Hash,
}

impl Key {
    /// Of no words.
    pub const EMPTY: Key = Key { parts: Hash::EMPTY, letters: Hash::EMPTY };

    /// Of a folded word, whose parts are separated by spaces. In a script without spaces each letter is a
    /// part, so that a term is the same wherever the segmenter cuts it.
    pub fn of_fold(fold: &str) -> Key {
        let mut key = Key::EMPTY;
        for part in fold
            .split(' ')
            .flat_map(|part| part.split_inclusive(is_unspaced).chain(part.is_empty().then_some(part)))
        {
            key.parts = key.parts.then(Hash::of(stable_hash(part)));
            let mut in_number = false;
            for byte in part.bytes() {
                // Marking where a number begins keeps "1-2" apart from "12".
                let mark = if byte.is_ascii_digit() && !in_number { NUMBER_START } else { 1 };
                key.letters = key.letters.then(Hash::of(termhood_lang::mix(u64::from(byte) + mark)));
                in_number = byte.is_ascii_digit();
            }
        }
        key
    }

    /// Of this phrase followed by another.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_words_compose_into_that_of_their_phrase() {
        let composed = Key::EMPTY.then(Key::of_fold("wind")).then(Key::of_fold("farm"));
        assert_eq!(composed, Key::of_fold("wind farm"));
        assert_ne!(composed, Key::of_fold("farm wind"));
    }

    #[test]
    fn letters_join_a_closed_compound_but_not_two_numbers() {
        let (open, closed) = (Key::of_fold("wind farm"), Key::of_fold("windfarm"));
        assert!(open.letters == closed.letters && open.parts != closed.parts);
        assert_ne!(Key::of_fold("1 2").letters, Key::of_fold("12").letters);
    }
}
