//! Takes off the capitals that a term has only from a heading or from beginning a sentence.

use super::evidence::Evidence;
use super::phrase::{Phrase, split_last_part};
use crate::dictionary::{Kind, Reading};
use crate::language::Language;
use crate::rules::HeadSide;
use crate::tag::Tag;

/// In letters. A word in capitals that is no longer may be a short form.
const LONGEST_SHORT_FORM: usize = 5;
/// A word that general text capitalises more often than this is a name if the corpus always capitalises it.
const SOMETIMES_A_NAME: f32 = 0.25;
/// The share of capitals from which the corpus is taken always to write them.
const NEARLY_ALWAYS: f32 = 0.9;
/// In bytes, and in Zipf units.
const LONG_WORD: usize = 10;
const KNOWN: f32 = 2.7;

fn is_all_capitals(part: &str) -> bool {
    part.chars().filter(|c| c.is_uppercase()).count() > 1 && !part.contains(char::is_lowercase)
}

/// Like *Account*, and unlike *A*, *PostgreSQL* and *X11*.
pub(super) fn has_initial_capital(part: &str) -> bool {
    let mut letters = part.chars();
    letters.next().is_some_and(char::is_uppercase)
        && !letters.as_str().is_empty()
        && letters.all(|c| c.is_lowercase() || c == '\'')
}

pub(super) fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) struct Capitals<'a> {
    pub language: &'a Language,
    pub evidence: &'a dyn Evidence,
}

impl Capitals<'_> {
    /// Gives each word its usual capitals, and returns whether the phrase is a name, which keeps its own.
    pub fn restore(&self, phrase: &mut Phrase) -> bool {
        if !phrase.words.iter().any(|word| word.contains(char::is_uppercase)) {
            return false;
        }
        if self.is_shouted(phrase) {
            phrase.words.iter_mut().for_each(|word| *word = self.map_parts(word, |part| self.quieten(part)));
        }
        if self.language.rules.capitalised_nouns {
            self.lower_all_but_nouns(phrase);
            return false;
        }
        let lowered: Vec<String> =
            phrase.words.iter().map(|word| self.map_parts(word, |part| self.lower_if_common(part))).collect();
        let is_name = self.is_name(&phrase.words, &lowered);
        // A label that is quoted after a common noun keeps its capital, as in "touche Entrée".
        let quotes_label =
            self.evidence.is_always_capitalised() && phrase.words[0].starts_with(char::is_lowercase);
        if !is_name && !quotes_label {
            phrase.words = lowered;
        }
        is_name
    }

    /// `lowered` are the words without the capitals that they usually lack.
    fn is_name(&self, words: &[String], lowered: &[String]) -> bool {
        if !words.iter().all(|word| self.is_titled(word)) {
            return false;
        }
        let stays = |word: &String| has_initial_capital(split_last_part(word).1);
        let always = self.evidence.is_always_capitalised() && words.last().is_some_and(stays);
        match self.language.rules.head {
            _ if always && words.len() == 1 => true,
            // As in "KDE Plasma".
            _ if always && is_all_capitals(&words[0]) => true,
            HeadSide::Last => lowered.last().is_some_and(stays) || (always && lowered.iter().any(stays)),
            HeadSide::First => stays(&lowered[0]),
        }
    }

    /// Whether a word could be part of a name.
    fn is_titled(&self, word: &str) -> bool {
        !word.starts_with(char::is_lowercase) || self.language.is_stop_word(word)
    }

    fn map_parts(&self, word: &str, change: impl Fn(&str) -> String) -> String {
        word.split('-').map(change).collect::<Vec<_>>().join("-")
    }

    /// Whether ordinary words are in capitals for emphasis. Keywords such as SELECT have them in sentences too.
    fn is_shouted(&self, phrase: &Phrase) -> bool {
        let letters: usize = phrase.words.iter().map(|word| word.chars().count()).sum();
        letters > LONGEST_SHORT_FORM
            && !self.evidence.is_always_capitalised()
            && !phrase.words.iter().any(|word| word.contains(char::is_lowercase))
    }

    /// An ordinary word in capitals as it would stand in a title.
    fn quieten(&self, part: &str) -> String {
        let word = self.language.plain_with_accents(part);
        let is_word = self.language.usage(&word).ordinary
            || self.language.is_stop_word(&word)
            || (word.chars().count() > LONGEST_SHORT_FORM && self.language.analyse(&word).listed);
        if is_all_capitals(part) && is_word { capitalise(&word) } else { part.to_string() }
    }

    fn lower_if_common(&self, part: &str) -> String {
        if !has_initial_capital(part) {
            return part.to_string();
        }
        let word = self.language.plain_with_accents(part);
        let in_corpus = self.evidence.word(part).and_then(|usage| usage.capitalised);
        let is_common = match (in_corpus, self.language.usage(&word).capitalised) {
            _ if self.language.is_stop_word(&word) => true,
            (Some(share), _) if share < 0.5 => true,
            (Some(share), Some(general)) if share >= NEARLY_ALWAYS => general < SOMETIMES_A_NAME,
            (_, Some(general)) => general < 0.5,
            (Some(share), None)
                if share >= NEARLY_ALWAYS && self.language.dictionary.get(&word).is_none() =>
            {
                self.is_long_and_known(&word)
            }
            (_, None) => self.is_listed_as_common(&word) || self.is_long_and_known(&word),
        };
        match is_common {
            // Only an accent that the capital left off is added: ё stays.
            true if self.language.plain(part) == word => part.to_lowercase(),
            true => word,
            false => part.to_string(),
        }
    }

    /// Few long names are common in general text. A language with a dictionary needs no such guess.
    fn is_long_and_known(&self, word: &str) -> bool {
        self.language.dictionary.is_empty()
            && word.len() >= LONG_WORD
            && self.language.usage(word).zipf > KNOWN
    }

    fn is_listed_as_common(&self, word: &str) -> bool {
        let analysis = self.language.analyse(word);
        analysis.listed && analysis.readings.first().is_some_and(|reading| reading.kind != Kind::Name)
    }

    fn lower_all_but_nouns(&self, phrase: &mut Phrase) {
        let (core, last) = (phrase.core(self.language), phrase.words.len() - 1);
        let is_other_class =
            last == 0 && matches!(self.evidence.tag(), Some(Tag::Adj | Tag::Verb | Tag::Adv));
        for (place, word) in phrase.words.iter_mut().enumerate().filter(|(_, word)| has_initial_capital(word))
        {
            let plain = self.language.plain(word);
            let analysis = self.language.analyse(&plain);
            let has = |test: fn(Reading) -> bool| analysis.listed && analysis.readings.iter().any(test);
            let is_modifier =
                place + 1 != core && place < last && has(Reading::is_adjective) && plain.len() > 3;
            let is_no_noun = is_other_class && has(|reading| !reading.is_noun());
            if is_modifier || is_no_noun || (last > 0 && self.language.is_stop_word(&plain)) {
                *word = plain;
            }
        }
    }
}
