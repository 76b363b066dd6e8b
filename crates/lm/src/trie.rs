//! The unpacked form of a model, between estimation or reading and writing or packing.

use std::ops::Range;

use crate::vocabulary::{END, UNKNOWN, Unit, Words};

/// The longest n-gram that a model can hold.
pub const MAX_ORDER: usize = 6;

/// A base-10 logarithm in millionths. ARPA files get six decimals, so the two formats convert without loss.
pub(crate) type Log = i32;
pub(crate) const LOG_UNIT: f64 = 1e6;
/// ARPA's stand-in for probability zero.
pub(crate) const LOG_ZERO: Log = -99_000_000;

pub(crate) fn to_log(log10: f64) -> Log {
    (log10 * LOG_UNIT).round() as Log
}

/// The n-grams of one order, sorted by their words' numbers. A unigram's place is its word's number.
#[derive(Debug, Default)]
pub(crate) struct Level {
    /// The last word of each n-gram.
    pub words: Vec<u32>,
    pub probabilities: Vec<Log>,
    /// Empty at the top order.
    pub backoffs: Vec<Log>,
    /// Where each n-gram's extensions start in the next level, and then where the last end. Empty at the top.
    pub extensions: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Trie {
    pub words: Words,
    pub levels: Vec<Level>,
    pub unit: Option<Unit>,
}

impl Trie {
    /// The probability that the model sets aside to be spread over a vocabulary.
    ///
    /// Here and in KenLM, `<unk>` is one word's share of it, and so is rarer than every known word. Where it
    /// is not, the model was trained with `<unk>` as a class of words and that is already the whole.
    pub fn unknown_mass(&self) -> Log {
        let unigrams = &self.levels[0].probabilities;
        let unknown = unigrams[UNKNOWN as usize];
        if rarest(unigrams).is_some_and(|rarest| rarest < unknown) {
            unknown
        } else {
            (unknown + to_log(((unigrams.len() - 1) as f64).log10())).min(0)
        }
    }
}

/// The lowest unigram probability above zero, leaving out `<unk>` and `<s>`.
pub(crate) fn rarest(unigrams: &[Log]) -> Option<Log> {
    unigrams[END as usize..].iter().copied().filter(|&log| log > LOG_ZERO).min()
}

/// The places of an n-gram's extensions in the next level.
pub(crate) fn span(extensions: &[u32], ngram: usize) -> Range<usize> {
    extensions[ngram] as usize..extensions[ngram + 1] as usize
}

/// The place of the n-gram that extends `ngram` by `word`, given the next level's words.
pub(crate) fn find(extensions: &[u32], ngram: usize, next_words: &[u32], word: u32) -> Option<usize> {
    let span = span(extensions, ngram);
    Some(span.start + next_words[span].binary_search(&word).ok()?)
}
