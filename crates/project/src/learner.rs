//! Termhood refitted to a reviewer's decisions.
//!
//! A logistic regression corrects the ranker's log odds, so with no decisions the order is the ranker's. It
//! sees the ranker's features and what the ranker must not know: a term's words, letters and meaning.

use std::sync::OnceLock;

use rayon::prelude::*;
use termhood_engine::candidates::TermId;
use termhood_engine::ranking::Ranking;
use termhood_engine::ranking::sigmoid;
use termhood_engine::vectors::{add_scaled, dot, general_vector, normalise};
use termhood_lang::{VECTOR_DIMENSIONS, lower, mix, stable_hash};

/// How many of the best undecided candidates are scored afresh. The rest follow as the last of those do.
const POOL: usize = 20_000;
/// The latest decisions that are learned from.
const MOST_EXAMPLES: usize = 10_000;
const SAMPLE: usize = 2000;
const SLOTS: usize = 1 << 18;
const EPOCHS: usize = 12;

/// The prior variance of what each kind of evidence adds to the log odds.
const BIAS: f32 = 1.0;
const SLOPE: f32 = 0.03;
const FEATURES: f32 = 1.0;
const MEANING: f32 = 1.0;
const WORDS: f32 = 1.0;
const HEAD: f32 = 0.5;
const LETTERS: f32 = 1.0;

#[derive(Default)]
struct Profile {
    dense: Vec<f32>,
    /// Slots and values, each slot once.
    sparse: Vec<(u32, f32)>,
}

impl Profile {
    fn add_sparse(&mut self, kind: u64, variance: f32, features: Vec<u64>) {
        let value = (variance / features.len() as f32).sqrt();
        self.sparse
            .extend(features.iter().map(|feature| ((mix(feature ^ mix(kind)) % SLOTS as u64) as u32, value)));
    }

    fn square(&self) -> f32 {
        dot(&self.dense, &self.dense) + self.sparse.iter().map(|(_, value)| value * value).sum::<f32>()
    }
}

struct Weights {
    dense: Vec<f32>,
    sparse: Vec<f32>,
}

impl Weights {
    fn score(&self, profile: &Profile) -> f32 {
        let sparse = profile.sparse.iter().map(|&(slot, value)| self.sparse[slot as usize] * value);
        dot(&self.dense, &profile.dense) + sparse.sum::<f32>()
    }

    /// Dual coordinate ascent (Shalev-Shwartz and Zhang, 2013) under a unit Gaussian prior. The weights are
    /// a sum of the examples, and at the optimum each one's coefficient is its residual.
    fn fit(examples: &[(&Profile, f32, bool)]) -> Self {
        let width = examples.first().map_or(0, |(profile, ..)| profile.dense.len());
        let mut weights = Self { dense: vec![0.0; width], sparse: vec![0.0; SLOTS] };
        let squares: Vec<f32> = examples.iter().map(|(profile, ..)| profile.square()).collect();
        let (mut coefficients, mut order) = (vec![0.0; examples.len()], Vec::from_iter(0..examples.len()));
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..EPOCHS {
            random.shuffle(&mut order);
            for &at in &order {
                let (profile, offset, is_term) = examples[at];
                let (target, square) = (f32::from(u8::from(is_term)), squares[at]);
                let without = offset + weights.score(profile) - coefficients[at] * square;
                let (mut low, mut high) = (target - 1.0, target);
                for _ in 0..14 {
                    let middle = (low + high) / 2.0;
                    *if middle < target - sigmoid(without + middle * square) {
                        &mut low
                    } else {
                        &mut high
                    } = middle;
                }
                let step = (low + high) / 2.0 - coefficients[at];
                coefficients[at] += step;
                add_scaled(&mut weights.dense, step, &profile.dense);
                profile
                    .sparse
                    .iter()
                    .for_each(|&(slot, value)| weights.sparse[slot as usize] += step * value);
            }
        }
        weights
    }
}

/// The candidates' chances of being terms, and their order by those.
pub(super) struct Fit {
    pub probabilities: Vec<f32>,
    pub order: Vec<u32>,
}

impl Fit {
    pub fn fixed(ranking: &Ranking) -> Self {
        Self { probabilities: ranking.probabilities.clone(), order: order(ranking).collect() }
    }
}

pub(super) struct Learner {
    /// Each feature's mean and scale among the likelier candidates.
    standard: Vec<(f32, f32)>,
    profiles: Vec<OnceLock<Box<Profile>>>,
}

fn order(ranking: &Ranking) -> impl Iterator<Item = u32> {
    ranking.order.iter().map(|term| term.0)
}

fn log_odds(ranking: &Ranking, term: u32) -> f32 {
    let probability = ranking.probabilities[term as usize].clamp(1e-6, 1.0 - 1e-6);
    (probability / (1.0 - probability)).ln()
}

impl Learner {
    pub fn new(ranking: &Ranking) -> Self {
        let likelier = ranking.len().min(3 * ranking.believed().len()).max(1);
        let sample = ranking.all().take(likelier).step_by(likelier.div_ceil(SAMPLE));
        let rows: Vec<Vec<f32>> = sample.map(|term| term.features()).collect();
        let (count, width) = (rows.len() as f32, rows.first().map_or(0, Vec::len));
        let standard = |feature: usize| {
            let mean = rows.iter().map(|row| row[feature]).sum::<f32>() / count;
            let variance = rows.iter().map(|row| (row[feature] - mean).powi(2)).sum::<f32>() / count;
            (mean, if variance > 1e-8 { variance.sqrt().recip() } else { 0.0 })
        };
        let profiles = (0..ranking.candidates.len()).map(|_| OnceLock::new()).collect();
        Self { standard: (0..width).map(standard).collect(), profiles }
    }

