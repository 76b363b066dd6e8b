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

/// A word, or a part of it between hyphens.
struct Part<'a> {
    written: &'a str,
    plain: String,
    /// The whole word, by which the corpus knows it.
    word: &'a str,
}

impl Part<'_> {
    /// A lower-case form of it, with the capitals that it has on the letters that stay.
    fn respell(&self, form: &str) -> String {
        let same = self.plain.chars().zip(form.chars()).take_while(|(a, b)| a == b).count();
        self.written.chars().take(same).chain(form.chars().skip(same)).collect()
    }
}

/// A dictionary form that a rule or the dictionary gives, or one that needs more evidence.
enum Proposal {
    Sure(Noun),
    Guess(Noun),
}

impl Nouns<'_> {
    /// The dictionary form of a noun that stands in one of these cells.
    pub fn cite(&self, word: &str, cells: Cells) -> Noun {
        let stem = self.language.detach_ending(word);
        let mut noun = match self.language.split_inclusive(word) {
            Some([stem, _, ""]) => self.cite_word(stem, cells),
            Some(parts) => Noun::unchanged(&parts.concat()),
            None if stem != word => Noun { text: stem.to_string(), ..self.cite_word(stem, cells) },
            None => self.cite_word(word, cells),
        };
        if noun.gender.is_none() && !noun.plural {
            noun.gender = self.evidence.word(&noun.text).and_then(|used| used.gender);
        }
        noun
    }

    fn cite_word(&self, word: &str, cells: Cells) -> Noun {
        let language = self.language;
        let (before, last) = split_last_part(word);
        if before.is_empty() || language.dictionary.get(&language.plain(word)).is_some() {
            return self.cite_part(word, word, cells);
        }
        let mut noun = self.cite_part(last, word, cells);
        let mut first = before.trim_end_matches('-').to_string();
        // Both parts of "mots-clés" are inflected, and the first is the head. In "sous-réseaux" it is a prefix.
        let plain = language.plain(&first);
        let is_noun = language.dictionary.get(&plain).and_then(Readings::first).is_some_and(Reading::is_noun);
        if language.rules.head == HeadSide::First && is_noun && !language.is_stop_word(&plain) {
            let head = self.cite_part(&first, word, cells);
            if (head.text != first) == (noun.text != last) {
                (first, noun.gender) = (head.text, head.gender);
            }
        }
        Noun { text: [&first, &before[before.trim_end_matches('-').len()..], &noun.text].concat(), ..noun }
    }

    fn cite_part(&self, written: &str, word: &str, cells: Cells) -> Noun {
        let is_short_form = |stem: &&str| stem.len() > 1 && stem.ends_with(char::is_uppercase);
        if let Some(stem) = written.strip_suffix('s').filter(is_short_form) {
            return Noun::unchanged(stem);
        }
        let part = Part { written, plain: self.language.plain(written), word };
        let is_word =
            written.chars().all(|c| c.is_alphabetic() || c == '-') && written.ends_with(char::is_lowercase);
        if !is_word || self.language.is_spelt_out(written, &part.plain) {
            return Noun::unchanged(written);
        }
        let proposal = if self.language.dictionary.is_empty() {
            self.by_rules(&part)
        } else {
            self.by_dictionary(&part, cells)
        };
        self.weigh(&part, proposal)
    }

    /// Takes a proposal if the corpus or general text bears it out.
    fn weigh(&self, part: &Part, proposal: Proposal) -> Noun {
        let (language, is_sure) = (self.language, matches!(proposal, Proposal::Sure(_)));
        let (Proposal::Sure(noun) | Proposal::Guess(noun)) = proposal;
        let whole = [part.word.strip_suffix(part.written).unwrap_or_default(), &noun.text].concat();
        if noun.text == part.written || self.evidence.word(&whole).is_some() {
            return noun;
        }
        let (own, other) =
            (language.usage(&part.plain).zipf, language.usage(&language.plain(&noun.text)).zipf);
        let is_plausible = match own > 0.0 {
            true => other > own - RAREST_GUESS,
            false => other > 0.0 || part.plain.chars().count() >= LONG_WORD,
        };
        if !is_sure && !is_plausible {
            return Noun::unchanged(part.written);
        }
        // Where words have cases, a form may be common without being plural.
        let shows_number = !language.rules.cases && !language.rules.closed_compounds;
        let is_common = self.evidence.word(part.word).is_some_and(|used| used.count >= OFTEN);
        match shows_number && is_common && own > other + PLURAL_LEAD {
            true => Noun { text: part.written.to_string(), plural: true, ..noun },
            false => noun,
        }
    }

    fn by_rules(&self, part: &Part) -> Proposal {
        if self.language.rules.plural_nouns.contains(&part.plain) {
            return Proposal::Sure(Noun { plural: true, ..Noun::unchanged(part.written) });
        }
        let listed = self.language.listed_singular(&part.plain);
        let singular = listed.clone().unwrap_or_else(|| self.language.uninflect_by_treebank(&part.plain));
        let noun = Noun::unchanged(&part.respell(&singular));
        let is_regular = self.language.usage(&singular).ordinary && part.plain.ends_with('s');
        if listed.is_some() || is_regular { Proposal::Sure(noun) } else { Proposal::Guess(noun) }
    }

    fn by_dictionary(&self, part: &Part, cells: Cells) -> Proposal {
        let language = self.language;
        // The written rules settle what the dictionary leaves open: "Namen" is a form of "Name".
        if let Some(singular) = language.listed_singular(&part.plain) {
            let reading = language.analyse(&singular).readings.iter().find(|reading| reading.is_noun());
            let gender = reading.and_then(|reading| reading.gender);
            return Proposal::Sure(Noun { gender, ..Noun::unchanged(&part.respell(&singular)) });
        }
        let analysis = language.analyse(&part.plain);
        if language.is_loan(&part.plain, analysis) {
            return Proposal::Guess(Noun::unchanged(&part.respell(&language.loan_singular(&part.plain))));
        }
        let is_infinitive = |first: Reading| first.is_verb() && first.lemma(&part.plain) == part.plain;
        if language.rules.capitalised_nouns
            && analysis.listed
            && analysis.readings.first().is_some_and(is_infinitive)
        {
            return Proposal::Sure(Noun { gender: Some(Gender::Neuter), ..Noun::unchanged(part.written) });
        }
        let nouns = || analysis.readings.iter().filter(|reading| reading.is_noun());
        let Some(likeliest) = nouns().find(|reading| reading.cells.meets(cells)).or_else(|| nouns().next())
        else {
            return Proposal::Guess(self.by_adjective(part.written, analysis.readings));
        };
        // The corpus's articles decide between homographs, and overrule a guess. A short word's ending says little.
        let shown = self.evidence.word(part.word).and_then(|used| used.gender);
        let allows = |gender| !analysis.listed || nouns().any(|reading| reading.gender == Some(gender));
        let known = likeliest.gender.filter(|_| analysis.listed || part.plain.chars().count() >= LONG_WORD);
        let noun = Noun {
            text: likeliest.lemma(part.written),
            gender: shown.filter(|&gender| allows(gender)).or(known),
            plural: likeliest.kind == Kind::PluralNoun,
            cells: likeliest.cells & cells,
        };
        if analysis.listed { Proposal::Sure(noun) } else { Proposal::Guess(noun) }
    }

    /// A word that the dictionary has as no noun may be an adjective that stands for one.
    fn by_adjective(&self, written: &str, readings: Readings) -> Noun {
        let is_declined = |reading: &Reading| reading.is_adjective() && !reading.cells.is_empty();
        let Some(adjective) = readings.iter().find(is_declined) else {
            return Noun::unchanged(
                written.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(written),
            );
        };
        let singular = |gender| adjective.agreeing(written, Column::of(gender, false));
        let zipf = |gender| self.language.usage(&self.language.plain(&singular(gender))).zipf;
        let commoner = if zipf(Gender::Feminine) > zipf(Gender::Masculine) {
            Gender::Feminine
        } else {
            Gender::Masculine
        };
        let gender = adjective.cells.gender();
        Noun { text: singular(gender.unwrap_or(commoner)), gender, plural: false, cells: adjective.cells }
    }
}
