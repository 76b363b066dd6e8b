//! The dictionary form of a term's head noun.

use super::evidence::Evidence;
use super::phrase::split_last_part;
use crate::dictionary::{Cells, Column, Kind, Reading, Readings};
use crate::gender::Gender;
use crate::language::Language;
use crate::rules::HeadSide;

/// A word that a corpus uses this often and never in the singular may have none in its subject.
const OFTEN: u64 = 5;
/// By how much, in Zipf units, general text must then prefer the plural too.
const PLURAL_LEAD: f32 = 0.5;
/// By how much a guessed lemma may be rarer than the word. *Windows* and *Postgres* are no plurals.
const RAREST_GUESS: f32 = 0.5;
/// In letters. A word so long that nothing knows is an inflected term sooner than a name or a command.
const LONG_WORD: usize = 8;

pub(super) struct Noun {
    pub text: String,
    pub gender: Option<Gender>,
    /// Whether the dictionary form is a plural.
    pub plural: bool,
    /// Of the form that was written. Empty where they are unknown.
    pub cells: Cells,
}

impl Noun {
    fn unchanged(word: &str) -> Self {
        Self { text: word.to_string(), gender: None, plural: false, cells: Cells::default() }
    }

    /// What its adjectives agree with, if that is known.
    pub fn column(&self) -> Option<Column> {
        let gender = if self.plural { self.gender.or(Some(Gender::Masculine)) } else { self.gender };
        Some(Column::of(gender?, self.plural))
    }
}

pub(super) struct Nouns<'a> {
    pub language: &'a Language,
    pub evidence: &'a dyn Evidence,
}

