//! Zadeh's method: the settings, and each term's similarities to the seeds.

use std::str::FromStr;

use rayon::prelude::*;

use super::indexing::{Gate, Indexing};
use super::projection::{Projection, TermVector};
use super::similarity::{Metric, References};
use super::subjects::{SubjectId, Subjects};
use crate::corpus::Pass;
use crate::error::{Error, Result};

const WIDEST_WINDOW: usize = 64;
const DIMENSIONS: std::ops::RangeInclusive<u32> = 16..=100_000;
/// What a term's vector takes while it is built: when empty, and for each context.
const VECTOR_BYTES: u64 = 100;
const CONTEXT_BYTES: u64 = 24;
/// Each block is a pass over the corpus, so even a tiny budget takes this many terms at a time.
const SMALLEST_BLOCK: usize = 5000;

/// Which way a context window extends from a term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// The window's size on each side.
    #[default]
    Around,
    /// Before the term.
    Left,
    /// After the term.
    Right,
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names: [(Direction, &[&str]); 3] =
            [(Direction::Around, &["around"]), (Direction::Left, &["left"]), (Direction::Right, &["right"])];
        crate::error::choose("direction", name, &names)
    }
}

/// The settings of Zadeh's k-NN over random indexing. The defaults are the paper's best on GENIA alone.
#[derive(Clone, Copy, Debug)]
pub struct Knn {
    window: usize,
    direction: Direction,
    ordered: bool,
    pub(crate) k: usize,
    metric: Metric,
    dimensions: u32,
    random_seed: u64,
}

impl Default for Knn {
    fn default() -> Self {
        Self {
            window: 4,
            direction: Direction::Around,
            ordered: false,
            k: 25,
            metric: Metric::Cosine,
            dimensions: 2000,
            random_seed: 0,
        }
    }
}

impl Knn {
    /// The size of the context window in tokens, 4 by default.
    pub fn window(self, window: usize) -> Self {
        Self { window, ..self }
    }

    /// Which way the window extends.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Whether word order is encoded, by permutation.
    pub fn ordered(self, ordered: bool) -> Self {
        Self { ordered, ..self }
    }

    /// How many nearest seeds vote, 25 by default.
    pub fn k(self, k: usize) -> Self {
        Self { k, ..self }
    }

    /// How vectors are compared.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The length of the vectors, 2,000 by default.
    pub fn dimensions(self, dimensions: u32) -> Self {
        Self { dimensions, ..self }
    }

    /// What the index vectors are drawn from.
    pub fn random_seed(self, random_seed: u64) -> Self {
        Self { random_seed, ..self }
    }

    fn check(&self) -> Result<()> {
        let fault = match self {
            Self { window, .. } if !(1..=WIDEST_WINDOW).contains(window) => {
                format!("the window must be 1 to {WIDEST_WINDOW} tokens")
            }
            Self { k: 0, .. } => "k must be at least 1".to_string(),
            Self { dimensions, .. } if !DIMENSIONS.contains(dimensions) => {
                format!("the dimensions must be {} to {}", DIMENSIONS.start(), DIMENSIONS.end())
            }
            _ => return Ok(()),
        };
        Err(Error::Setting(fault))
    }

    fn projection(&self) -> Projection {
        Projection {
            dimensions: self.dimensions,
            seed: self.random_seed,
            cauchy: self.metric == Metric::CityBlock,
        }
    }

    fn vectors(&self, subjects: &Subjects, block: &[SubjectId]) -> Result<Vec<TermVector>> {
        let reach = [Direction::Right, Direction::Left]
            .map(|other| if self.direction == other { 0 } else { self.window });
        let (matcher, projection) = (subjects.matcher.subset(block), self.projection());
        let mut pass = Indexing {
            matcher,
            terms: block.len(),
            gate: Gate::default(),
            reach,
            ordered: self.ordered,
            projection,
        };
        let mut sum = Vec::new();
        for (corpus, gate) in subjects.corpora() {
            pass.gate = gate;
            pass.merge(&mut sum, corpus.run(&pass)?);
        }
        Ok(sum.into_iter().map(|(_, vector)| vector).collect())
    }

    /// Calls `judge` with each subject's similarities to those of `seeds` that have a context, which are also
    /// returned. Vectors are built, scored and dropped in blocks that fit the memory budget.
    pub(crate) fn compare<T: Send>(
        &self,
        subjects: &Subjects,
        seeds: &[SubjectId],
        judge: impl Fn(SubjectId, &[SubjectId], &[f64]) -> T + Sync,
    ) -> Result<(Vec<SubjectId>, Vec<Option<T>>)> {
        self.check()?;
        let is_seed: foldhash::HashSet<SubjectId> = seeds.iter().copied().collect();
        let order: Vec<SubjectId> =
            seeds.iter().copied().chain(subjects.all().filter(|s| !is_seed.contains(s))).collect();
        let growth = subjects
            .corpora()
            .map(|(corpus, _)| corpus.tokens())
            .sum::<u64>()
            .div_ceil(subjects.corpus.tokens());
        let bytes = |&subject: &SubjectId| {
            let contexts = 2 * self.window as u64 * growth * u64::from(subjects.frequency(subject));
            VECTOR_BYTES + CONTEXT_BYTES * contexts.min(self.dimensions.into())
        };

        let projection = self.projection();
        let mut judged: Vec<Option<T>> = order.iter().map(|_| None).collect();
        let (mut rest, mut usable, mut references) = (&order[..], Vec::new(), None);
        while !rest.is_empty() {
            let mut used = 0;
            let fitting = rest.iter().take_while(|subject| {
                used += bytes(subject);
                used <= subjects.corpus.memory / 3
            });
            let block;
            (block, rest) =
                rest.split_at(fitting.count().max(seeds.len().max(SMALLEST_BLOCK)).min(rest.len()));
            let vectors = self.vectors(subjects, block)?;
            let references = &*references.get_or_insert_with(|| {
                let found = seeds.iter().zip(&vectors).filter(|(_, vector)| !vector.is_empty());
                let elements: Vec<_>;
                (usable, elements) = found
                    .map(|(&seed, vector)| (seed, vector.elements(&projection, &mut Vec::new())))
                    .unzip();
                References::new(self.metric, self.dimensions as usize, &elements)
            });
            let one = |scratch: &mut Vec<i64>, (vector, &subject): (TermVector, &SubjectId)| {
                (!vector.is_empty()).then(|| {
                    judge(subject, &usable, &references.similarities(&vector.elements(&projection, scratch)))
                })
            };
            let results: Vec<Option<T>> =
                vectors.into_par_iter().zip(block).with_max_len(256).map_init(Vec::new, one).collect();
            block.iter().zip(results).for_each(|(&subject, result)| judged[subject] = result);
        }
        Ok((usable, judged))
    }
}

/// The places of the `k` highest similarities, highest first. Ties go to the earlier place.
pub fn nearest(similarities: &[f64], k: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..similarities.len()).collect();
    let order = |a: &usize, b: &usize| similarities[*b].total_cmp(&similarities[*a]).then(a.cmp(b));
    if k < places.len() {
        places.select_nth_unstable_by(k, order);
        places.truncate(k);
    }
    places.sort_unstable_by(order);
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_nearest_come_first_and_ties_go_to_the_earlier() {
        assert_eq!(super::nearest(&[0.2, 0.9, 0.5, 0.9], 3), [1, 3, 2]);
        assert_eq!(super::nearest(&[0.2], 3), [0]);
    }
}
