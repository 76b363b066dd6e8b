//! Aligns sentences, learns from the sure beads, and aligns again.

use std::ops::Range;

use rayon::prelude::*;

use super::anchors::{Anchor, candidates, heaviest_chain, keys};
use super::band::Band;
use super::collection::Collection;
use super::path::best_path;
use super::scoring::Scorer;
use super::shape::Match;
use crate::text::Unit;
use crate::words::{Lexicon, Parallel, align_words};

/// The sentences of a document and of its translation.
pub(super) type Versions = (Range<usize>, Range<usize>);

/// One by spelling, meaning and length, and one with the words that it taught. A third gains nothing.
const ROUNDS: usize = 2;
/// A bead this probable is learned from.
const SURE: f32 = 0.7;
/// A bead of the last round holds the band as one fairly rare word would.
const KEPT_BEAD_WEIGHT: f32 = 0.3;
/// More beads than this add little to what sentence alignment needs to know of words.
const MOST_LESSONS: usize = 50_000;

struct Search<'a> {
    source: &'a Collection,
    target: &'a Collection,
    documents: &'a [Versions],
}

/// The beads of each pair of documents.
pub(super) fn align(source: &Collection, target: &Collection, documents: &[Versions]) -> Vec<Vec<Match>> {
    let search = Search { source, target, documents };
    let mut beads: Vec<Vec<Match>> = vec![Vec::new(); documents.len()];
    for _ in 0..ROUNDS {
        let sure: Vec<&Match> = beads.iter().flatten().filter(|bead| search.teaches(bead)).collect();
        let lexicon = search.lexicon(&sure);
        let chains = search.chains(&lexicon, &beads);
        let (expansion, paragraph_cost) = (search.expansion(&chains), search.paragraph_cost(&sure));
        let scorer = Scorer { source, target, lexicon: &lexicon, expansion, paragraph_cost };
        let path = |((source, target), chain): (&Versions, &Vec<Anchor>)| {
            let (band, origin) =
                (Band::around(chain, source.len(), target.len()), (source.start, target.start));
            best_path(&band, &scorer.score(&band, origin), origin)
        };
        beads = documents.par_iter().zip(&chains).map(path).collect();
    }
    beads
}

impl Search<'_> {
    fn is_copy(&self, source: Range<usize>, target: Range<usize>) -> bool {
        self.source.texts(source).eq(self.target.texts(target))
    }

    fn teaches(&self, bead: &Match) -> bool {
        let paired = !bead.source.is_empty() && !bead.target.is_empty();
        paired && bead.probability >= SURE && !self.is_copy(bead.source.clone(), bead.target.clone())
    }

    fn lexicon(&self, sure: &[&Match]) -> Lexicon {
        let (source, target) = (&self.source.side, &self.target.side);
        let lessons = sure.iter().step_by(sure.len() / MOST_LESSONS + 1);
        let text = Parallel::new(
            source,
            target,
            lessons.map(|bead| (source.units(bead.source.clone()), target.units(bead.target.clone()))),
        );
        Lexicon::from_links(&text, &align_words(&text))
    }

    /// For each source stem, the target stem that it nearly always gives.
    fn translations(lexicon: &Lexicon) -> Vec<Option<u64>> {
        let mut translations = vec![None; lexicon.source.len()];
        for (source, target, links) in lexicon.entries() {
            if links > 1.5 && links > 0.6 * lexicon.source[source.index()].linked {
                translations[source.index()] = Some(u64::from(target.0));
            }
        }
        translations
    }

    fn chains(&self, lexicon: &Lexicon, beads: &[Vec<Match>]) -> Vec<Vec<Anchor>> {
        let translations = Self::translations(lexicon);
        let source_stem = |unit: &Unit| translations[self.source.side.stem(unit).index()];
        let target_stem = |unit: &Unit| Some(u64::from(self.target.side.stem(unit).0));
        let chain = |((source, target), beads): (&Versions, &Vec<Match>)| {
            let mut anchors =
                candidates(&keys(self.source, source, source_stem), &keys(self.target, target, target_stem));
            anchors.extend(beads.iter().filter(|bead| self.teaches(bead)).map(|bead| Anchor {
                source: bead.source.start - source.start,
                target: bead.target.start - target.start,
                weight: KEPT_BEAD_WEIGHT,
            }));
            heaviest_chain(anchors, target.len())
        };
        self.documents.par_iter().zip(beads).map(chain).collect()
    }

    /// The median ratio of the anchors' lengths, which omissions do not disturb, or else that of the documents.
    fn expansion(&self, chains: &[Vec<Anchor>]) -> f32 {
        const FEWEST_ANCHORS: usize = 8;
        let mut ratios = Vec::new();
        let (mut source_total, mut target_total) = (1.0, 1.0);
        for ((source, target), chain) in self.documents.iter().zip(chains) {
            source_total += self.source.length(source.clone());
            target_total += self.target.length(target.clone());
            for (i, j) in
                chain.iter().map(|anchor| (source.start + anchor.source, target.start + anchor.target))
            {
                if !self.is_copy(i..i + 1, j..j + 1) {
                    ratios
                        .push(self.target.length(j..j + 1).max(1.0) / self.source.length(i..i + 1).max(1.0));
                }
            }
        }
        ratios.sort_by(f32::total_cmp);
        if ratios.len() >= FEWEST_ANCHORS { ratios[ratios.len() / 2] } else { target_total / source_total }
    }

    /// The log odds that paragraphs begin together. They do in two exports of one file, but not in a PDF and its source.
    fn paragraph_cost(&self, sure: &[&Match]) -> f32 {
        let (mut together, mut apart) = (8.0f32, 1.0);
        for bead in sure {
            match (
                self.source.positions[bead.source.start].starts_paragraph,
                self.target.positions[bead.target.start].starts_paragraph,
            ) {
                (true, true) => together += 1.0,
                (false, false) => {}
                _ => apart += 1.0,
            }
        }
        (together / apart).ln().clamp(0.0, 5.0)
    }
}
