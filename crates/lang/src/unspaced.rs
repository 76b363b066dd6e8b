//! Tokens of the scripts that put no spaces between words.

use unicode_normalization::UnicodeNormalization;

use crate::form::{MAX_TOKEN_BYTES, is_settled, is_unspaced};
use crate::language::Language;
use crate::segmenter::Segmenting;
use crate::token::Token;

/// In bytes. Text without any punctuation is segmented in stretches, so that memory stays small.
const LONGEST_RUN: usize = 4096;

pub(crate) struct Unspaced<'a> {
    language: &'a Language,
    segmenting: Option<Segmenting<'a>>,
    /// The current run in the dictionary's letters, and where each of them ends in the text.
    letters: String,
    ends: Vec<usize>,
}

impl<'a> Unspaced<'a> {
    pub fn new(language: &'a Language) -> Self {
        Self { language, segmenting: None, letters: String::new(), ends: Vec::new() }
    }

    /// Adds the tokens of the run of letters that begins at `start`, and returns where it ends.
    /// Without a segmenter, a run is one token.
    pub fn split(&mut self, text: &str, mut start: usize, tokens: &mut Vec<Token>) -> usize {
        if self.segmenting.is_none() && self.language.is_segmented() {
            self.segmenting = self.language.segmenter.start();
        }
        let longest = if self.segmenting.is_some() { LONGEST_RUN } else { MAX_TOKEN_BYTES };
        self.read_run(text, start, longest);
        let mut add = |letters: usize| {
            let end = self.ends[letters - 1];
            let plain = text[start..end].chars().all(is_settled);
            tokens.push(Token { start: start as u32, end: end as u32, plain, ..Token::default() });
            start = end;
        };
        match &mut self.segmenting {
            Some(segmenting) => segmenting.ends(&self.letters).for_each(add),
            None => add(self.ends.len()),
        }
        self.ends[self.ends.len() - 1]
    }

    fn read_run(&mut self, text: &str, start: usize, longest: usize) {
        self.letters.clear();
        self.ends.clear();
        let ends = text[start..].char_indices().map(|(at, c)| (at + c.len_utf8(), c));
        for (end, written) in ends.take_while(|&(end, c)| is_unspaced(c) && end <= longest) {
            let letter = if is_settled(written) { written } else { written.nfkc().last().unwrap_or(written) };
            // A voicing mark that is written apart makes one letter with the kana before it.
            let voiced =
                self.letters.chars().next_back().filter(|_| matches!(letter, '\u{3099}' | '\u{309a}'));
            let composed = voiced.and_then(|kana| unicode_normalization::char::compose(kana, letter));
            if composed.is_some() {
                self.letters.pop();
                self.ends.pop();
            }
            self.letters.push(composed.unwrap_or_else(|| self.language.plain_letter(letter)));
            self.ends.push(start + end);
        }
    }
}
