//! From the written forms of a term to its one headword.

use super::agreement;
use super::capitals::Capitals;
use super::evidence::{Evidence, NoEvidence};
use super::noun::Nouns;
use super::phrase::{Phrase, split_last_part};
use crate::dictionary::{Kind, Reading};
use crate::form::{MAX_TOKEN_BYTES, lower};
use crate::gender::Gender;
use crate::language::Language;
use crate::tag::Tag;

/// Rarer forms than these could not change the vote.
const MOST_VOTERS: usize = 6;
/// How much more a form counts that is a dictionary form as it stands, since no rule can have harmed it.
const ATTESTED_WEIGHT: f32 = 1.5;
/// By how much, in Zipf units, a guessed infinitive may be rarer than its form.
const RAREST_INFINITIVE: f32 = 1.2;

/// A term as a dictionary would list it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Headword {
    /// The dictionary form.
    pub text: String,
    /// The gender of its head noun, where the language has one and it is known.
    pub gender: Option<Gender>,
    /// `Noun`, `Propn`, `Verb`, `Adj` or `Adv`.
    pub tag: Tag,
}

impl Language {
    /// The dictionary form of a phrase as it is written.
    ///
    /// ```
    /// let german = termhood_lang::Language::new("de")?;
    /// assert_eq!(german.headword("Offenen Posten").text, "offener Posten");
    /// # Ok::<(), termhood_lang::Error>(())
    /// ```
    pub fn headword(&self, phrase: &str) -> Headword {
        self.dictionary_form(phrase, &NoEvidence)
    }

    /// The dictionary form of a term that has these written forms, commonest first. They vote, which settles
    /// the forms that can be read in two ways.
    pub fn headword_of(&self, forms: &[&str], evidence: &dyn Evidence) -> Headword {
        let mut votes: Vec<(Headword, f32)> = Vec::new();
        for (rank, form) in (1_u8..).zip(forms.iter().take(MOST_VOTERS)) {
            let headword = self.dictionary_form(form, evidence);
            let weight =
                if lower(&headword.text) == lower(form) { ATTESTED_WEIGHT } else { 1.0 } / f32::from(rank);
            match votes.iter_mut().find(|(known, _)| known.text == headword.text) {
                Some((known, total)) => {
                    (known.gender, *total) = (known.gender.or(headword.gender), *total + weight)
                }
                None => votes.push((headword, weight)),
            }
        }
        let winner = votes.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
        winner.map_or_else(|| self.headword(""), |(headword, _)| headword)
    }

    fn dictionary_form(&self, written: &str, evidence: &dyn Evidence) -> Headword {
        let mut phrase = Phrase::new(self, written);
        let noun = |text, gender| Headword { text, gender, tag: Tag::Noun };
        let is_overlong = written.split(' ').any(|word| word.len() > MAX_TOKEN_BYTES);
        if phrase.words.is_empty() || is_overlong || !self.has_pack() {
            return noun(written.trim().to_string(), None);
        }
        if self.is_segmented() {
            return noun(phrase.text(), None);
        }
        let is_name = Capitals { language: self, evidence }.restore(&mut phrase);
        // Where words have cases, names have them too.
        if is_name && (!self.rules.cases || written.is_ascii()) {
            return Headword { text: phrase.text(), gender: None, tag: Tag::Propn };
        }
        if let [word] = &phrase.words[..]
            && let Some(headword) = self.other_than_noun(word, evidence.tag())
        {
            return headword;
        }
        if phrase.is_coordination(self) {
            return noun(phrase.text(), None);
        }
        let gender = agreement::cite(&Nouns { language: self, evidence }, &mut phrase);
        Headword { text: phrase.text(), gender, tag: if is_name { Tag::Propn } else { Tag::Noun } }
    }

    /// The dictionary form of a verb, adjective or adverb. The dictionary may overrule the corpus's tag.
    fn other_than_noun(&self, word: &str, tagged: Option<Tag>) -> Option<Headword> {
        let (before, last) = split_last_part(word);
        if !last.starts_with(char::is_lowercase) {
            return None;
        }
        let headword =
            |lemma: &str, tag| Some(Headword { text: [before, lemma].concat(), gender: None, tag });
        let plain = self.plain(last);
        let analysis = self.analyse(&plain);
        let is_own_noun = |first: Reading| first.is_noun() && first.lemma(last) == last;
        if self.is_loan(&plain, analysis)
            || (!self.rules.capitalised_nouns
                && tagged == Some(Tag::Verb)
                && analysis.listed
                && analysis.readings.first().is_some_and(is_own_noun))
        {
            return None;
        }
        let find = |kind| analysis.readings.iter().find(|reading| analysis.listed && reading.kind == kind);
        let may_be_noun = !self.rules.capitalised_nouns && analysis.readings.iter().any(Reading::is_noun);
        let reading = match tagged {
            Some(Tag::Verb) => find(Kind::Verb).or_else(|| find(Kind::Adjective)),
            Some(Tag::Adj) => find(Kind::Adjective),
            None if !may_be_noun => find(Kind::Adjective).or_else(|| find(Kind::Verb)),
            _ => None,
        };
        if let Some(reading) = reading {
            return headword(&reading.lemma(last), if reading.is_adjective() { Tag::Adj } else { Tag::Verb });
        }
        match tagged? {
            _ if analysis.listed && may_be_noun => None,
            // An English form in -ing names an activity, and is listed as it is.
            Tag::Verb if last.ends_with("ing") => None,
            Tag::Verb if before.is_empty() && last.chars().all(char::is_lowercase) => {
                let lemma = self.lemma(last, Tag::Verb);
                let is_word = self.usage(&lemma).zipf > self.usage(last).zipf - RAREST_INFINITIVE;
                headword(if is_word && self.usage(&lemma).zipf > 0.0 { &lemma } else { last }, Tag::Verb)
            }
            tag @ (Tag::Verb | Tag::Adj | Tag::Adv) => headword(last, tag),
            _ => None,
        }
    }
}
