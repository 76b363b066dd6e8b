//! What the corpus's words mean, by the multilingual table, and which meanings its likely terms have.

use rayon::prelude::*;
use termhood_meaning::{DIMENSIONS, Vector, add, covers, normalise, similarity};

use super::words::WordFacts;
use crate::candidates::Candidates;
use crate::vectors::add_scaled;

/// Vectors enter the network this short, so that their many dimensions do not drown the other features.
const LENGTH: f32 = 0.45;

pub(super) struct Meanings {
    /// By word: its place among the vectors, whose first is zero.
    places: Vec<u32>,
    /// Of the content words that stand in candidates.
    vectors: Vec<Vector>,
}

impl Meanings {
    /// `None` if the table does not know the language.
    pub fn new(candidates: &Candidates, facts: &[WordFacts]) -> Option<Self> {
        if !covers(candidates.language.code()) {
            return None;
        }
        let vocabulary = &candidates.vocabulary;
        let (mut places, mut texts) = (vec![0; facts.len()], vec![""]);
        for &form in candidates.terms.iter().flat_map(|term| &term.forms) {
            let word = vocabulary.word_id(form).0 as usize;
            if places[word] == 0 && facts[word].content {
                places[word] = texts.len() as u32;
                texts.push(&vocabulary.form(vocabulary.words[word].commonest).text);
            }
        }
        let unit = |text: &&str| {
            let mut vector = [0.0; DIMENSIONS];
            add(text, &mut vector);
            normalise(&mut vector);
            vector.map(|value| value * LENGTH)
        };
        Some(Self { places, vectors: texts.par_iter().map(unit).collect() })
    }

    pub fn of_word(&self, word: usize) -> &Vector {
        &self.vectors[self.places[word] as usize]
    }

    pub fn of_phrase(&self, words: &[usize]) -> Vector {
        let mut sum = *self.of_word(words[0]);
        if words.len() > 1 {
            words[1..].iter().for_each(|&word| add_scaled(&mut sum, 1.0, self.of_word(word)));
            let scale = similarity(&sum, &sum).sqrt().max(1e-6).recip() * LENGTH;
            sum.iter_mut().for_each(|value| *value *= scale);
        }
        sum
    }

    /// Each word's likeness to the weighted sum of all the words, less that of the average word.
    pub fn likeness_to_sum(&self, weights: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut sum = [0.0; DIMENSIONS];
        for (word, weight) in weights.enumerate().filter(|&(word, _)| self.places[word] > 0) {
            add_scaled(&mut sum, weight, self.of_word(word));
        }
        normalise(&mut sum);
        let likenesses: Vec<f32> =
            self.vectors.iter().map(|vector| similarity(vector, &sum) / LENGTH).collect();
        let mean = likenesses.iter().sum::<f32>() / likenesses.len() as f32;
        let of_word = |&place: &u32| if place > 0 { likenesses[place as usize] - mean } else { 0.0 };
        self.places.iter().map(of_word).collect()
    }
}
