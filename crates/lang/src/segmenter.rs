//! Finds the words of Chinese and Japanese, with Vibrato and the dictionaries of jieba and IPADIC.

use std::sync::OnceLock;

use vibrato::tokenizer::worker::Worker;
use vibrato::{Dictionary, Tokenizer};

use crate::hash::stable_hash;

#[derive(Default)]
pub(crate) struct Segmenter {
    bytes: &'static [u8],
    /// Unpacked on first use, since detection looks at every language's rules.
    tokenizer: OnceLock<Option<Tokenizer>>,
}

/// A segmenter with its buffers.
pub(crate) struct Segmenting<'a>(Worker<'a>);

impl Segmenter {
    pub fn new(bytes: &'static [u8]) -> Self {
        Self { bytes, tokenizer: OnceLock::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// `None` in a language without a segmenter.
    pub fn start(&self) -> Option<Segmenting<'_>> {
        let tokenizer = self.tokenizer.get_or_init(|| Dictionary::read(self.bytes).ok().map(Tokenizer::new));
        Some(Segmenting(tokenizer.as_ref()?.new_worker()))
    }
}

impl Segmenting<'_> {
    fn words(&mut self, text: &str) -> impl Iterator<Item = vibrato::token::Token<'_, '_>> {
        self.0.reset_sentence(text);
        self.0.tokenize();
        self.0.token_iter()
    }

    /// Where each word of `text` ends, in characters.
    pub fn ends(&mut self, text: &str) -> impl Iterator<Item = usize> {
        self.words(text).map(|word| word.range_char().end)
    }

    /// For each dictionary word in `form`, hashes of its likeliest class and of all the classes that it can have.
    pub fn classes(&mut self, form: &str) -> Vec<[u64; 2]> {
        let hashes =
            |features: &str| [features.split(' ').next().unwrap_or(features), features].map(stable_hash);
        self.words(form).map(|word| hashes(word.feature())).collect()
    }
}
