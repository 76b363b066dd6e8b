//! Foo's guidelines for validating term candidates (his section 4.2), as far as a program can follow them.

use std::sync::Arc;

use termhood_lang::{HeadSide, Tag, lower};

use super::reference::Reference;
use crate::candidates::{Candidates, TermId};
use crate::corpus::Is;
use crate::error::Result;

/// A phrase must be this many times commoner in the corpus than in general language.
const LEAST_CONTRAST: f64 = 3.0;
const ELEMENTS: &str = "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge \
    As Se Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er \
    Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am";

/// Why a phrase is no term candidate: guidelines 2a to 2g, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// It is not a whole noun phrase.
    Incomplete,
    /// It holds something that is no word.
    NonWord,
    /// It is as common in general language.
    General,
    /// It holds a number.
    Number,
    /// It starts with a verb.
    Verb,
    /// It holds a chemical formula.
    Formula,
    /// It starts with an adjective that judges or refers.
    Subjective,
}

impl Breach {
    /// What a report calls each.
    pub const WORDING: [&str; 7] = [
        "2a: not a noun phrase",
        "2b: holds a non-word",
        "2c: general language",
        "2d: holds a number",
        "2e: starts with a verb",
        "2f: holds a chemical formula",
        "2g: starts with a subjective or referring adjective",
    ];
}

/// Whether a word is a run of element symbols, and cannot as well be an acronym (CO, PCs) or a word (In).
fn is_formula(word: &str) -> bool {
    let mut starts: Vec<usize> = word.match_indices(char::is_uppercase).map(|(at, _)| at).collect();
    let distinctive = word.contains(char::is_numeric)
        || starts.len() > 1 && word.trim_end_matches('s').contains(char::is_lowercase);
    starts.push(word.len());
    let is_element = |span: &[usize]| {
        let symbol = word[span[0]..span[1]].trim_end_matches(|c: char| c.is_numeric() || c == '.');
        ELEMENTS.split(' ').any(|element| element == symbol)
    };
    distinctive && starts[0] == 0 && starts.windows(2).all(is_element)
}

/// The guidelines, ready for the candidates of one corpus.
pub struct Guidelines<'a> {
    candidates: &'a Candidates,
    reference: Reference,
    running_words: f64,
}

impl<'a> Guidelines<'a> {
    pub(super) fn new(
        reference: Option<&Arc<termhood_lm::Model>>,
        candidates: &'a Candidates,
    ) -> Result<Self> {
        let reference = Reference::new(candidates, reference)?;
        Ok(Self { candidates, reference, running_words: candidates.vocabulary.running_words().max(1) as f64 })
    }

    /// The plainest of the guidelines that a term breaks. Of one that never occurs, only the spelling is known.
    pub fn breach(&self, term: TermId) -> Option<Breach> {
        let candidates = self.candidates;
        let (ids, usage) = (&candidates.terms[term].forms, candidates.usage(term));
        let rules = candidates.language.rules();
        let words = || ids.iter().map(|&id| candidates.vocabulary.form(id));
        let first = words().next()?;
        let tagged =
            |classes: &[u32], tags: &[Tag]| tags.iter().map(|&tag| classes[tag as usize]).sum::<u32>();
        let mostly = |count: u32| 2 * count > usage.frequency;
        let is_letter = |c: char| c.is_alphabetic() || matches!(c, '-' | '\'' | '’');
        let headless = match rules.head {
            HeadSide::First if ids.len() > 1 => tagged(&usage.first_class, &[Tag::Adv]),
            _ => usage.frequency.saturating_sub(tagged(&usage.last_class, &[Tag::Noun, Tag::Propn])),
        };
        let is_general = || {
            let expected = self.running_words * 10_f64.powf(self.reference.phrase_log10(candidates, ids));
            usage.frequency > 0 && f64::from(usage.frequency) < LEAST_CONTRAST * expected
        };
        Some(if words().any(|word| word.text.split(['-', '/']).any(is_formula)) {
            Breach::Formula
        } else if words().any(|word| word.text.contains(char::is_numeric)) {
            Breach::Number
        } else if words().any(|word| !word.is(Is::Word) || !word.text.chars().all(is_letter)) {
            Breach::NonWord
        } else if rules.subjective_adjectives.contains(&lower(&first.text)) {
            Breach::Subjective
        } else if mostly(tagged(&usage.first_class, &[Tag::Verb])) && !first.is(Is::Participle) {
            // A participle before a noun is an adjective: "reinforced concrete".
            Breach::Verb
        } else if mostly(headless) {
            Breach::Incomplete
        } else if is_general() {
            Breach::General
        } else {
            return None;
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;

    #[test]
    fn formulas_are_told_from_acronyms_and_words() {
        assert!(["H2O", "NaCl", "CaO", "Al2O3", "SiO₂", "O2"].into_iter().all(is_formula));
        assert!(!["PCB", "PCs", "In", "Bacon", "McCoy", "pH", "51a", ""].into_iter().any(is_formula));
    }

    #[test]
    fn each_guideline_refuses_its_kind_of_phrase() {
        let text = "We measure mould temperature in the kiln. The desired viscosity needs hydrogen oxide and \
            CaO powder. Reinforced concrete has poor adhesion after 28 days. The clinker is brittle. \
            Press the die(a) down.";
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let expected = [
            ("mould temperature", None),
            ("hydrogen oxide", None),
            ("reinforced concrete", None),
            ("poor adhesion", None),
            ("brittle", Some(Breach::Incomplete)),
            ("die(a", Some(Breach::NonWord)),
            ("28 days", Some(Breach::Number)),
            ("measure mould temperature", Some(Breach::Verb)),
            ("CaO powder", Some(Breach::Formula)),
            ("desired viscosity", Some(Breach::Subjective)),
        ];
        let candidates = Candidates::of_list(&corpus, &expected.map(|(term, _)| term.to_string())).unwrap();
        let guidelines = Guidelines::new(None, &candidates).unwrap();
        for (term, (text, breach)) in expected.into_iter().enumerate() {
            assert_eq!(guidelines.breach(TermId::at(term)), breach, "{text}");
        }
    }

    #[test]
    fn a_word_as_common_as_anywhere_is_general_language() {
        let text = "The kiln fires the clinker. ".repeat(400) + "The people left.";
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let candidates = Candidates::of_list(&corpus, &["people".into(), "kiln".into()]).unwrap();
        let guidelines = Guidelines::new(None, &candidates).unwrap();
        assert_eq!([0, 1].map(|term| guidelines.breach(TermId(term))), [Some(Breach::General), None]);
    }
}
