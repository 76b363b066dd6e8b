//! Every cell of the study: 48 spaces, 3 metrics and 3 values of k for each corpus.

use rayon::prelude::*;
use termhood_engine::Result;
use termhood_engine::vectors::{Context, Projection, References};
use termhood_engine::vectors::{Direction, Metric};

use super::contexts::{Contexts, WIDEST, places};
use super::task::{Nap, Task};

pub(super) const DIMENSIONS: usize = 2000;
pub(super) const KS: [usize; 3] = [1, 7, 25];
pub(super) const DIRECTIONS: [(Direction, &str); 3] =
    [(Direction::Around, "around"), (Direction::Left, "left"), (Direction::Right, "right")];
pub(super) const METRICS: [(Metric, &str); 3] =
    [(Metric::Cosine, "cosine"), (Metric::Euclidean, "euclidean"), (Metric::CityBlock, "city-block")];
/// So many terms pass through one window's seeds at a time, while those are in the cache.
const BLOCK: usize = 64;

/// The non-zero elements of a vector.
pub(super) type Elements = Vec<(usize, f64)>;

/// The spaces that differ only in the width of their window.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Family {
    pub tier: usize,
    pub direction: Direction,
    pub ordered: bool,
}

pub(super) struct Cell {
    pub family: Family,
    pub window: usize,
    pub metric: Metric,
    pub k: usize,
    pub nap: Nap,
}

pub(super) fn name<T: PartialEq>(names: &[(T, &'static str)], of: T) -> &'static str {
    names.iter().find(|(known, _)| *known == of).map_or("", |&(_, name)| name)
}

/// The cell with the highest of one kind of NAP; of equals, the first.
pub(super) fn best<'a>(cells: impl IntoIterator<Item = &'a Cell>, kind: usize) -> &'a Cell {
    let higher = |best: &'a Cell, cell: &'a Cell| if cell.nap[kind] > best.nap[kind] { cell } else { best };
    cells.into_iter().reduce(higher).expect("the grid holds every setting")
}

/// A term's vector as its window widens, so that each context is projected once for all eight widths.
pub(super) struct Widening<'a> {
    contexts: &'a Contexts,
    family: Family,
    projection: Projection,
    term: usize,
    window: usize,
    /// Empty until the term has a context.
    sums: Vec<i64>,
}

impl<'a> Widening<'a> {
    pub fn new(contexts: &'a Contexts, family: Family, metric: Metric, term: usize) -> Self {
        let projection =
            Projection { dimensions: DIMENSIONS as u32, seed: 0, cauchy: metric == Metric::CityBlock };
        Self { contexts, family, projection, term, window: 0, sums: Vec::new() }
    }

    /// The vector for a window no narrower than the last, unless the term has no context in it.
    pub fn widen(&mut self, window: usize) -> Option<Elements> {
        let Family { tier, direction, ordered } = self.family;
        for place in (self.window + 1..=window).flat_map(|distance| places(direction, distance)) {
            for (word, count) in self.contexts.at(self.term, place, tier) {
                self.sums.resize(DIMENSIONS, 0);
                let context = Context::new(word, if ordered { place } else { 0 });
                self.projection.project(context, |at, weight| self.sums[at] += weight * i64::from(count));
            }
        }
        self.window = window;
        // Without a branch, which zeros scattered at random would defeat.
        let (mut places, mut filled) = ([0_u16; DIMENSIONS], 0);
        for (&sum, at) in self.sums.iter().zip(0..) {
            places[filled] = at;
            filled += usize::from(sum != 0);
        }
        let element = |&at: &u16| (usize::from(at), self.sums[usize::from(at)] as f64);
        (!self.sums.is_empty()).then(|| places[..filled].iter().map(element).collect())
    }
}

/// The seeds that have a context in some space, and their vectors there.
pub(super) struct Voters {
    seeds: Vec<usize>,
    references: References,
}

impl Voters {
    pub fn new(
        metric: Metric,
        dimensions: usize,
        seeds: &[usize],
        vector: impl Fn(usize) -> Option<Elements> + Sync,
    ) -> Self {
        let (seeds, vectors): (Vec<usize>, Vec<Elements>) =
            seeds.par_iter().filter_map(|&seed| Some((seed, vector(seed)?))).unzip();
        Self { seeds, references: References::new(metric, dimensions, &vectors) }
    }

    pub fn votes<const N: usize>(&self, task: &Task, vector: &Elements, ks: [usize; N]) -> [f32; N] {
        task.votes(&self.seeds, &self.references.similarities(vector), ks)
    }
}

/// The cells of one family under metrics that share a projection.
fn cells(task: &Task, contexts: &Contexts, family: Family, metrics: &[Metric]) -> Vec<Cell> {
    let start = |term: usize| Widening::new(contexts, family, metrics[0], term);
    let mut seeds: Vec<Widening> = task.seeds.iter().map(|&seed| start(seed)).collect();
    let voters = |window: usize| {
        let vectors: Vec<_> = seeds.par_iter_mut().map(|seed| seed.widen(window)).collect();
        let vector = |seed: usize| vectors[task.seeds.partition_point(|&other| other < seed)].clone();
        metrics.iter().map(|&metric| Voters::new(metric, DIMENSIONS, &task.seeds, vector)).collect()
    };
    let voters: Vec<Vec<Voters>> = (1..=WIDEST).map(voters).collect();

    // For each term, the votes in each window under each metric.
    let vote = |block: Vec<usize>| {
        let mut terms: Vec<_> = block.into_iter().map(|term| (start(term), Vec::new())).collect();
        for (window, voters) in (1..).zip(&voters) {
            for (term, votes) in &mut terms {
                let vector = term.widen(window);
                votes.extend(voters.iter().map(|voters| Some(voters.votes(task, vector.as_ref()?, KS))));
            }
        }
        terms.into_iter().map(|(_, votes)| votes)
    };
    let votes: Vec<Vec<Option<[f32; KS.len()]>>> =
        (0..task.len()).into_par_iter().chunks(BLOCK).flat_map_iter(vote).collect();

    let tested = task.tested(&task.seeds);
    let cell = |number: usize| {
        let (space, k) = (number / KS.len(), number % KS.len());
        let nap = task.nap(|term| votes[term][space].map(|votes| votes[k]), &tested);
        Cell {
            family,
            window: space / metrics.len() + 1,
            metric: metrics[space % metrics.len()],
            k: KS[k],
            nap,
        }
    };
    (0..WIDEST * metrics.len() * KS.len()).into_par_iter().map(cell).collect()
}

pub(super) fn run(task: &Task, contexts: &Contexts, tiers: &[usize]) -> Result<Vec<Cell>> {
    let (mut all, total) =
        (Vec::new(), tiers.len() * DIRECTIONS.len() * 2 * WIDEST * METRICS.len() * KS.len());
    for &tier in tiers {
        for (direction, ordered) in
            DIRECTIONS.into_iter().flat_map(|(direction, _)| [(direction, false), (direction, true)])
        {
            for metrics in [&[Metric::Cosine, Metric::Euclidean][..], &[Metric::CityBlock]] {
                task.corpus.check_cancelled()?;
                all.extend(cells(task, contexts, Family { tier, direction, ordered }, metrics));
                task.corpus.observer.progress("Scoring the spaces", all.len() as u64, total as u64);
            }
        }
    }
    Ok(all)
}
