//! Word vectors from the corpus itself: which words stand near which, reduced by SVD.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use termhood_lang::mix;

use crate::corpus::{Is, Pass, Shard};
use crate::error::Result;
use crate::vectors::contexts::word_numbers;
use crate::vectors::{Dense, Gate, Sparse, Subjects};

pub(super) const RANK: usize = 96;
const WINDOW: usize = 5;
/// Only the commonest words serve as contexts, and a word's occurrences beyond this many are sampled.
const CONTEXT_WORDS: u32 = 8000;
const ENOUGH_OCCURRENCES: f32 = 1500.0;
/// A context is the word before, the word after, or any content word in the window.
const KINDS: u32 = 3;

#[derive(Serialize, Deserialize)]
pub(crate) struct Cooccurrence {
    gate: Gate,
    words: HashMap<u64, u32>,
    /// The share of each word's occurrences to look at: 0 for a word that no term has.
    shares: Vec<f32>,
}

impl Pass for Cooccurrence {
    const STAGE: &'static str = "Learning word vectors";
    /// By word (32 bits) and context (32).
    type Sum = HashMap<u64, u32>;

    fn scan(&self, shard: &Shard) -> Self::Sum {
        let number =
            |form: &crate::corpus::Form| self.words.get(&form.key.parts.value).copied().unwrap_or(u32::MAX);
        let words: Vec<(u32, bool)> =
            shard.forms.iter().map(|form| (number(form), form.is(Is::Word) && !form.is(Is::Stop))).collect();
        let mut counts = Self::Sum::default();
        for sentence in self.gate.sentences(shard) {
            let mut draw = 0;
            for token in sentence.clone() {
                draw = mix(draw ^ shard.form(token).lower ^ sentence.len() as u64);
                let (word, _) = words[shard.form_ids[token] as usize];
                if self
                    .shares
                    .get(word as usize)
                    .is_none_or(|&share| (draw >> 40) as f32 / (1 << 24) as f32 >= share)
                {
                    continue;
                }
                for other in
                    token.saturating_sub(WINDOW).max(sentence.start)..sentence.end.min(token + WINDOW + 1)
                {
                    let (context, content) = words[shard.form_ids[other] as usize];
                    let kinds = [other + 1 == token, other == token + 1, content && other != token];
                    for kind in (0..KINDS).filter(|&kind| kinds[kind as usize] && context < CONTEXT_WORDS) {
                        *counts
                            .entry(u64::from(word) << 32 | u64::from(context * KINDS + kind))
                            .or_default() += 1;
                    }
                }
            }
        }
        counts
    }

    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum) {
        other.into_iter().for_each(|(pair, count)| *sum.entry(pair).or_default() += count);
    }
}

/// Two vectors for each word of the subjects: by its immediate neighbours, and by its wider window.
pub(super) fn word_vectors(subjects: &Subjects) -> Result<[Dense; 2]> {
    let vocabulary = &*subjects.vocabulary;
    let mut wanted: Vec<bool> = subjects.word_uses().iter().map(|&uses| uses > 0).collect();
    if !subjects.candidates.language.has_vectors() {
        // These vectors then describe the neighbours of terms too.
        wanted.iter_mut().take(CONTEXT_WORDS as usize).for_each(|wanted| *wanted = true);
    }
    let mut pass =
        Cooccurrence { gate: Gate::default(), words: word_numbers(vocabulary), shares: Vec::new() };
    let mut counts = HashMap::default();
    for (corpus, gate) in subjects.corpora() {
        let growth = corpus.tokens() as f32 / subjects.corpus.tokens() as f32;
        let share = |(word, &wanted): (&crate::candidates::Word, &bool)| {
            if wanted { ENOUGH_OCCURRENCES / (word.count.max(1) as f32 * growth) } else { 0.0 }
        };
        (pass.gate, pass.shares) = (gate, vocabulary.words.iter().zip(&wanted).map(share).collect());
        let earlier = std::mem::replace(&mut counts, corpus.run(&pass)?);
        pass.merge(&mut counts, earlier);
    }
    let mut counts: Vec<(u64, u32)> = counts.into_iter().collect();
    counts.par_sort_unstable();
    let columns = CONTEXT_WORDS.min(wanted.len() as u32) as usize;
    let mut matrices =
        [2, 1].map(|kinds| Sparse { rows: vec![Vec::new(); wanted.len()], columns: kinds * columns });
    for (pair, count) in counts {
        let (context, kind) = (pair as u32 / KINDS, pair as u32 % KINDS);
        let (matrix, column) = if kind < 2 { (0, 2 * context + kind) } else { (1, context) };
        matrices[matrix].rows[(pair >> 32) as usize].push((column, count as f32));
    }
    Ok(matrices.map(|matrix| {
        let matrix = matrix.ppmi();
        matrix.times(&matrix.basis(RANK)).standardise()
    }))
}
