//! A term's words, and which of them can change with its head.

use crate::form::{is_unspaced, lower};
use crate::language::Language;

pub(super) struct Phrase {
    pub words: Vec<String>,
    /// Whether a space comes before each word.
    spaced: Vec<bool>,
}

impl Phrase {
    pub fn new(language: &Language, text: &str) -> Self {
        let (mut tokens, mut buffer) = (Vec::new(), String::new());
        language.tokenise(text, &mut tokens);
        let words = tokens.iter().map(|token| token.form(text, &mut buffer).to_string()).collect();
        let gaps = tokens.windows(2).map(|pair| pair[0].end < pair[1].start);
        Self { words, spaced: [false].into_iter().chain(gaps).collect() }
    }

    /// How many words come before the first complement or bracket. The head is among them.
    pub fn core(&self, language: &Language) -> usize {
        let ends_core = |word: &String| word == "(" || language.rules.linkers.contains(&lower(word));
        self.words.iter().skip(1).position(ends_core).map_or(self.words.len(), |at| at + 1)
    }

    /// Whether it has two heads, as *terms and conditions* has. *Ein- und Ausgabe* has one.
    pub fn is_coordination(&self, language: &Language) -> bool {
        let joins =
            |pair: &[String]| !pair[0].ends_with('-') && language.rules.conjunctions.contains(&pair[1]);
        self.words[..self.core(language)].windows(2).any(joins)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (word, &spaced) in self.words.iter().zip(&self.spaced) {
            if spaced && !text.ends_with(is_unspaced) && !word.starts_with(is_unspaced) {
                text.push(' ');
            }
            text.push_str(word);
        }
        text
    }
}

/// A hyphenated word up to and after its last hyphen.
pub(super) fn split_last_part(word: &str) -> (&str, &str) {
    word.split_at(word.rfind('-').map_or(0, |at| at + 1))
}
