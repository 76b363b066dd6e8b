//! The default classifier: kernel ridge regression on the seeds, over all the evidence.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::evidence::Evidence;
use super::kernel::Kernel;
use super::seeds::Seed;
use super::{NEAREST_SEEDS, Verdict};
use crate::termhood::sigmoid;
use crate::vectors::nearest;
use crate::{Error, Result};

const RIDGE: f64 = 0.1;

pub(super) struct Combined {
    kernel: Kernel,
    seeds: usize,
    /// A column for each category.
    coefficients: DMatrix<f64>,
    /// Each seed's confidences when it is left out.
    pub left_out: Vec<Vec<f32>>,
}

fn confidence(score: f64) -> f32 {
    sigmoid((6.0 * (score - 0.4)) as f32)
}

impl Combined {
    pub fn fit(evidence: &Evidence, seeds: &[Seed], categories: usize) -> Result<Self> {
        let references: Vec<u32> = seeds.iter().map(|seed| seed.subject).collect();
        let kernel = Kernel::new(evidence, &references);
        let rows: Vec<Vec<f64>> =
            references.par_iter().map(|&subject| kernel.row(&evidence.profile(subject))).collect();
        let gram = DMatrix::from_fn(rows.len(), rows.len(), |a, b| {
            rows[a.min(b)][a.max(b)] + if a == b { RIDGE } else { 0.0 }
        });
        let inverse = gram
            .cholesky()
            .ok_or_else(|| Error::Examples("the seeds could not be told apart".into()))?
            .inverse();
        let targets = DMatrix::from_fn(rows.len(), categories, |seed, category| {
            f64::from(u8::from(seeds[seed].categories.contains(&category)))
        });
        let coefficients = &inverse * &targets;
        // Leaving one out needs no refit: its residual is its coefficient over its diagonal of the inverse.
        let left_out = |seed| {
            (0..categories)
                .map(|c| confidence(targets[(seed, c)] - coefficients[(seed, c)] / inverse[(seed, seed)]))
                .collect()
        };
        Ok(Self {
            kernel,
            seeds: seeds.len(),
            left_out: (0..seeds.len()).map(left_out).collect(),
            coefficients,
        })
    }

    pub fn judge(&self, evidence: &Evidence, subject: u32) -> Option<Verdict> {
        let likeness = self.kernel.row(&evidence.profile(subject));
        let nearest = nearest(&likeness[..self.seeds], NEAREST_SEEDS);
        let scores = self.coefficients.tr_mul(&DVector::from_vec(likeness));
        evidence.has_context[subject as usize]
            .then(|| Verdict { scores: scores.iter().map(|&score| confidence(score)).collect(), nearest })
    }
}
