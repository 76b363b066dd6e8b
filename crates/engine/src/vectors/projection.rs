//! Sparse stable random projections (Zadeh, Equation 2).
//!
//! A word's index vector follows from a hash of the word and the random seed, so none is stored.

use serde::{Deserialize, Serialize};
use termhood_lang::mix;

const GAUSSIAN_NON_ZEROS: usize = 6;
const CAUCHY_NON_ZEROS: usize = 30;
/// U has this many bits, so no weight floor(1 / U) passes 2^21, and 2^42 contexts fit in a sum.
const UNIFORM_BITS: u32 = 20;

/// A context word's hash, with its place relative to the term in the low byte if order is encoded.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Context(#[serde(with = "postcard::fixint::le")] u64);

impl Context {
    /// `place` is 0 where order is not encoded.
    #[inline]
    pub fn new(word: u64, place: i8) -> Self {
        Self(word << 8 | u64::from(place as u8))
    }
}

/// Draws each context's index vector from its hash, so that none need be stored.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Projection {
    /// The length of the vectors.
    pub dimensions: u32,
    /// What the draws start from.
    pub seed: u64,
    /// Cauchy-like weights preserve city-block distance; the others, ±1, preserve Euclidean distance.
    pub cauchy: bool,
}

impl Projection {
    /// Calls `add` with each non-zero element of a context's index vector: half positive, half negative.
    #[inline]
    pub fn project(&self, context: Context, add: impl FnMut(usize, i64)) {
        if self.cauchy { self.draw::<true>(context, add) } else { self.draw::<false>(context, add) }
    }

    #[inline]
    fn draw<const CAUCHY: bool>(&self, context: Context, mut add: impl FnMut(usize, i64)) {
        let dimensions = u64::from(self.dimensions);
        // Word order is encoded by permutation: the vector is rotated once for each place from the term.
        let rotation = match context.0 as i8 {
            0 => 0,
            place => i64::from(place).rem_euclid(dimensions as i64) as u64,
        };
        let mut state = (context.0 >> 8) ^ mix(self.seed);
        for element in 0..if CAUCHY { CAUCHY_NON_ZEROS } else { GAUSSIAN_NON_ZEROS } {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let random = mix(state);
            let at = (((random >> 32) * dimensions) >> 32) + rotation;
            let positive = element % 2 == 0;
            let weight = if CAUCHY {
                // U = odd / 2^21 lies strictly between 0 and 1; floor(-1 / U) is one below -floor(1 / U).
                let odd = (random as u32 & ((1 << UNIFORM_BITS) - 1)) * 2 + 1;
                i64::from((2 << UNIFORM_BITS) / odd + u32::from(!positive && odd > 1))
            } else {
                1
            };
            add(
                if at >= dimensions { at - dimensions } else { at } as usize,
                if positive { weight } else { -weight },
            );
        }
    }
}

/// A term's vector. Contexts are listed, and projected only when they outweigh the dense form: most terms
/// are rare, and the others' sums stay in the processor's cache for a whole list.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TermVector {
    contexts: Vec<Context>,
    dense: Vec<i64>,
}

impl TermVector {
    pub fn is_empty(&self) -> bool {
        self.contexts.is_empty() && self.dense.is_empty()
    }

    #[inline]
    pub fn extend(&mut self, contexts: impl Iterator<Item = Context>, projection: &Projection) {
        self.contexts.extend(contexts);
        if self.contexts.len() >= projection.dimensions as usize {
            self.condense(*projection);
        }
    }

    fn condense(&mut self, projection: Projection) {
        self.dense.resize(projection.dimensions as usize, 0);
        let dense = &mut self.dense[..];
        self.contexts
            .drain(..)
            .for_each(|context| projection.project(context, |at, weight| dense[at] += weight));
    }

    pub fn add(&mut self, mut other: TermVector, projection: &Projection) {
        if self.is_empty() || (self.dense.is_empty() && !other.dense.is_empty()) {
            std::mem::swap(self, &mut other);
        }
        self.dense.iter_mut().zip(other.dense).for_each(|(sum, value)| *sum += value);
        self.extend(other.contexts.into_iter(), projection);
    }

    /// The non-zero elements in order. `scratch` holds zeros before and after.
    pub fn elements(&self, projection: &Projection, scratch: &mut Vec<i64>) -> Vec<(usize, f64)> {
        scratch.resize(projection.dimensions as usize, 0);
        scratch[..self.dense.len()].copy_from_slice(&self.dense);
        let mut touched = vec![if self.dense.is_empty() { 0 } else { u64::MAX }; scratch.len().div_ceil(64)];
        for &context in &self.contexts {
            projection.project(context, |at, weight| {
                touched[at / 64] |= 1 << (at % 64);
                scratch[at] += weight;
            });
        }
        let mut elements = Vec::with_capacity(touched.iter().map(|bits| bits.count_ones() as usize).sum());
        for (block, mut bits) in touched.into_iter().enumerate() {
            while bits != 0 {
                let at = 64 * block + bits.trailing_zeros() as usize;
                let value = scratch.get_mut(at).map_or(0, std::mem::take);
                elements.extend((value != 0).then_some((at, value as f64)));
                bits &= bits - 1;
            }
        }
        elements
    }
}