impl Nouns<'_> {
    /// The dictionary form of a noun that stands in one of these cells.
    pub fn cite(&self, word: &str, cells: Cells) -> Noun {
        let language = self.language;
        let mut noun = match language.split_inclusive(word) {
            Some([stem, _, ""]) => self.cite_plain(stem, cells),
            Some(parts) => Noun::unchanged(&parts.concat()),
            None if language.detach_ending(word) != word => {
                let stem = language.detach_ending(word);
                Noun { text: stem.to_string(), ..self.cite_plain(stem, cells) }
            }
            None => self.cite_plain(word, cells),
        };
        noun.gender = noun.gender.or_else(|| self.evidence.word(&noun.text)?.gender);
        noun
    }

    fn cite_plain(&self, word: &str, cells: Cells) -> Noun {
        let (before, last) = split_last_part(word);
        if before.is_empty() || self.language.dictionary.get(&self.language.plain(word)).is_some() {
            return self.cite_part(word, word, cells);
        }
        let mut noun = self.cite_part(last, word, cells);
        let mut before = before.to_string();
        // Both parts of "mots-clés" are plural, and the first is the head. In "sous-réseaux" it is a prefix.
        if self.language.rules.head == HeadSide::First && !self.language.rules.cases {
            let first = before.trim_end_matches('-');
            let plain = self.language.plain(first);
            let is_noun = self
                .language
                .dictionary
                .get(&plain)
                .and_then(|all| all.first())
                .is_some_and(Reading::is_noun);
            if is_noun
                && !self.language.is_stop_word(&plain)
                && plain.ends_with(['s', 'x']) == (noun.text != last)
            {
                let head = self.cite_part(first, word, cells);
                (before, noun.gender) = (head.text + "-", head.gender);
            }
        }
        noun.text.insert_str(0, &before);
        noun
    }

    /// `part` is the whole of `word`, or a part of it between hyphens.
    fn cite_part(&self, part: &str, word: &str, cells: Cells) -> Noun {
        let is_short_form = |stem: &&str| stem.len() > 1 && stem.ends_with(|c: char| c.is_uppercase());
        if let Some(stem) = part.strip_suffix('s').filter(is_short_form) {
            return Noun::unchanged(stem);
        }
        let plain = self.language.plain(part);
        let is_word =
            part.chars().all(|c| c.is_alphabetic() || c == '-') && part.ends_with(char::is_lowercase);
        if !is_word || self.language.is_spelt_out(part, &plain) {
            return Noun::unchanged(part);
        }
        let (noun, is_sure) = match self.language.dictionary.is_empty() {
            true => self.cite_by_rules(part, &plain),
            false => self.cite_by_dictionary(
                part,
                &plain,
                cells,
                self.evidence.word(word).and_then(|used| used.gender),
            ),
        };
        if noun.text == part {
            return noun;
        }
        let singular = [word.strip_suffix(part).unwrap_or_default(), &noun.text].concat();
        if self.evidence.word(&singular).is_some() {
            return noun;
        }
        let (own, other) =
            (self.language.usage(&plain).zipf, self.language.usage(&self.language.plain(&noun.text)).zipf);
        let is_plausible = match own > 0.0 {
            true => other > own - RAREST_GUESS,
            false => other > 0.0 || plain.chars().count() >= LONG_WORD,
        };
        // Where words have cases, a form may be common without being plural.
        let shows_number = !self.language.rules.cases && !self.language.rules.closed_compounds;
        let never_singular = self.evidence.word(word).is_some_and(|used| used.count >= OFTEN);
        match is_sure || is_plausible {
            true if shows_number && never_singular && own > other + PLURAL_LEAD => {
                Noun { text: part.to_string(), plural: true, ..noun }
            }
            true => noun,
            false => Noun::unchanged(part),
        }
    }

    /// The noun, and whether it is more than a guess.
    fn cite_by_rules(&self, part: &str, plain: &str) -> (Noun, bool) {
        if self.language.rules.plural_nouns.iter().any(|noun| noun == plain) {
            return (Noun { plural: true, ..Noun::unchanged(part) }, true);
        }
        let listed = self.language.listed_singular(plain);
        let is_sure = listed.is_some();
        let singular = listed.unwrap_or_else(|| self.language.uninflect_by_treebank(plain));
        let text = respell(part, plain, &singular);
        let is_sure = is_sure || self.language.usage(&singular).ordinary && plain.ends_with('s');
        (Noun::unchanged(&text), is_sure)
    }

    fn cite_by_dictionary(
        &self,
        part: &str,
        plain: &str,
        cells: Cells,
        shown: Option<Gender>,
    ) -> (Noun, bool) {
        // The written rules settle what the dictionary leaves open: "Namen" is a form of "Name".
        let ruled = self.language.listed_singular(plain);
        let part = &ruled.as_ref().map_or(part.to_string(), |singular| respell(part, plain, singular));
        let plain = ruled.as_deref().unwrap_or(plain);
        let analysis = self.language.analyse(plain);
        if let Some(singular) = self.language.loan_singular(plain).filter(|_| !analysis.listed) {
            return (Noun::unchanged(&respell(part, plain, singular)), false);
        }
        let is_infinitive = |first: Reading| first.kind == Kind::Verb && first.lemma(plain) == plain;
        if self.language.rules.capitalised_nouns
            && analysis.listed
            && analysis.readings.first().is_some_and(is_infinitive)
        {
            return (Noun { gender: Some(Gender::Neuter), ..Noun::unchanged(part) }, true);
        }
        let nouns = || analysis.readings.iter().filter(|reading| reading.is_noun());
        let Some(likeliest) = nouns().find(|reading| reading.cells.meets(cells)).or_else(|| nouns().next())
        else {
            return (cite_other(self.language, part, analysis.readings), ruled.is_some());
        };
        let text = if ruled.is_some() { part.to_string() } else { likeliest.lemma(part) };
        // The corpus's articles decide between homographs, and overrule a guess.
        let allows = |gender| !analysis.listed || nouns().any(|reading| reading.gender == Some(gender));
        let is_loan = !analysis.listed && plain.chars().count() < LONG_WORD;
        let gender = shown.filter(|&gender| allows(gender)).or(likeliest.gender.filter(|_| !is_loan));
        let plural = likeliest.kind == Kind::PluralNoun;
        (
            Noun {
                text,
                gender,
                plural,
                cells: if ruled.is_some() { Cells::default() } else { likeliest.cells & cells },
            },
            analysis.listed || ruled.is_some(),
        )
    }
}

/// A guess at a word that the dictionary has as no noun: an adjective that stands for one, or a loan.
fn cite_other(language: &Language, word: &str, readings: Readings) -> Noun {
    let Some(adjective) = readings.iter().find(|reading| reading.is_adjective() && !reading.cells.is_empty())
    else {
        return Noun::unchanged(word.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(word));
    };
    let singular = |gender| adjective.agreeing(word, Column::of(gender, false));
    let zipf = |gender| language.usage(&language.plain(&singular(gender))).zipf;
    let gender = adjective.cells.gender();
    let commoner =
        if zipf(Gender::Feminine) > zipf(Gender::Masculine) { Gender::Feminine } else { Gender::Masculine };
    let text = singular(gender.unwrap_or(commoner));
    Noun { text, gender, plural: false, cells: adjective.cells }
}

/// The lower-case `singular` of `plain`, with the capitals that `written` has on the letters that stay.
fn respell(written: &str, plain: &str, singular: &str) -> String {
    let same = plain.chars().zip(singular.chars()).take_while(|(a, b)| a == b).count();
    written.chars().take(same).chain(singular.chars().skip(same)).collect()
}
