//! The log odds that some sentences translate some others, against their being unrelated.

use std::ops::Range;

use foldhash::HashMap;
use multiversion::multiversion;
use rayon::prelude::*;

use super::band::Band;
use super::collection::{Collection, Position};
use super::shape::{SHAPES, WIDEST};
use crate::text::Unit;
use crate::words::{Lexicon, emission};

/// The scores of the beads that end in one cell.
#[derive(Clone, Copy)]
pub(super) struct Scores {
    /// One for each of [`SHAPES`].
    pub pairs: [f32; SHAPES.len()],
    /// Whether the last source sentence, and the last target sentence, is the first under a heading.
    pub under_heading: [bool; 2],
}

/// Only so many units of a sentence are compared. A longer one is a table or a list.
const MOST_UNITS: usize = 250;
const ROWS_PER_JOB: usize = 256;
/// Less than a half, as each direction counts and the words of a sentence are not independent.
const WORD_WEIGHT: f32 = 0.4;
const LENGTH_WEIGHT: f32 = 1.2;
/// The share of a translation's words that nothing in the original explains.
const FREE_WORDS: f32 = 0.4;
/// The most that one word multiplies the odds by. A name recurs in neighbouring sentences too.
const STRONGEST_WORD: f32 = 15.0;
/// Taken off each count, since a link from this very pair in the last round would only confirm it.
const OWN_LINK: f32 = 0.7;
/// For each sentence after the first on a side, and what is taken off if it carries on the one before.
const MERGE_COST: f32 = 1.8;
const CARRIED_ON: f32 = 1.0;
/// The words of a merge are not compared if its lengths and beginnings score below this.
const HOPELESS_FORM: f32 = -10.0;

/// What is known of how these documents were translated.
pub(super) struct Scorer<'a> {
    pub source: &'a Collection,
    pub target: &'a Collection,
    pub lexicon: &'a Lexicon,
    /// Characters of the translation for each of the source.
    pub expansion: f32,
    /// The cost of a paragraph that begins in one version only.
    pub paragraph_cost: f32,
}

/// For each unit of two sentences, how much likelier than by chance the other sentence's units make it, summed.
struct Support {
    source: Vec<f32>,
    target: Vec<f32>,
}

fn units(collection: &Collection, sentence: usize) -> &[Unit] {
    let units = collection.side.units_of(sentence);
    &units[..units.len().min(MOST_UNITS)]
}

#[multiversion(targets("x86_64+avx2"))]
fn support(scorer: &Scorer, source: usize, target: usize) -> Support {
    let (source_units, target_units) = (units(scorer.source, source), units(scorer.target, target));
    let mut support =
        Support { source: vec![0.0; source_units.len()], target: vec![0.0; target_units.len()] };
    for (unit, for_source) in source_units.iter().zip(&mut support.source) {
        let word = scorer.source.side.word(unit);
        let margin = &scorer.lexicon.source[word.stem.index()];
        for (unit, for_target) in target_units.iter().zip(&mut support.target) {
            let other = scorer.target.side.word(unit);
            let other_margin = &scorer.lexicon.target[other.stem.index()];
            let links = (scorer.lexicon.links(word.stem, other.stem) - OWN_LINK).max(0.0);
            let resemblance = word.profile.resemblance(&other.profile);
            *for_target += emission(links, resemblance, margin, other_margin) / other_margin.share;
            *for_source += emission(links, resemblance, other_margin, margin) / margin.share;
        }
    }
    support
}

/// IBM Model 1's log odds for one sentence, given the support of each sentence opposite and their units in all.
fn explained<'a>(supports: impl Iterator<Item = &'a [f32]> + Clone, opposite_units: usize) -> f32 {
    let mut sums = [0.0; MOST_UNITS];
    let mut length = 0;
    for support in supports {
        sums.iter_mut().zip(support).for_each(|(sum, support)| *sum += support);
        length = support.len();
    }
    let odds = |sum: &f32| {
        f64::from(FREE_WORDS + (1.0 - FREE_WORDS) * (sum / opposite_units.max(1) as f32).min(STRONGEST_WORD))
    };
    // One logarithm for many factors, which cannot overflow together.
    sums[..length].chunks(64).map(|sums| sums.iter().map(odds).product::<f64>().ln() as f32).sum()
}

