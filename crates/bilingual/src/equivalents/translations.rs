//! What is found for a term.

use std::ops::Range;

use termhood_lang::{Gender, lower};

/// Below this, the best equivalent is a guess, and none is given.
const LEAST_CONFIDENCE: f32 = 0.25;
/// Another translation is shown if its places are this sure.
const SURE_PLACE: f32 = 0.6;
/// Among so many occurrences, one is wrongly aligned or freely translated.
const OCCURRENCES_PER_SLIP: usize = 40;
const MOST_OTHERS: usize = 5;

/// One occurrence of a term, and its translation there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The number of the segment pair, from 0.
    pub pair: usize,
    /// The term's bytes in the source segment.
    pub source: Range<usize>,
    /// The translation's bytes in the target segment.
    pub target: Range<usize>,
    /// How likely these are the right bytes.
    pub confidence: f32,
}

/// One translation of a term.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equivalent {
    /// Its dictionary form.
    pub text: String,
    /// Its gender, if it is a noun and the language has one.
    pub gender: Option<Gender>,
    /// The probability that it is the term's equivalent.
    pub confidence: f32,
    /// Where it translates the term, the best evidence first.
    pub places: Vec<Place>,
}

/// All that the pairs say about a term.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Translations {
    /// How often the term occurs, translated or not.
    pub occurrences: usize,
    /// Its translations, the best first. An occurrence is a place of at most one.
    pub equivalents: Vec<Equivalent>,
}

impl Translations {
    /// The equivalent to propose, unless it would be a guess.
    pub fn best(&self) -> Option<&Equivalent> {
        self.equivalents.first().filter(|best| best.confidence >= LEAST_CONFIDENCE)
    }

    /// The further translations that are worth a look.
    pub fn others(&self) -> impl Iterator<Item = &Equivalent> {
        let best = self.best().map_or_else(String::new, |best| lower(&best.text));
        let is_worth_it = move |other: &&Equivalent| {
            let sure = other.places.iter().filter(|place| place.confidence >= SURE_PLACE).count();
            // A translator who has said "Debian-Paket" goes on with "Paket", which is no other term.
            sure > self.occurrences / OCCURRENCES_PER_SLIP && !best.contains(&lower(&other.text))
        };
        self.equivalents.iter().filter(is_worth_it).take(MOST_OTHERS)
    }
}
