//! Words by the language's own vectors, which only English has. Rankers of version 1 read these features.

use rayon::prelude::*;
use termhood_lang::VECTOR_DIMENSIONS;

use super::words::WordFacts;
use crate::candidates::{Candidates, Word};
use crate::vectors::{add_scaled, dot, general_vector, normalise};

/// How many of the words that most mark the domain stand for its meaning. A short text has fewer: one in twelve.
const KEY_WORDS: std::ops::RangeInclusive<usize> = 5..=150;
const WORDS_TO_A_KEY_WORD: usize = 12;
const NEAREST: usize = 5;
/// Vectors enter the network this much smaller, so that their many dimensions do not drown the other features.
const VECTOR_WEIGHT: f32 = 0.4;

type Vector = [f32; VECTOR_DIMENSIONS];

/// Both lists are by word.
pub(super) struct OwnVectors {
    vectors: Vec<Option<Box<Vector>>>,
    /// Its likeness to the key words' centre, to the nearest of them and to the nearest few, less the average.
    pub affinities: Vec<[f32; 3]>,
}

impl OwnVectors {
    pub fn new(candidates: &Candidates, facts: &[WordFacts]) -> Self {
        let vocabulary = &candidates.vocabulary;
        let look_up = |(word, facts): (&Word, &WordFacts)| {
            let text = facts.content.then(|| &vocabulary.form(word.commonest).text)?;
            general_vector(&candidates.language, text).map(Box::new)
        };
        let vectors: Vec<_> = vocabulary.words.par_iter().zip(facts).map(look_up).collect();
        Self { affinities: affinities(&vectors, facts), vectors }
    }

    pub fn has(&self, word: usize) -> bool {
        self.vectors[word].is_some()
    }

    /// Zero for a word without one.
    pub fn weighted(&self, word: usize) -> Vector {
        self.vectors[word]
            .as_ref()
            .map_or([0.0; VECTOR_DIMENSIONS], |vector| vector.map(|value| value * VECTOR_WEIGHT))
    }
}

fn affinities(vectors: &[Option<Box<Vector>>], facts: &[WordFacts]) -> Vec<[f32; 3]> {
    let weight = |word: usize| {
        let WordFacts { log_count, weirdness, generally_capitalised, .. } = facts[word];
        log_count * weirdness.max(0.0).powi(2) * (1.0 - generally_capitalised)
    };
    let mut ranked: Vec<usize> =
        (0..facts.len()).filter(|&word| facts[word].content && facts[word].length > 1.0).collect();
    ranked.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    let wanted = (ranked.len() / WORDS_TO_A_KEY_WORD).clamp(*KEY_WORDS.start(), *KEY_WORDS.end());
    let key_words: Vec<(usize, Vector)> =
        ranked.iter().filter_map(|&word| Some((word, **vectors[word].as_ref()?))).take(wanted).collect();
    let mut centre = [0.0; VECTOR_DIMENSIONS];
    key_words.iter().for_each(|(word, vector)| add_scaled(&mut centre, weight(*word).sqrt(), vector));
    normalise(&mut centre);

    let affinity = |(word, own): (usize, &Option<Box<Vector>>)| {
        let (own, mut nearest) = (own.as_deref()?, [0.0_f32; NEAREST]);
        for (_, key) in key_words.iter().filter(|(key, _)| *key != word) {
            let mut likeness = dot(own, key);
            for kept in &mut nearest {
                (*kept, likeness) = (kept.max(likeness), kept.min(likeness));
            }
        }
        Some([dot(own, &centre), nearest[0], nearest.iter().sum::<f32>() / NEAREST as f32])
    };
    let raw: Vec<Option<[f32; 3]>> = vectors.par_iter().enumerate().map(affinity).collect();
    // Words without a vector take the average, so that they are neither near nor far.
    let known = raw.iter().flatten().count().max(1) as f32;
    let mean: [f32; 3] =
        std::array::from_fn(|at| raw.iter().flatten().map(|own| own[at]).sum::<f32>() / known);
    raw.iter().map(|own| own.map_or([0.0; 3], |own| std::array::from_fn(|at| own[at] - mean[at]))).collect()
}
