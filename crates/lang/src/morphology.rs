//! What a word may be a form of: by the dictionary, by the head of a compound, or by its ending.

use crate::dictionary::{Cells, Kind, Reading, Readings};
use crate::language::Language;
use crate::tag::Tag;

/// In letters. Shorter ones would be found inside most words.
const SHORTEST_MODIFIER: usize = 3;
const SHORTEST_HEAD: usize = 3;
/// A modifier of this many bytes may be a compound itself, and so be missing from the word list.
const LONG_MODIFIER: usize = 9;
/// An unlisted word that is commoner than this is a name, a loan or a particle, and no compound.
const COMMONEST_UNLISTED_COMPOUND: f32 = 3.8;
/// What may stand between the parts of a compound.
const LINKS: [&str; 5] = ["", "s", "en", "n", "e"];
/// What parts a word from an inclusive ending, as in *Nutzer*innen* and *étudiant·e·s*.
pub(crate) const INCLUSIVE_MARKS: [char; 8] = ['*', ':', '_', '/', '·', '.', '(', ')'];

#[derive(Clone, Copy, Default)]
pub(crate) struct Analysis {
    pub readings: Readings,
    /// Whether the dictionary lists the word or its head. If not, the readings are a guess from its ending.
    pub listed: bool,
}

impl Language {
    /// The readings of a word that [`Self::plain`] gave.
    pub(crate) fn analyse(&self, word: &str) -> Analysis {
        match self.dictionary.get(word).or_else(|| self.compound_readings(word)) {
            Some(readings) => Analysis { readings, listed: true },
            None => Analysis { readings: self.dictionary.guess(word).unwrap_or_default(), listed: false },
        }
    }

