//! What a classifier found: each term's categories, and how good the seeds are.

use rayon::prelude::*;
use termhood_meaning::Vector;

use super::meaning::{category_of_nearest, meaning};
use super::seeds::Seed;
use super::verdict::Verdict;
use crate::candidates::TermId;
use crate::error::some_of;
use crate::error::{Error, Result};
use crate::ranking::{Ranking, Term, best_length};

/// Below 1, since a phrase that is much like the seeds is likelier to be a term than the ranker knows.
const TERMHOOD_WEIGHT: f64 = 0.6;
/// The ranker takes names for terms, but a title or a name that ends in *System* is no kind of system.
const TITLE_DISCOUNT: f64 = 0.5;
/// Below this the combined method says that no category fits, when it has many seeds.
const LEAST_CONFIDENCE: f32 = 0.32;
/// With this many seeds to a category the bar is half as high, since few seeds make every confidence low.
const FEW_SEEDS: f32 = 2.0;

/// The terms of a ranking, sorted into categories.
pub struct Classification<'a> {
    pub(super) ranking: &'a Ranking,
    /// Each listed term, with its verdict unless it has no context, and its place among the seeds if it is one.
    pub(super) rows: Vec<(TermId, Option<Verdict>, Option<usize>)>,
    pub(super) categories: Vec<String>,
    pub(super) seeds: Vec<Seed>,
    /// Each seed's scores when it is left out.
    pub(super) left_out: Vec<Vec<f32>>,
    /// Whether scores are confidences rather than sums of similarities.
    pub(super) calibrated: bool,
    pub(super) whole: bool,
    /// The meaning and first category of each seed. Empty if terms are not to be placed by meaning alone.
    pub(super) seed_meanings: Vec<(Vector, Option<usize>)>,
}

/// One term's place in a [`Classification`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Classified<'a> {
    /// The term.
    pub term: Term<'a>,
    /// What the rows are ordered by. From raw text, the combined method's includes termhood.
    pub score: f64,
    /// Its best category, unless none fits or it has no context.
    pub category: Option<&'a str>,
    /// From 0 to 1: how surely it is in the category that was asked for, or else in its best.
    pub confidence: f64,
    /// The seeds that it is most like. Empty if it has no context.
    pub nearest_seeds: Vec<&'a str>,
}

/// How well one category's seeds are recognised when each is left out in turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SeedQuality<'a> {
    /// The category.
    pub category: &'a str,
    /// How many seeds it has.
    pub seeds: usize,
    /// How many of them the other seeds put in one of their own categories.
    pub recognised: usize,
    /// The seeds that look mislabelled, each with the category that it looks like. The k-NN names none.
    pub doubtful: Vec<(&'a str, &'a str)>,
}

