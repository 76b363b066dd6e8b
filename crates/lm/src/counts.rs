//! Counts the n-grams of every order with one sort.
//!
//! Each token is filed under its word together with the words that follow it. Sorting a word's file brings
//! equal n-grams together at every length at once.

use std::ops::Range;

use rayon::prelude::*;

use crate::vocabulary::{END, UNKNOWN};

/// The n-grams of one order, laid out as in [`crate::trie::Level`].
#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub words: Vec<u32>,
    pub occurrences: Vec<u32>,
    pub extensions: Vec<u32>,
}

/// Counts the n-grams in `tokens`, a run of marked sentences whose words are below `vocabulary`.
pub(crate) fn count(tokens: &[u32], vocabulary: usize, order: usize) -> Vec<Counts> {
    let mut frequencies = vec![0u32; vocabulary];
    for &token in tokens {
        frequencies[token as usize] += 1;
    }
    let count_share = match order {
        ..=3 => count_share::<1>,
        4 | 5 => count_share::<2>,
        _ => count_share::<3>,
    };

    // A task reads all the tokens but sorts only its share of the words, which bounds the memory in use.
    let threads = rayon::current_num_threads();
    let shares = shares(&frequencies, tokens.len().div_ceil((2 * threads).max(8)));
    let mut levels: Vec<Counts> = (0..order).map(|_| Counts::default()).collect();
    for batch in shares.chunks(2 * threads) {
        let parts: Vec<_> =
            batch.par_iter().map(|share| count_share(tokens, &frequencies, share.clone(), order)).collect();
        for part in parts {
            for (n, counts) in part.into_iter().enumerate() {
                let base = levels.get(n + 1).map_or(0, |next| next.words.len() as u32);
                levels[n].words.extend(counts.words);
                levels[n].occurrences.extend(counts.occurrences);
                levels[n].extensions.extend(counts.extensions.into_iter().map(|start| base + start));
            }
        }
    }
    for n in 1..order {
        let end = levels[n].words.len() as u32;
        levels[n - 1].extensions.push(end);
    }
    levels
}

/// Cuts the vocabulary into ranges of at least `size` tokens.
fn shares(frequencies: &[u32], size: usize) -> Vec<Range<usize>> {
    let (mut shares, mut start, mut tokens) = (Vec::new(), 0, 0);
    for (word, &frequency) in frequencies.iter().enumerate() {
        tokens += frequency as usize;
        if tokens >= size || word + 1 == frequencies.len() {
            shares.push(start..word + 1);
            (start, tokens) = (word + 1, 0);
        }
    }
    shares
}

/// The words after a token, two to an integer so that they compare quickly. Past the sentence's end they
/// are `<unk>`, which is zero and never a token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Following<const PAIRS: usize>([u64; PAIRS]);

impl<const PAIRS: usize> Following<PAIRS> {
    const NOTHING: Self = Self([0; PAIRS]);

    fn at(tokens: &[u32], position: usize) -> Self {
        let mut following = Self::NOTHING;
        for n in (0..2 * PAIRS).take_while(|n| tokens[position + n] != END) {
            following.0[n / 2] |= u64::from(tokens[position + n + 1]) << Self::shift(n);
        }
        following
    }

    fn word(self, n: usize) -> u32 {
        (self.0[n / 2] >> Self::shift(n)) as u32
    }

    fn shift(n: usize) -> usize {
        32 - 32 * (n % 2)
    }
}

/// Counts the n-grams whose first word is in `share`.
fn count_share<const PAIRS: usize>(
    tokens: &[u32],
    frequencies: &[u32],
    share: Range<usize>,
    order: usize,
) -> Vec<Counts> {
    let mut size = 0;
    let mut cursors = Vec::with_capacity(share.len());
    for &frequency in &frequencies[share.clone()] {
        cursors.push(size);
        size += frequency;
    }
    let mut filed = vec![Following::<PAIRS>::NOTHING; size as usize];
    for (block, block_tokens) in tokens.chunks(64).enumerate() {
        // A mask of the share's tokens spares the processor a branch for each that it could not predict.
        let mut mask = block_tokens.iter().enumerate().fold(0u64, |mask, (n, token)| {
            mask | u64::from(token.wrapping_sub(share.start as u32) < share.len() as u32) << n
        });
        while mask != 0 {
            let position = 64 * block + mask.trailing_zeros() as usize;
            let cursor = &mut cursors[tokens[position] as usize - share.start];
            filed[*cursor as usize] = Following::at(tokens, position);
            *cursor += 1;
            mask &= mask - 1;
        }
    }

    let mut levels: Vec<Counts> = (0..order).map(|_| Counts::default()).collect();
    for (word, end) in share.clone().zip(cursors) {
        let file = &mut filed[(end - frequencies[word]) as usize..end as usize];
        file.sort_unstable();
        add(&mut levels, 0, word as u32, file);
    }
    levels
}

/// Adds the n-gram at `depth` that ends in `word` and has the sorted `occurrences`, then its extensions.
fn add<const PAIRS: usize>(levels: &mut [Counts], depth: usize, word: u32, occurrences: &[Following<PAIRS>]) {
    levels[depth].words.push(word);
    levels[depth].occurrences.push(occurrences.len() as u32);
    let Some(next) = levels.get(depth + 1) else { return };
    let start = next.words.len() as u32;
    levels[depth].extensions.push(start);
    for run in occurrences.chunk_by(|a, b| a.word(depth) == b.word(depth)) {
        if run[0].word(depth) != UNKNOWN {
            add(levels, depth + 1, run[0].word(depth), run);
        }
    }
}
