//! Segment pairs with their words aligned.

use termhood_lang::Language;

use super::confidence::confidences;
use super::election::{Ballot, Choice, elect};
use super::entries::{Entry, entries};
use super::index::Index;
use super::occurrences::{self, Occurrence};
use super::spans::Context;
use super::translations::{Equivalent, Place, Translations};
use super::verbatim::is_verbatim;
use crate::text::{Segments, Side};
use crate::words::{Aligned, LONGEST_SEGMENT, Parallel, align_words};

/// The weight of an occurrence inside a path, a command or a title that was copied whole.
const VERBATIM: f32 = 0.15;
/// The length of the best evidence: more than a label, less than a paragraph.
const SHORT_SENTENCE_BYTES: usize = 70;

/// Segments and their translations, numbered from 0.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    source: Segments,
    target: Segments,
}

impl Pairs {
    /// Adds a segment and its translation.
    pub fn push(&mut self, source: &str, target: &str) {
        self.source.push(source);
        self.target.push(target);
    }

    /// A segment and its translation.
    pub fn get(&self, pair: usize) -> (&str, &str) {
        (self.source.get(pair), self.target.get(pair))
    }

    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.source.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Segment pairs in which the translations of any term can be looked up.
pub struct Bitext {
    source: Side,
    target: Side,
    source_index: Index,
    target_index: Index,
    aligned: Vec<Aligned>,
}

impl Bitext {
    /// Learns which words translate which. The result does not depend on the number of threads.
    pub fn learn(pairs: Pairs, source: Language, target: Language) -> Self {
        let indexed = |segments, language| {
            let side = Side::new(segments, language);
            (Index::new(&side), side)
        };
        let ((source_index, source), (target_index, target)) =
            rayon::join(|| indexed(pairs.source, source), || indexed(pairs.target, target));
        let units = (0..source.len()).map(|pair| (source.units_of(pair), target.units_of(pair)));
        let aligned = align_words(&Parallel::new(&source, &target, units));
        Self { source, target, source_index, target_index, aligned }
    }

    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.source.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many pairs were left out because a side is longer than several pages.
    pub fn overlong(&self) -> usize {
        let longer = |pair: usize| self.source.units_of(pair).len().max(self.target.units_of(pair).len());
        (0..self.len()).filter(|&pair| longer(pair) > LONGEST_SEGMENT).count()
    }

    /// A segment and its translation.
    pub fn pair(&self, pair: usize) -> (&str, &str) {
        (self.source.segments.get(pair), self.target.segments.get(pair))
    }

    /// The language of the terms.
    pub fn source_language(&self) -> &Language {
        &self.source.language
    }

    /// The language of their equivalents.
    pub fn target_language(&self) -> &Language {
        &self.target.language
    }

    /// How the pairs translate a term, in any of its inflections.
    pub fn translations(&self, term: &str) -> Translations {
        self.translations_of(&[term])
    }

    /// The same for a term that has several spellings, its own first.
    pub fn translations_of(&self, spellings: &[&str]) -> Translations {
        let term = spellings.first().map_or("", |term| term.trim());
        let occurrences = occurrences::find(term, spellings, &self.source, &self.source_index);
        let ballots: Vec<Ballot> =
            occurrences.into_iter().map(|occurrence| self.ballot(occurrence)).collect();
        let entries = entries(term, elect(&ballots, &self.target, &self.target_index), &self.target);
        let votes: Vec<f32> = entries.iter().map(|entry| entry.votes).collect();
        let cast = ballots.iter().map(|ballot| ballot.occurrence.weight).sum();
        let equivalent = |(Entry { citation, choices, .. }, confidence): (Entry, f32)| Equivalent {
            text: citation.text,
            gender: citation.gender,
            confidence,
            places: self.places(&choices),
        };
        let equivalents = entries.into_iter().zip(confidences(&votes, cast)).map(equivalent).collect();
        Translations { occurrences: ballots.len(), equivalents }
    }

    fn ballot(&self, occurrence: Occurrence) -> Ballot {
        let (pair, aligned) = (occurrence.pair, &self.aligned[occurrence.pair]);
        let context = Context {
            source: self.source.units_of(pair),
            target: self.target.units_of(pair),
            target_text: self.target.segments.get(pair),
            links: &aligned.links,
            term: occurrence.units.clone(),
            tagged: self.source.language.has_pack() && self.target.language.has_pack(),
        };
        let mut ballot =
            Ballot { proposals: context.proposals(), occurrence, trust: aligned.trust, verbatim: false };
        let spans = ballot.proposals.first().map(|best| [ballot.occurrence.units.clone(), best.span.clone()]);
        if spans.is_some_and(|spans| is_verbatim([&self.source, &self.target], pair, spans)) {
            (ballot.verbatim, ballot.occurrence.weight) = (true, ballot.occurrence.weight * VERBATIM);
        }
        ballot
    }

    /// The surest first, and of those that are about as sure, the ones that are quickest to read.
    fn places(&self, choices: &[Choice]) -> Vec<Place> {
        const SURENESS_STEPS: f32 = 5.0;
        let place = |choice: &Choice| Place {
            pair: choice.pair,
            source: self.source.bytes(choice.pair, choice.term.clone()),
            target: self.target.bytes(choice.pair, choice.span.clone()),
            confidence: choice.probability,
        };
        let mut places: Vec<Place> = choices.iter().map(place).collect();
        places.sort_by_key(|place| {
            let doubt = ((1.0 - place.confidence) * SURENESS_STEPS) as u8;
            (
                doubt,
                self.pair(place.pair).0.len().abs_diff(SHORT_SENTENCE_BYTES),
                place.pair,
                place.source.start,
            )
        });
        places
    }
}