fn best(scores: &[f32]) -> usize {
    (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

impl<'a> Classification<'a> {
    /// The seeds' categories, in alphabetical order.
    pub fn categories(&self) -> &[String] {
        &self.categories
    }

    /// The best category, if it fits at all.
    fn fitting(&self, scores: &[f32]) -> Option<usize> {
        let each = self.seeds.len() as f32 / self.categories.len() as f32;
        let least = match (self.calibrated, self.categories.len()) {
            (false, _) => 0.0,
            (true, 1) => LEAST_CONFIDENCE,
            (true, _) => LEAST_CONFIDENCE * each / (each + FEW_SEEDS),
        };
        Some(best(scores)).filter(|&category| scores[category] > least)
    }

    fn by_meaning(&self, term: TermId) -> Option<usize> {
        category_of_nearest(&meaning(&self.ranking.candidates, term)?, &self.seed_meanings)
    }

    fn row(
        &self,
        (id, verdict, seed): &(TermId, Option<Verdict>, Option<usize>),
        asked: Option<usize>,
    ) -> Classified<'_> {
        let term = self.ranking.term(*id);
        let Some(Verdict { scores, nearest }) = verdict else {
            return Classified {
                term,
                score: 0.0,
                category: None,
                confidence: 0.0,
                nearest_seeds: Vec::new(),
            };
        };
        let given = seed.map(|seed| &self.seeds[seed].categories);
        let best = match given {
            Some(given) => given.iter().copied().rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])),
            None => self.fitting(scores).or_else(|| self.by_meaning(*id)),
        };
        let shown = asked.or(best).unwrap_or_else(|| self::best(scores));
        let raw = f64::from(scores[shown]);
        let confidence = match given {
            Some(given) => f64::from(u8::from(given.contains(&shown))),
            None if self.calibrated => raw,
            None => {
                raw.max(0.0) / scores.iter().map(|&score| f64::from(score.max(0.0))).sum::<f64>().max(1e-30)
            }
        };
        let extracted = !self.ranking.candidates.listed && given.is_none();
        let trust = if extracted && self.calibrated {
            f64::from(self.ranking.probabilities[*id]).powf(TERMHOOD_WEIGHT)
                * (1.0 - TITLE_DISCOUNT * self.ranking.candidates.title_case(*id))
        } else {
            1.0
        };
        Classified {
            term,
            score: if self.calibrated { trust * confidence } else { raw },
            category: best.map(|category| self.categories[category].as_str()),
            confidence,
            nearest_seeds: nearest.iter().map(|&seed| self.seeds[seed].text.as_str()).collect(),
        }
    }

    fn sorted(&self, asked: Option<usize>) -> Vec<Classified<'_>> {
        let mut rows: Vec<Classified> = self.rows.par_iter().map(|row| self.row(row, asked)).collect();
        // The sort is stable, so ties keep the order of the ranking.
        rows.par_sort_by(|a, b| {
            b.score.total_cmp(&a.score).then(a.nearest_seeds.is_empty().cmp(&b.nearest_seeds.is_empty()))
        });
        rows
    }

    /// Each term with its best category, surest first.
    pub fn best(&self) -> Vec<Classified<'_>> {
        self.sorted(None)
    }

    /// The terms ranked for one category. Unless all were asked for, the list ends where they stop fitting it.
    pub fn ranked_for(&self, category: &str) -> Result<Vec<Classified<'_>>> {
        let asked = find_category(&self.categories, category)?;
        let mut rows = self.sorted(Some(asked));
        rows.truncate(match (self.whole, self.calibrated) {
            (true, _) => rows.len(),
            (false, true) => best_length(rows.iter().map(|row| row.score)),
            (false, false) => rows.partition_point(|row| row.score > 0.0),
        });
        if !self.whole {
            // Being kept in this list is fitting the category.
            rows.iter_mut().for_each(|row| _ = row.category.get_or_insert(&self.categories[asked]));
        }
        Ok(rows)
    }

    /// How good each category's seeds are.
    pub fn seed_quality(&self) -> Vec<SeedQuality<'_>> {
        let mut qualities = Vec::new();
        for (number, category) in self.categories.iter().enumerate() {
            let mut quality = SeedQuality { category, seeds: 0, recognised: 0, doubtful: Vec::new() };
            let own: Vec<_> = self
                .seeds
                .iter()
                .zip(&self.left_out)
                .filter(|(seed, _)| seed.categories.contains(&number) && !seed.is_guess)
                .collect();
            for (seed, scores) in &own {
                let guess = best(scores);
                // With one category, being its best says nothing.
                let fits = self.categories.len() > 1 && scores[guess] > 0.0 || self.fitting(scores).is_some();
                quality.seeds += 1;
                quality.recognised += usize::from(seed.categories.contains(&guess) && fits);
                // With fewer than three seeds, those that remain say too little about a category.
                let sure = self.calibrated && scores[guess] > 0.5 && scores[guess] > 4.0 * scores[number];
                if !seed.categories.contains(&guess) && sure && own.len() >= 3 {
                    quality.doubtful.push((&seed.text, &self.categories[guess]));
                }
            }
            qualities.push(quality);
        }
        qualities
    }
}

pub(super) fn find_category(categories: &[String], name: &str) -> Result<usize> {
    let found = categories.iter().position(|known| known.to_lowercase() == name.trim().to_lowercase());
    found.ok_or_else(|| {
        Error::Examples(format!("no seed has the category `{name}`; the seeds have {}", some_of(categories)))
    })
}
