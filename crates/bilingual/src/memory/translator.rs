//! Adds to a concept what the segment pairs say about it.

use termhood_lang::lower;
use termhood_termbase::{Concept, Gender, Passage, Role, Status, Term};

use super::collected::Origins;
use crate::equivalents::{Bitext, Equivalent, Translations};

const GENDERS: [Gender; 4] = [Gender::Masculine, Gender::Feminine, Gender::Neuter, Gender::Common];

/// The pairs of one target language.
pub struct Translator<'a> {
    /// The pairs.
    pub bitext: &'a Bitext,
    /// Their documents.
    pub origins: &'a Origins,
    /// The tag that the term base gives the source language.
    pub source: &'a str,
    /// The same for the target language.
    pub target: &'a str,
}

impl Translator<'_> {
    /// Adds equivalents after any that the concept has, which stay as they are.
    pub fn translate(&self, concept: &mut Concept) {
        if concept.do_not_translate {
            return;
        }
        let translations = self.translations(concept);
        let Some(best) = translations.best() else { return };
        for equivalent in std::iter::once(best).chain(translations.others()) {
            let is_same = |term: &&mut Term| {
                term.language == self.target && lower(&term.text) == lower(&equivalent.text)
            };
            if let Some(known) = concept.terms.iter_mut().find(is_same) {
                known.count = Some(equivalent.places.len() as u64);
            } else {
                let status = if concept.headword(self.target).is_none() {
                    Status::Preferred
                } else {
                    Status::Admitted
                };
                concept.terms.push(self.term(equivalent).with_status(status));
            }
        }
        let leads = concept.headword(self.target).is_some_and(|headword| headword.text == best.text);
        if leads && concept.example(self.target).is_none() {
            concept.examples.extend(self.example(concept, best));
        }
    }

    /// The translations of the headword in all its spellings, or failing that of the first other term that occurs.
    pub fn translations(&self, concept: &Concept) -> Translations {
        let is_spelling = |term: &&Term| matches!(term.role, Role::Variant | Role::Inflection);
        let spellings = concept
            .headword(self.source)
            .into_iter()
            .chain(concept.terms_in(self.source).filter(is_spelling));
        let of_headword =
            self.bitext.translations_of(&spellings.map(|term| term.text.as_str()).collect::<Vec<_>>());
        let of_others = concept.terms_in(self.source).map(|term| self.bitext.translations(&term.text));
        std::iter::once(of_headword).chain(of_others).find(|found| found.occurrences > 0).unwrap_or_default()
    }

    fn term(&self, equivalent: &Equivalent) -> Term {
        let mut term = Term::new(self.target, &equivalent.text);
        term.confidence = Some((f64::from(equivalent.confidence) * 1e4).round() / 1e4);
        term.count = Some(equivalent.places.len() as u64);
        term.gender = equivalent
            .gender
            .and_then(|found| GENDERS.into_iter().find(|gender| gender.name() == found.name()));
        term
    }

    /// The translation of the concept's own example if the equivalent is in it, or else the best evidence.
    fn example(&self, concept: &Concept, equivalent: &Equivalent) -> Option<Passage> {
        let own = concept.example(self.source).map(|example| example.text.as_str());
        let mut pairs = equivalent.places.iter().map(|place| place.pair);
        let pair =
            pairs.clone().find(|&pair| Some(self.bitext.pair(pair).0) == own).or_else(|| pairs.next())?;
        let text = self.bitext.pair(pair).1;
        // A label that is only the term shows nothing of its use.
        (text.len() > 2 * equivalent.text.len())
            .then(|| Passage::new(self.target, text, self.origins.document(pair)))
    }
}
