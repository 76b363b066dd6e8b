//! What the paper leaves as future work, each tried in the best space without word order under the cosine.

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_engine::Result;
use termhood_engine::candidates::TermId;
use termhood_engine::vectors::Metric;

use super::contexts::{Contexts, places};
use super::grid::{Cell, DIMENSIONS, Elements, Family, Voters, Widening, best};
use super::task::{Nap, Task};

const SEED_COUNTS: [usize; 7] = [10, 25, 50, 100, 200, 400, 800];
/// The least frequency in the original corpus of each band of terms.
pub(super) const BANDS: [(u32, &str); 4] =
    [(0, "at most once"), (2, "2 to 4 times"), (5, "5 to 19 times"), (20, "20 times or more")];

/// One result of an experiment.
pub(super) struct Trial {
    pub tier: usize,
    pub variant: String,
    pub nap: Nap,
    /// The category's share of the terms that were ranked, which a random order would score.
    pub share: f64,
}

pub(super) struct Future {
    pub family: Family,
    pub window: usize,
    pub k: usize,
    pub weightings: Vec<Trial>,
    pub seeds: Vec<(usize, Trial)>,
    pub growth: Vec<Trial>,
}

struct Bench<'a> {
    task: &'a Task<'a>,
    contexts: &'a Contexts,
    setting: &'a Cell,
}

/// Positive pointwise mutual information between terms and the words of their contexts.
fn ppmi(counts: &mut [Option<Elements>], words: usize) {
    let mut totals = vec![0.0; words];
    counts.iter().flatten().flatten().for_each(|&(word, count)| totals[word] += count);
    let all: f64 = totals.iter().sum();
    for vector in counts.iter_mut().flatten() {
        let own: f64 = vector.iter().map(|(_, count)| count).sum();
        vector.iter_mut().for_each(|(word, value)| *value = (*value * all / (own * totals[*word])).ln());
        vector.retain(|&(_, value)| value > 0.0);
    }
}