    fn profile(&self, ranking: &Ranking, term: u32) -> &Profile {
        self.profiles[term as usize].get_or_init(|| Box::new(self.describe(ranking, term)))
    }

    fn describe(&self, ranking: &Ranking, term: u32) -> Profile {
        let candidates = &ranking.candidates;
        let (vocabulary, forms) = (&candidates.vocabulary, &candidates.terms[term as usize].forms);
        let dense = vec![BIAS.sqrt(), SLOPE.sqrt() * log_odds(ranking, term)];
        let mut profile = Profile { dense, sparse: Vec::new() };
        let share = (FEATURES / self.standard.len() as f32).sqrt();
        let features = ranking.term(TermId(term)).features().into_iter().zip(&self.standard);
        profile
            .dense
            .extend(features.map(|(value, (mean, scale))| ((value - mean) * scale).clamp(-4.0, 4.0) * share));

        let mut meaning = [0.0; VECTOR_DIMENSIONS];
        for vector in
            forms.iter().filter_map(|&form| general_vector(&candidates.language, &vocabulary.form(form).text))
        {
            add_scaled(&mut meaning, 1.0, &vector);
        }
        normalise(&mut meaning);
        profile.dense.extend(meaning.map(|value| value * MEANING.sqrt()));
        if forms.is_empty() {
            return profile;
        }

        let words: Vec<u64> = forms.iter().map(|&form| vocabulary.form(form).key.letters.value).collect();
        // A word says other things as a term by itself, as a head, and as a modifier.
        profile.add_sparse(0, HEAD, vec![words[candidates.head(forms)]]);
        profile.add_sparse(1, HEAD, vec![words[0] ^ u64::from(words.len() == 1)]);
        profile.add_sparse(2, WORDS, words);
        let mut grams = Vec::new();
        for &form in forms {
            let marked = format!("<{}>", lower(&vocabulary.form(form).text));
            let cuts: Vec<usize> = marked.char_indices().map(|(at, _)| at).chain([marked.len()]).collect();
            grams.extend(
                cuts.windows(5.min(cuts.len()))
                    .map(|cuts| stable_hash(&marked[cuts[0]..cuts[cuts.len() - 1]])),
            );
        }
        profile.add_sparse(3, LETTERS, grams);
        profile.sparse.sort_unstable_by_key(|&(slot, _)| slot);
        profile.sparse.dedup_by_key(|&mut (slot, _)| slot);
        profile
    }

    /// `verdicts` are oldest first.
    pub fn fit(&self, ranking: &Ranking, verdicts: &[(u32, bool)]) -> Fit {
        let latest = &verdicts[verdicts.len().saturating_sub(MOST_EXAMPLES)..];
        let example =
            |&(term, is_term): &(u32, bool)| (self.profile(ranking, term), log_odds(ranking, term), is_term);
        let weights = Weights::fit(&latest.par_iter().map(example).collect::<Vec<_>>());

        let mut decided = vec![false; ranking.candidates.len()];
        verdicts.iter().for_each(|&(term, _)| decided[term as usize] = true);
        let pool: Vec<u32> = order(ranking).filter(|&term| !decided[term as usize]).take(POOL).collect();
        let shifts: Vec<f32> =
            pool.par_iter().map(|&term| weights.score(self.profile(ranking, term))).collect();
        let last = &shifts[shifts.len() - shifts.len() / 10..];
        let usual = last.iter().sum::<f32>() / last.len().max(1) as f32;

        let mut probabilities = ranking.probabilities.clone();
        for term in order(ranking).filter(|&term| !decided[term as usize]).skip(POOL) {
            probabilities[term as usize] = sigmoid(log_odds(ranking, term) + usual);
        }
        pool.iter().zip(shifts).for_each(|(&term, shift)| {
            probabilities[term as usize] = sigmoid(log_odds(ranking, term) + shift)
        });
        let mut order: Vec<u32> = order(ranking).collect();
        order.sort_by(|&a, &b| probabilities[b as usize].total_cmp(&probabilities[a as usize]));
        Fit { probabilities, order }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_is_where_the_penalised_likelihood_is_level() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut profile =
            || Profile { dense: vec![1.0, random.f32() - 0.5], sparse: vec![(random.u32(0..3), 1.0)] };
        let profiles: Vec<Profile> = (0..40).map(|_| profile()).collect();
        let examples: Vec<_> =
            profiles.iter().map(|p| (p, 0.5, p.dense[1] > 0.1 || p.sparse[0].0 == 0)).collect();
        let weights = Weights::fit(&examples);
        // The gradient of the log likelihood equals that of the penalty, which is the weight itself.
        let gradient = |value: &dyn Fn(&Profile) -> f32| {
            let residual = |&(p, offset, is_term): &(&Profile, f32, bool)| {
                (f32::from(u8::from(is_term)) - sigmoid(offset + weights.score(p))) * value(p)
            };
            examples.iter().map(residual).sum::<f32>()
        };
        assert!(weights.dense[1] > 0.5 && weights.sparse[0] > 0.5);
        assert!((gradient(&|p| p.dense[1]) - weights.dense[1]).abs() < 0.02);
        assert!((gradient(&|p| f32::from(u8::from(p.sparse[0].0 == 0))) - weights.sparse[0]).abs() < 0.02);
    }
}
