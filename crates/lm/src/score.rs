//! How a phrase is scored, and the result.

use std::iter::Sum;
use std::ops::AddAssign;

/// Settings for [`Model::score`](crate::Model::score).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scoring {
    pub(crate) sentence_marks: bool,
    pub(crate) shared_vocabulary: usize,
}

impl Scoring {
    /// Scores with sentence marks and the model's own vocabulary size, as KenLM does.
    pub const fn new() -> Self {
        Self { sentence_marks: true, shared_vocabulary: 0 }
    }

    /// Whether the words are a whole sentence: they then follow `<s>`, and `</s>` is scored after them.
    #[must_use]
    pub const fn sentence_marks(mut self, marks: bool) -> Self {
        self.sentence_marks = marks;
        self
    }

    /// Spreads the probability that a model sets aside for unknown words over `size` words.
    ///
    /// Without it a small model favours unknown words merely for being small. Give every model in a
    /// comparison the same size, no less than the largest
    /// [`vocabulary_size`](crate::Model::vocabulary_size); a model never uses less than its own.
    #[must_use]
    pub const fn shared_vocabulary(mut self, size: usize) -> Self {
        self.shared_vocabulary = size;
        self
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self::new()
    }
}

/// The probability of some words. Scores add up to that of a whole text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The base-10 logarithm of the probability, unknown words included.
    pub log10: f64,
    /// How many words were given, so not counting sentence marks.
    pub words: usize,
    /// How many of them the model lacks.
    pub unknown: usize,
    /// How many times `</s>` was scored.
    pub sentences: usize,
}

impl Score {
    /// The inverse of the mean (geometric) probability of a word or `</s>`; 1 if nothing was scored.
    pub fn perplexity(&self) -> f64 {
        10f64.powf(-self.log10 / (self.words + self.sentences).max(1) as f64)
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.log10 += other.log10;
        self.words += other.words;
        self.unknown += other.unknown;
        self.sentences += other.sentences;
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        let mut total = Self::default();
        scores.for_each(|score| total += score);
        total
    }
}