impl Scorer<'_> {
    /// The scores of each cell of a band over two documents, which begin at the sentences `origin`.
    pub fn score(&self, band: &Band, origin: (usize, usize)) -> Vec<Scores> {
        let job = |(job, rows): (usize, &[Range<usize>])| {
            let mut supports = HashMap::default();
            let mut scores = Vec::new();
            for (row, columns) in (job * ROWS_PER_JOB..).zip(rows) {
                supports.retain(|&(source, _), _| source + WIDEST >= origin.0 + row);
                scores.extend(columns.clone().map(|column| {
                    let (source, target) = (origin.0 + row, origin.1 + column);
                    let pairs = SHAPES.map(|shape| match band.before(row, column, shape) {
                        Some(_) => {
                            self.bead(source - shape.0..source, target - shape.1..target, &mut supports)
                        }
                        None => f32::NEG_INFINITY,
                    });
                    let under_heading =
                        [(self.source, source), (self.target, target)].map(|(collection, passed)| {
                            passed >= 2 && collection.positions[passed - 2].is_heading
                        });
                    Scores { pairs, under_heading }
                }));
            }
            scores
        };
        band.rows().par_chunks(ROWS_PER_JOB).enumerate().flat_map_iter(job).collect()
    }

    fn bead(
        &self,
        source: Range<usize>,
        target: Range<usize>,
        supports: &mut HashMap<(usize, usize), Support>,
    ) -> f32 {
        let merges = source.len() + target.len() - 2;
        let copied = merges == 0 && self.source.texts(source.clone()).eq(self.target.texts(target.clone()));
        let lengths = self.lengths(&source, &target, if copied { 1.0 } else { self.expansion });
        let form = lengths + self.beginnings(&source, &target);
        if merges > 0 && form < HOPELESS_FORM {
            return f32::NEG_INFINITY;
        }
        for pair in source.clone().flat_map(|i| target.clone().map(move |j| (i, j))) {
            supports.entry(pair).or_insert_with(|| support(self, pair.0, pair.1));
        }
        let supports = &*supports;
        let source_units = source.clone().map(|i| units(self.source, i).len()).sum();
        let target_units = target.clone().map(|j| units(self.target, j).len()).sum();
        let of_source =
            |i| explained(target.clone().map(move |j| supports[&(i, j)].source.as_slice()), target_units);
        let of_target =
            |j| explained(source.clone().map(move |i| supports[&(i, j)].target.as_slice()), source_units);
        let words = source.clone().map(of_source).sum::<f32>() + target.clone().map(of_target).sum::<f32>();
        form + WORD_WEIGHT * words
    }

    /// The ratio of two lengths has a Laplace distribution on a log scale, narrower for longer sentences.
    fn lengths(&self, source: &Range<usize>, target: &Range<usize>, expansion: f32) -> f32 {
        const RELATED_SPREAD: f32 = 0.06;
        const UNRELATED_SPREAD: f32 = 0.8;
        const SLACK: f32 = 8.0;
        let (source, target) = (self.source.length(source.clone()), self.target.length(target.clone()));
        // Both are counted in characters of the more spread-out script.
        let (source, target) = (source * expansion.max(1.0) + SLACK, target / expansion.min(1.0) + SLACK);
        let miss = (target / source).ln().abs();
        let (related, unrelated) =
            (RELATED_SPREAD + (0.5 * (source + target)).sqrt().recip(), UNRELATED_SPREAD);
        LENGTH_WEIGHT * ((unrelated / related).ln() - miss / related + miss / unrelated)
    }

    /// What the beginnings of a bead's sentences say for it: one that carries on the last is likely to be merged
    /// with it, and one that begins a paragraph is not. The first sentences should begin alike.
    fn beginnings(&self, source: &Range<usize>, target: &Range<usize>) -> f32 {
        let (source, target) =
            (&self.source.positions[source.clone()], &self.target.positions[target.clone()]);
        let merged = |position: &Position| {
            f32::from(position.carries_on) * CARRIED_ON
                - f32::from(position.starts_paragraph) * self.paragraph_cost
                - MERGE_COST
        };
        let unlike = f32::from(source[0].carries_on != target[0].carries_on) * CARRIED_ON / 2.0
            + f32::from(source[0].starts_paragraph != target[0].starts_paragraph) * self.paragraph_cost;
        source[1..].iter().chain(&target[1..]).map(merged).sum::<f32>() - unlike
    }
}
