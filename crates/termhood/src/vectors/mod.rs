//! Vectors of terms and words: Zadeh's random indexing, and the numerics that categories share.

mod indexing;
mod knn;
mod projection;
mod similarity;
mod svd;

use termhood_lang::{Language, VECTOR_DIMENSIONS, lower};

pub(crate) use indexing::{Gate, Indexing};
pub(crate) use knn::nearest;
pub use knn::{Direction, Knn};
pub(crate) use projection::{Context, Projection};
pub use similarity::Metric;
pub(crate) use similarity::References;
pub(crate) use svd::{Dense, Sparse};

/// A dot product in sixteen running sums, which vectorises and is the same on every processor.
#[inline]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    let folded: [f32; 4] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]));
    a_rest
        .iter()
        .zip(b_rest)
        .fold((folded[0] + folded[2]) + (folded[1] + folded[3]), |sum, (a, b)| sum + a * b)
}

#[inline]
pub(crate) fn add_scaled(sum: &mut [f32], factor: f32, vector: &[f32]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// Scales a vector to unit length, unless it is zero.
pub(crate) fn normalise(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt();
    if length > 1e-12 {
        vector.iter_mut().for_each(|value| *value /= length);
    }
}

/// The general vector of a form: its own, its fold's, or that of its parts with the last counted twice.
pub(crate) fn general_vector(language: &Language, form: &str) -> Option<[f32; VECTOR_DIMENSIONS]> {
    let word = lower(form);
    let whole = language.vector(&word).or_else(|| language.vector(&word.replace('-', "")));
    whole.or_else(|| {
        let fold = language.fold(form, true);
        let parts = fold.split(|c: char| !c.is_alphabetic()).filter(|part| part.len() > 1);
        let vectors: Vec<_> = parts.filter_map(|part| language.vector(part)).collect();
        let mut sum = *vectors.last()?;
        vectors.iter().for_each(|vector| add_scaled(&mut sum, 1.0, vector));
        normalise(&mut sum);
        Some(sum)
    })
}
