//! Which terms contain which.

use foldhash::HashMap;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::candidate::{Candidate, TermId};
use super::matcher::Matcher;
use super::vocabulary::{FormId, Vocabulary};
use crate::corpus::Hash;

/// Longer entries of a user's list are sentences rather than terms; only their start is searched.
const LONGEST: usize = 32;

/// A term inside a longer one.
#[derive(Clone, Copy)]
pub struct Nested {
    /// The shorter term.
    pub term: TermId,
    /// The first token of the longer term that it covers.
    pub start: u8,
    /// The token after the last.
    pub end: u8,
}

/// What the longer terms that contain a term add up to.
#[derive(Clone, Copy, Default)]
pub struct Containers {
    /// How many there are.
    pub count: u32,
    /// How many of them end with it.
    pub ending: u32,
    /// The highest of their frequencies.
    pub most_frequent: u32,
    /// The sum of their frequencies.
    pub total_frequency: u64,
}

/// Both lists are by [`TermId`].
pub struct Nesting {
    /// The shorter terms inside each term.
    pub inner: Vec<SmallVec<[Nested; 3]>>,
    /// The longer terms around each.
    pub containers: Vec<Containers>,
}

impl Nesting {
    /// Of extracted candidates, which nest in any inflection and spelling.
    pub(super) fn folded(
        terms: &[Candidate],
        vocabulary: &Vocabulary,
        matcher: &Matcher,
        frequency: impl Fn(TermId) -> u32,
    ) -> Self {
        let token = |form| vocabulary.form(form).key.parts;
        Self::new(terms, token, |hash| matcher.folded_term(hash).map(TermId), frequency)
    }

    /// Of listed terms, which are apart whenever they are written apart, and so nest by their written words.
    pub(super) fn as_written(
        terms: &[Candidate],
        vocabulary: &Vocabulary,
        frequency: impl Fn(TermId) -> u32,
    ) -> Self {
        let token = |form| Hash::of(vocabulary.form(form).lower);
        let whole =
            |term: &Candidate| term.forms.iter().fold(Hash::EMPTY, |hash, &form| hash.then(token(form)));
        // Backwards, so that of terms that differ only in case the first stays.
        let by_hash: HashMap<u64, TermId> = terms
            .iter()
            .enumerate()
            .rev()
            .map(|(place, term)| (whole(term).value, TermId::at(place)))
            .collect();
        Self::new(terms, token, |hash| by_hash.get(&hash).copied(), frequency)
    }

    fn new(
        terms: &[Candidate],
        token: impl Fn(FormId) -> Hash + Sync,
        find: impl Fn(u64) -> Option<TermId> + Sync,
        frequency: impl Fn(TermId) -> u32,
    ) -> Self {
        let inner_terms = |(place, term): (usize, &Candidate)| {
            let mut inner = SmallVec::<[Nested; 3]>::new();
            let length = term.forms.len().min(LONGEST);
            for start in 0..length {
                let mut hash = Hash::EMPTY;
                for end in (start + 1..=length).filter(|end| end - start < term.forms.len()) {
                    hash = hash.then(token(term.forms[end - 1]));
                    let is_new = |&found: &TermId| {
                        found.index() != place && inner.iter().all(|nested| nested.term != found)
                    };
                    if let Some(found) = find(hash.value).filter(is_new) {
                        inner.push(Nested { term: found, start: start as u8, end: end as u8 });
                    }
                }
            }
            inner
        };
        let inner: Vec<_> = terms.par_iter().enumerate().map(inner_terms).collect();

        let mut containers = vec![Containers::default(); inner.len()];
        for (place, inner) in inner.iter().enumerate() {
            let frequency = frequency(TermId::at(place));
            for nested in inner.iter().filter(|_| frequency > 0) {
                let sum = &mut containers[nested.term];
                sum.count += 1;
                sum.ending += u32::from(usize::from(nested.end) == terms[place].forms.len());
                sum.most_frequent = sum.most_frequent.max(frequency);
                sum.total_frequency += u64::from(frequency);
            }
        }
        Self { inner, containers }
    }
}