    fn compound_readings(&self, word: &str) -> Option<Readings> {
        if !self.rules.closed_compounds || self.lexicon.zipf(word) > COMMONEST_UNLISTED_COMPOUND {
            return None;
        }
        let scored = |cut: usize| {
            let (modifier, head) = word.split_at(cut);
            let readings = self.dictionary.get(head)?.after_verbs();
            let reading = readings.first()?;
            let lemma = reading.lemma(head);
            // A verb's bare stem, as in "Einstellschraube", is hardly a word by itself.
            let modifier = self.modifier_zipf(modifier).max(self.lexicon.zipf(&format!("{modifier}en")));
            let frequency = self.lexicon.zipf(&lemma);
            let length = head.chars().count().min(lemma.chars().count());
            let plausible = match length {
                ..SHORTEST_HEAD => false,
                SHORTEST_HEAD => modifier > 3.0 && frequency > 3.5 && cut > SHORTEST_MODIFIER,
                _ => frequency > 2.5 && (modifier > 2.0 || cut >= LONG_MODIFIER),
            };
            let score = frequency + 0.5 * modifier + 0.6 * head.chars().count() as f32;
            (plausible && !self.is_stop_word(head)).then_some((score, readings))
        };
        let cuts = word.char_indices().skip(SHORTEST_MODIFIER).map(|(cut, _)| cut);
        cuts.filter_map(scored).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, readings)| readings)
    }

    fn modifier_zipf(&self, modifier: &str) -> f32 {
        let stems = LINKS.iter().filter_map(|link| modifier.strip_suffix(link));
        stems
            .filter(|stem| stem.len() >= SHORTEST_MODIFIER)
            .map(|stem| self.lexicon.zipf(stem))
            .fold(0.0, f32::max)
    }

    /// The last part of a lower-case closed compound (*Windturbine* is a *Turbine*), or the whole word.
    pub fn compound_head<'a>(&self, word: &'a str) -> &'a str {
        if !self.rules.closed_compounds {
            return word;
        }
        let own = self.lexicon.zipf(word);
        let score = |cut: usize| {
            let (modifier, head) = word.split_at(cut);
            let modifier = self.modifier_zipf(modifier);
            let frequency = if self.is_stop_word(head) { 0.0 } else { self.lexicon.zipf(head) };
            // Both parts must be commoner than the whole.
            let plausible = frequency > own.max(2.5) && (modifier > own.max(2.0) || cut >= LONG_MODIFIER);
            plausible.then_some(frequency + 0.5 * modifier + 0.35 * head.len() as f32)
        };
        let cuts = word.char_indices().skip(SHORTEST_MODIFIER).map(|(cut, _)| cut);
        let scored = cuts.filter(|cut| word.len() - cut > SHORTEST_HEAD).filter_map(|c| Some((score(c)?, c)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(word, |(_, cut)| &word[cut..])
    }

    /// The lower-case dictionary form of a word with this tag.
    pub fn lemma(&self, form: &str, tag: Tag) -> String {
        let word = self.plain(form);
        let fits = |reading: &Reading| match tag {
            Tag::Noun => reading.is_noun(),
            Tag::Adj => reading.is_adjective(),
            Tag::Verb => reading.is_verb(),
            Tag::Propn => reading.kind == Kind::Name,
            _ => false,
        };
        let listed = || {
            let analysis = Some(self.analyse(&word)).filter(|analysis| analysis.listed)?;
            Some(analysis.readings.iter().find(fits)?.lemma(&word))
        };
        self.lemmatiser.attested(&word, tag).or_else(listed).unwrap_or_else(|| match tag {
            Tag::Noun | Tag::Verb | Tag::Adj => self.lemmatiser.guess(&word, tag, &self.lexicon),
            _ => word,
        })
    }

    /// Whether a noun is in a case that lets it follow another inside a term, as in *база данных*.
    pub fn may_be_oblique(&self, form: &str) -> bool {
        if !self.rules.cases {
            return false;
        }
        let word = self.plain(form);
        let cells = self.analyse(word.rsplit('-').next().unwrap_or(&word)).readings.cells(Reading::is_noun);
        cells.is_empty() || cells.meets(Cells::OBLIQUE)
    }

    /// A word without an ending that a mark attaches to it: *CD* of *CD's*, *sms* of *sms:et*.
    pub(crate) fn detach_ending<'a>(&self, form: &'a str) -> &'a str {
        let stem = self.rules.attached_endings.iter().find_map(|ending| form.strip_suffix(ending.as_str()));
        stem.filter(|stem| !stem.is_empty()).unwrap_or(form)
    }

    /// The stem of an inclusive spelling, its mark, and the singular of its ending, which is empty where the
    /// stem is a word by itself.
    pub(crate) fn split_inclusive<'a>(&'a self, form: &'a str) -> Option<[&'a str; 3]> {
        if self.rules.inclusive_endings.is_empty() {
            return None;
        }
        let (stem, rest) = form.split_at(form.find(INCLUSIVE_MARKS)?);
        let ending = || rest.chars().filter(|c| !INCLUSIVE_MARKS.contains(c) && *c != '-');
        let (_, singular) =
            self.rules.inclusive_endings.iter().find(|(known, _)| known.chars().eq(ending()))?;
        let mark = &rest[..rest.find(char::is_alphabetic)?];
        (stem.len() > SHORTEST_MODIFIER).then_some([stem, mark, singular])
    }

    /// The lower case of a word, with the accents that its capitals may have left off: *état* for *Etat*.
    pub(crate) fn plain_with_accents(&self, form: &str) -> String {
        let word = self.plain(form);
        let may_lack = !self.rules.capital_accents.is_empty() && form.starts_with(char::is_uppercase);
        if !may_lack || self.dictionary.get(&word).is_some() {
            return word;
        }
        let mut spellings = vec![String::new()];
        for (written, letter) in form.chars().zip(word.chars()) {
            let accented = self.rules.capital_accents.iter().filter(|(bare, _)| bare.starts_with(letter));
            let letters: Vec<char> = accented
                .filter(|_| written.is_uppercase())
                .flat_map(|(_, with)| with.chars())
                .chain([letter])
                .collect();
            let longer = spellings
                .iter()
                .flat_map(|start| letters.iter().map(move |letter| format!("{start}{letter}")));
            spellings = longer.filter(|start| self.dictionary.has_prefix(start)).collect();
        }
        spellings.retain(|spelling| self.dictionary.get(spelling).is_some());
        let commonest =
            spellings.into_iter().max_by(|a, b| self.lexicon.zipf(a).total_cmp(&self.lexicon.zipf(b)));
        commonest.filter(|accented| self.lexicon.zipf(accented) >= self.lexicon.zipf(&word)).unwrap_or(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compound_is_read_by_its_head() {
        let german = Language::new("de").unwrap();
        assert_eq!(german.lemma("Schaufellaufräder", Tag::Noun), "schaufellaufrad");
        assert_eq!(german.compound_head("windturbine"), "turbine");
    }

    #[test]
    fn only_capitals_get_their_accents_back() {
        let french = Language::new("fr").unwrap();
        let words =
            ["Etat", "SECURITE", "Tache", "Email", "securite"].map(|form| french.plain_with_accents(form));
        assert_eq!(words, ["état", "sécurité", "tache", "email", "securite"]);
    }
}
