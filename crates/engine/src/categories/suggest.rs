//! Picks the terms most worth labelling.
//!
//! The classifier is the mean of a Gaussian process, whose uncertainty does not depend on the labels. So the
//! terms can be chosen before any is labelled: each is the one that most lowers the variance over all terms.

use rayon::prelude::*;
use termhood_lang::stable_hash;

use super::combined::{BIAS, RIDGE, spaced};
use super::evidence::Evidence;
use super::kernel::Kernel;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::ranking::{Ranking, Term};
use crate::vectors::{SubjectId, Subjects, add_scaled, dot};

/// How many terms may be chosen from, and how many stand for all.
const POOL: usize = 1500;
const SAMPLE: usize = 3000;
const MOST_SUGGESTIONS: usize = 1000;
/// What a single word is worth against a phrase, and how gently worth grows with frequency.
const BARE_WORD: f32 = 0.7;
const FREQUENCY_POWER: f32 = 0.15;

/// A bare or rare word's label carries over to other terms less well than its likeness to them promises.
fn typicality(term: &Term) -> f32 {
    let phrase = if term.text().contains(' ') { 1.0 } else { BARE_WORD };
    phrase * (term.frequency() as f32).powf(FREQUENCY_POWER)
}

/// The `count` terms whose labels would teach a classifier most, in order, each with its worth: the share of the
/// classifier's uncertainty that its label removes, weighted towards frequent phrases.
pub fn suggest<'a>(corpus: &Corpus, ranking: &'a Ranking, count: usize) -> Result<Vec<(Term<'a>, f64)>> {
    if count > MOST_SUGGESTIONS {
        return Err(Error::Setting(format!("at most {MOST_SUGGESTIONS} terms can be suggested at once")));
    }
    let terms = ranking.all().take(ranking.believed().len().max(count)).filter(|term| term.frequency() > 0);
    let mut terms: Vec<Term> = terms.collect();
    if terms.is_empty() {
        return Ok(Vec::new());
    }
    let (subjects, _) =
        Subjects::new(corpus, &ranking.candidates, terms.iter().map(|term| term.id).collect(), &[]);
    let evidence = Evidence::gather(&subjects)?;
    let sample = spaced(&subjects.all().collect::<Vec<_>>(), SAMPLE);
    // Frequent terms have the surest evidence, and a doubtful term would waste the labeller's time.
    let termhood = |term: &Term| if ranking.candidates.listed { 1.0 } else { ranking.probabilities[term.id] };
    // Ties go by a hash, since most terms occur once and any other order would favour one kind of them.
    terms.sort_by_cached_key(|term| {
        (std::cmp::Reverse((term.frequency() as f32 * termhood(term)).to_bits()), stable_hash(term.text()))
    });
    terms.truncate(POOL);
    let pool: Vec<SubjectId> = terms.iter().filter_map(|term| subjects.of_candidate(term.id)).collect();

    // Each pool term's covariance with the pool, then with the sample.
    let kernel = Kernel::new(&evidence, &[&pool[..], &sample].concat());
    let row = |&subject: &SubjectId| {
        kernel.row(&evidence.profile(subject)).into_iter().map(|likeness| (likeness + BIAS) as f32).collect()
    };
    let mut covariances: Vec<Vec<f32>> = pool.par_iter().map(row).collect();
    let appeal: Vec<f32> = terms.iter().map(|term| termhood(term) * typicality(term)).collect();
    let mut open = vec![true; pool.len()];
    let mut chosen = Vec::new();
    while chosen.len() < count {
        corpus.check_cancelled()?;
        let gain = |(place, row): (usize, &Vec<f32>)| {
            dot(&row[pool.len()..], &row[pool.len()..]) / (row[place] + RIDGE as f32)
        };
        let gains: Vec<f32> = covariances.par_iter().enumerate().map(gain).collect();
        let worth = |place: usize| gains[place] * appeal[place];
        let Some(best) =
            (0..pool.len()).rev().filter(|&place| open[place]).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
        else {
            break;
        };
        open[best] = false;
        chosen.push((terms[best], f64::from(worth(best)) / (sample.len() as f64 * (1.0 + BIAS))));
        let learned = covariances[best].clone();
        let noise = learned[best] + RIDGE as f32;
        covariances.par_iter_mut().for_each(|row| {
            let factor = -row[best] / noise;
            add_scaled(row, factor, &learned);
        });
    }
    Ok(chosen)
}