impl Bench<'_> {
    fn projected(&self, tier: usize) -> Vec<Option<Elements>> {
        let (family, window) = (Family { tier, ..self.setting.family }, self.setting.window);
        let vector = |term| Widening::new(self.contexts, family, Metric::Cosine, term).widen(window);
        (0..self.task.len()).into_par_iter().map(vector).collect()
    }

    /// The terms' plain counts, with a dimension for each word, and the number of those.
    fn counts(&self, tier: usize) -> (Vec<Option<Elements>>, usize) {
        let mut numbers = HashMap::<u64, usize>::default();
        let vector = |term: usize| {
            let places = (1..=self.setting.window)
                .flat_map(|distance| places(self.setting.family.direction, distance));
            let mut words: Vec<(u64, u32)> =
                places.flat_map(|place| self.contexts.at(term, place, tier)).collect();
            words.sort_unstable();
            let element = |same: &[(u64, u32)]| {
                let next = numbers.len();
                (
                    *numbers.entry(same[0].0).or_insert(next),
                    same.iter().map(|&(_, count)| f64::from(count)).sum(),
                )
            };
            (!words.is_empty()).then(|| words.chunk_by(|a, b| a.0 == b.0).map(element).collect())
        };
        ((0..self.task.len()).map(vector).collect(), numbers.len())
    }

    fn scores(
        &self,
        vectors: &[Option<Elements>],
        dimensions: usize,
        metric: Metric,
        seeds: &[usize],
    ) -> Vec<Option<f32>> {
        let voters = Voters::new(metric, dimensions, seeds, |seed| vectors[seed].clone());
        vectors
            .par_iter()
            .map(|vector| Some(voters.votes(self.task, vector.as_ref()?, [self.setting.k])[0]))
            .collect()
    }

    /// `None` if the category has none of the tested terms.
    fn trial(&self, tier: usize, variant: String, scores: &[Option<f32>], tested: &[bool]) -> Option<Trial> {
        let all = self.task.evaluate(0..self.task.len(), tested);
        let share = all.gold() as f64 / all.listed() as f64;
        (all.gold() > 0).then(|| Trial {
            tier,
            variant,
            nap: self.task.nap(|term| scores[term], tested),
            share,
        })
    }

    fn weightings(&self, tier: usize, projected: &[Option<Elements>]) -> Vec<Trial> {
        let (seeds, mut trials) = (&self.task.seeds, Vec::new());
        let mut compare = |name: &str, vectors: &[Option<Elements>], dimensions: usize| {
            for (metric, how) in [(Metric::Cosine, "cosine"), (Metric::Correlation, "correlation")] {
                let scores = self.scores(vectors, dimensions, metric, seeds);
                trials.extend(self.trial(tier, format!("{name}, {how}"), &scores, &self.task.tested(seeds)));
            }
        };
        compare("random indexing", projected, DIMENSIONS);
        let (mut counts, words) = self.counts(tier);
        compare("exact counts", &counts, words);
        ppmi(&mut counts, words);
        compare("PPMI", &counts, words);
        trials
    }

    /// Every number of seeds is tested on the same terms: those beyond the largest.
    fn seed_counts(&self, tier: usize, projected: &[Option<Elements>]) -> Vec<(usize, Trial)> {
        let counts: Vec<usize> =
            SEED_COUNTS.into_iter().filter(|&count| 2 * count <= self.task.len()).collect();
        let tested = self.task.tested(&self.task.top_seeds(counts.last().copied().unwrap_or(0)));
        let trial = |count: usize| {
            let scores = self.scores(projected, DIMENSIONS, Metric::Cosine, &self.task.top_seeds(count));
            Some((count, self.trial(tier, format!("{count} seeds"), &scores, &tested)?))
        };
        counts.into_iter().filter_map(trial).collect()
    }

    fn bands(&self, tier: usize, projected: &[Option<Elements>]) -> Vec<Trial> {
        let task = self.task;
        let scores = self.scores(projected, DIMENSIONS, Metric::Cosine, &task.seeds);
        let trial = |band: usize| {
            let mut tested = task.tested(&task.seeds);
            for (term, tested) in tested.iter_mut().enumerate() {
                let frequency = task.candidates.usage(TermId::at(term)).frequency;
                *tested &= BANDS.iter().rposition(|&(least, _)| least <= frequency) == Some(band);
            }
            self.trial(tier, BANDS[band].1.into(), &scores, &tested)
        };
        (0..BANDS.len()).filter_map(trial).collect()
    }
}

pub(super) fn run(task: &Task, contexts: &Contexts, tiers: &[usize], cells: &[Cell]) -> Result<Future> {
    let plain = |cell: &&Cell| cell.family.tier == 0 && !cell.family.ordered && cell.metric == Metric::Cosine;
    let bench = Bench { task, contexts, setting: best(cells.iter().filter(plain), 0) };
    let &Cell { family, window, k, .. } = bench.setting;
    let mut future =
        Future { family, window, k, weightings: Vec::new(), seeds: Vec::new(), growth: Vec::new() };
    for tier in 0..=tiers[tiers.len() - 1] {
        task.corpus.check_cancelled()?;
        let projected = bench.projected(tier);
        future.growth.extend(bench.bands(tier, &projected));
        if tiers.contains(&tier) {
            future.weightings.extend(bench.weightings(tier, &projected));
            future.seeds.extend(bench.seed_counts(tier, &projected));
        }
    }
    Ok(future)
}

#[cfg(test)]
mod tests {
    #[test]
    fn ppmi_keeps_only_what_is_commoner_than_chance() {
        // Of 8 contexts each term has 4, and each word is 4: 3 × 8 / (4 × 4) = 1.5.
        let mut counts = [Some(vec![(0, 3.0), (1, 1.0)]), None, Some(vec![(0, 1.0), (1, 3.0)])];
        super::ppmi(&mut counts, 2);
        assert_eq!(counts, [Some(vec![(0, 1.5_f64.ln())]), None, Some(vec![(1, 1.5_f64.ln())])]);
    }
}
