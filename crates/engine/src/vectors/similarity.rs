//! The similarity of a term's vector to every seed's at once.

use std::str::FromStr;

use multiversion::multiversion;

use crate::error::{Error, Result};

/// How two term vectors are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// The cosine of their angle.
    #[default]
    Cosine,
    /// 1 / (1 + Euclidean distance).
    Euclidean,
    /// 1 / (1 + the logarithmic estimator of city-block distance).
    CityBlock,
    /// Pearson's correlation of their elements.
    Correlation,
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names: [(Metric, &[&str]); 4] = [
            (Metric::Cosine, &["cosine"]),
            (Metric::Euclidean, &["euclidean"]),
            (Metric::CityBlock, &["city-block", "manhattan"]),
            (Metric::Correlation, &["correlation"]),
        ];
        crate::error::choose("metric", name, &names)
    }
}

/// The non-zero elements of a vector. They are integers, so sums of their products are exact.
pub type Elements = [(usize, f64)];

/// The seeds' vectors, laid out by dimension so that a term's few non-zeros each touch one row.
pub struct References {
    metric: Metric,
    dimensions: usize,
    seeds: usize,
    rows: Vec<f64>,
    /// For city block, ln |value| laid out as `rows`, with 0 for 0.
    logarithms: Vec<f64>,
    /// Of each seed: the sum of its values, of their squares and of their logarithms.
    totals: Vec<[f64; 3]>,
}

fn totals(elements: &Elements, logarithms: bool) -> [f64; 3] {
    elements.iter().fold([0.0; 3], |[sum, squares, logs], &(_, v)| {
        [sum + v, squares + v * v, if logarithms { logs + v.abs().ln() } else { 0.0 }]
    })
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn dot_products(rows: &[f64], elements: &[(usize, f64)], sums: &mut [f64]) {
    for &(at, value) in elements {
        let row = &rows[at * sums.len()..][..sums.len()];
        sums.iter_mut().zip(row).for_each(|(sum, seed)| *sum += value * seed);
    }
}

/// Adds Σ ln |term − seed| − ln |seed| over the term's non-zeros. The differences are multiplied, and their
/// exponents set aside before they can overflow, so that each seed needs one logarithm in all.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_log_differences(rows: &[f64], logarithms: &[f64], elements: &[(usize, f64)], sums: &mut [f64]) {
    const FRACTION: u64 = (1 << 52) - 1;
    let seeds = sums.len();
    let (mut products, mut exponents) = (vec![1.0_f64; seeds], vec![0_u64; seeds]);
    for block in elements.chunks(15) {
        for &(at, value) in block {
            for (product, seed) in products.iter_mut().zip(&rows[at * seeds..][..seeds]) {
                let difference = (value - seed).abs();
                *product *= if difference > 1.0 { difference } else { 1.0 };
            }
            sums.iter_mut().zip(&logarithms[at * seeds..][..seeds]).for_each(|(sum, log)| *sum -= log);
        }
        for (product, exponent) in products.iter_mut().zip(&mut exponents) {
            *exponent += (product.to_bits() >> 52) - 1023;
            *product = f64::from_bits(product.to_bits() & FRACTION | 1.0_f64.to_bits());
        }
    }
    for ((sum, product), exponent) in sums.iter_mut().zip(products).zip(exponents) {
        *sum += product.ln() + exponent as f64 * std::f64::consts::LN_2;
    }
}

impl References {
    /// From the non-zero elements of each seed.
    pub fn new(metric: Metric, dimensions: usize, seeds: &[Vec<(usize, f64)>]) -> Self {
        let mut rows = vec![0.0; dimensions * seeds.len()];
        for (seed, elements) in seeds.iter().enumerate() {
            elements.iter().for_each(|&(at, value)| rows[at * seeds.len() + seed] = value);
        }
        let city_block = metric == Metric::CityBlock;
        let logarithms =
            rows.iter().filter(|_| city_block).map(|value: &f64| value.abs().max(1.0).ln()).collect();
        let totals = seeds.iter().map(|elements| totals(elements, city_block)).collect();
        Self { metric, dimensions, seeds: seeds.len(), rows, logarithms, totals }
    }

