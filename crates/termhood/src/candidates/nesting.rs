//! Which terms contain which.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::Candidates;
use crate::corpus::Hash;

/// A term inside a longer one.
#[derive(Clone, Copy)]
pub(crate) struct Nested {
    pub term: u32,
    /// The tokens of the longer term that it covers.
    pub start: u8,
    pub end: u8,
}

/// What the longer terms that contain a term add up to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Containers {
    pub count: u32,
    /// How many of them end with it.
    pub ending: u32,
    pub most_frequent: u32,
    pub total_frequency: u64,
}

pub(crate) struct Nesting {
    /// The shorter terms inside each term.
    pub inner: Vec<SmallVec<[Nested; 3]>>,
    pub containers: Vec<Containers>,
}

/// Longer entries of a user's list are sentences rather than terms; only their start is searched.
const LONGEST: usize = 32;

impl Nesting {
    pub(super) fn new(candidates: &Candidates) -> Self {
        let vocabulary = &candidates.vocabulary;
        // Listed terms are apart whenever they are written apart, so they nest by their written words.
        let token = |id| {
            if candidates.listed {
                Hash::of(vocabulary.form(id).lower)
            } else {
                vocabulary.form(id).key.parts
            }
        };
        let whole = |term: &super::Candidate| {
            term.forms.iter().fold(Hash::EMPTY, |hash, &id| hash.then(token(id))).value
        };
        let numbered = candidates.terms.iter().enumerate().rev().filter(|_| candidates.listed);
        let listed: foldhash::HashMap<u64, u32> =
            numbered.map(|(number, term)| (whole(term), number as u32)).collect();
        let find = |hash| {
            if candidates.listed { listed.get(&hash).copied() } else { candidates.matcher.folded_term(hash) }
        };

        let inner_terms = |(own, term): (usize, &super::Candidate)| {
            let mut inner = SmallVec::<[Nested; 3]>::new();
            let length = term.forms.len().min(LONGEST);
            for start in 0..length {
                let mut hash = Hash::EMPTY;
                for end in (start + 1..=length).filter(|end| end - start < term.forms.len()) {
                    hash = hash.then(token(term.forms[end - 1]));
                    let new = |&found: &u32| {
                        found as usize != own && inner.iter().all(|nested| nested.term != found)
                    };
                    if let Some(found) = find(hash.value).filter(new) {
                        inner.push(Nested { term: found, start: start as u8, end: end as u8 });
                    }
                }
            }
            inner
        };
        let inner: Vec<_> = candidates.terms.par_iter().enumerate().map(inner_terms).collect();

        let mut containers = vec![Containers::default(); inner.len()];
        for (number, inner) in inner.iter().enumerate() {
            let frequency = candidates.usage(number).frequency;
            for nested in inner.iter().filter(|_| frequency > 0) {
                let sum = &mut containers[nested.term as usize];
                sum.count += 1;
                sum.ending += u32::from(usize::from(nested.end) == candidates.terms[number].forms.len());
                sum.most_frequent = sum.most_frequent.max(frequency);
                sum.total_frequency += u64::from(frequency);
            }
        }
        Self { inner, containers }
    }
}