    /// A vector's similarity to each seed.
    pub fn similarities(&self, elements: &Elements) -> Vec<f64> {
        let mut values = vec![0.0; self.seeds];
        match self.metric {
            Metric::CityBlock => add_log_differences(&self.rows, &self.logarithms, elements, &mut values),
            _ => dot_products(&self.rows, elements, &mut values),
        }
        let ([sum, squares, _], m) = (totals(elements, false), self.dimensions as f64);
        let ratio = |above: f64, below_squared: f64| {
            if below_squared > 0.0 { above / below_squared.sqrt() } else { 0.0 }
        };
        for (value, &[seed_sum, seed_squares, seed_logs]) in values.iter_mut().zip(&self.totals) {
            *value = match self.metric {
                // The paper prints the cosine without its square roots.
                Metric::Cosine => ratio(*value, squares * seed_squares),
                Metric::Euclidean => 1.0 / (1.0 + (squares + seed_squares - 2.0 * *value).max(0.0).sqrt()),
                Metric::CityBlock => 1.0 / (1.0 + (seed_logs + *value).max(0.0)),
                Metric::Correlation => ratio(
                    *value - sum * seed_sum / m,
                    (squares - sum * sum / m) * (seed_squares - seed_sum * seed_sum / m),
                ),
            };
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::super::projection::{Context, Projection, TermVector};
    use super::*;

    const WORDS: usize = 3000;
    type Projected = [Vec<(usize, f64)>; 2];

    /// Two overlapping bags of words, as exact counts and as projected vectors.
    fn pair(seed: u64, cauchy: bool) -> ([Vec<f64>; 2], Projected) {
        let (mut random, projection) =
            (fastrand::Rng::with_seed(seed), Projection { dimensions: 2000, seed, cauchy });
        let mut counts = [vec![0.0; WORDS], vec![0.0; WORDS]];
        let vectors = [0, 1].map(|side| {
            let mut vector = TermVector::default();
            for _ in 0..random.usize(1500..2500) * (1 + seed as usize % 3) {
                let word =
                    (random.f64().powi(2) * WORDS as f64 * 0.9) as usize + side * (seed as usize * 13 % 200);
                counts[side][word] += 1.0;
                vector.extend([Context::new(termhood_lang::mix(word as u64), 0)].into_iter(), &projection);
            }
            vector.elements(&projection, &mut Vec::new())
        });
        (counts, vectors)
    }

    fn similarity(metric: Metric, [a, b]: &Projected) -> f64 {
        References::new(metric, 2000, std::slice::from_ref(b)).similarities(a)[0]
    }

    #[test]
    fn projected_cosine_and_euclidean_distance_track_the_exact_ones() {
        for seed in 0..12 {
            let ([a, b], vectors) = pair(seed, false);
            let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
            let cosine = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
            assert!((similarity(Metric::Cosine, &vectors) - cosine).abs() < 0.07, "seed {seed}");
            assert!((similarity(Metric::Correlation, &vectors) - cosine).abs() < 0.07, "seed {seed}");
            // Six non-zeros of ±1 stretch every distance by √6.
            let distance = (6.0 * (dot(&a, &a) + dot(&b, &b) - 2.0 * dot(&a, &b))).sqrt();
            assert!(
                ((1.0 / similarity(Metric::Euclidean, &vectors) - 1.0) / distance - 1.0).abs() < 0.07,
                "seed {seed}"
            );
        }
    }

    #[test]
    fn the_logarithmic_estimator_is_the_plain_sum_and_tracks_city_block_distance() {
        let scales = (0..12).map(|seed| {
            let ([a, b], vectors) = pair(seed, true);
            let mut difference = vec![0.0; 2000];
            vectors[0].iter().for_each(|&(at, value)| difference[at] += value);
            vectors[1].iter().for_each(|&(at, value)| difference[at] -= value);
            let plain: f64 = difference.iter().filter(|&&d| d != 0.0).map(|d: &f64| d.abs().ln()).sum();
            let estimate = 1.0 / similarity(Metric::CityBlock, &vectors) - 1.0;
            assert!((estimate / plain - 1.0).abs() < 1e-9);
            // The geometric mean of the differences is proportional to the exact distance.
            (estimate / 2000.0).exp() / a.iter().zip(&b).map(|(a, b)| (a - b).abs()).sum::<f64>()
        });
        let (low, high) =
            scales.fold((f64::MAX, 0.0_f64), |(low, high), scale| (low.min(scale), high.max(scale)));
        assert!(high / low < 1.3, "{low} to {high}");
    }
}
