//! Aligns one pair by what all the others taught.

use multiversion::multiversion;

use super::hmm::{Hmm, Jumps};
use super::lexicon::{Lexicon, Margin};
use super::link::{Aligned, Link};
use super::parallel::Parallel;
use crate::text::{Side, StemId, Unit};

/// A link that neither direction gives this probability is forgotten.
const FAINTEST_LINK: f32 = 0.02;
/// The weight of a unit's translating nothing.
const UNLINKED: f32 = 0.15;
/// How many links a stem is taken to have before any is counted: to the words that resemble it, and to any.
const PRIOR_BY_RESEMBLANCE: f32 = 0.5;
const PRIOR_BY_CHANCE: f32 = 0.4;
/// Even a well-known stem is sometimes translated in a new way.
const NOVELTY: f32 = 0.02;
/// The evidence that makes a link half attested: a faint resemblance, or one in thirty of a stem's links.
const HALF_ATTESTED: f32 = 0.03;
/// A content word seldom translates a function word.
const OTHER_CLASS: f32 = 0.7;

/// What the pairs taught in the last round.
pub(super) struct Model {
    pub lexicon: Lexicon,
    pub forward: Jumps,
    pub backward: Jumps,
}

/// One segment's stems, with its own links taken out of their counts.
#[derive(Default)]
struct Stems {
    stems: Vec<StemId>,
    /// For each unit, the first one with the same stem, which holds the figures of both.
    first: Vec<usize>,
    margins: Vec<Margin>,
    unlinked: Vec<f32>,
}

impl Stems {
    fn load(&mut self, side: &Side, units: &[Unit], margins: &[Margin]) {
        self.stems.clear();
        self.stems.extend(units.iter().map(|unit| side.stem(unit)));
        self.first.clear();
        self.first.extend(
            self.stems.iter().map(|stem| self.stems.iter().take_while(|other| *other != stem).count()),
        );
        self.margins.clear();
        self.margins.extend(self.stems.iter().map(|stem| margins[stem.index()]));
        self.unlinked.clear();
        self.unlinked.extend(self.margins.iter().map(|margin| UNLINKED * margin.share_of_unlinked));
    }

    /// The log likelihood of the segment on its own.
    fn by_chance(&self) -> f32 {
        self.margins.iter().map(|margin| margin.share.ln()).sum()
    }

    #[inline(always)]
    fn margin(&self, unit: usize) -> &Margin {
        &self.margins[self.first[unit]]
    }
}

/// The probability that one stem gives another: their links, smoothed towards resemblance and plain frequency.
#[inline(always)]
pub(crate) fn emission(links: f32, resemblance: f32, from: &Margin, to: &Margin) -> f32 {
    let counted = (links + PRIOR_BY_RESEMBLANCE * resemblance + PRIOR_BY_CHANCE * to.share)
        / (from.linked.max(0.0) + PRIOR_BY_CHANCE);
    counted + NOVELTY * (to.share + resemblance)
}

/// Memories hold misaligned pairs, in which the words explain each other worse than chance does.
fn trust(log_odds: f32) -> f32 {
    const PRIOR: f32 = 2.0;
    const WEIGHT: f32 = 1.5;
    1.0 / (1.0 + (-PRIOR - WEIGHT * log_odds).exp())
}

/// Scratch space, kept between pairs.
#[derive(Default)]
pub(super) struct Aligner {
    source: Stems,
    target: Stems,
    /// The pair's own part in the lexicon's counts, a row for each source unit.
    own: Vec<f32>,
    /// What speaks for each link apart from position, likewise.
    evidence: Vec<f32>,
    /// A row for each target unit.
    forward: Vec<f32>,
    /// A row for each source unit.
    backward: Vec<f32>,
    hmm: Hmm,
    links: Vec<Link>,
}

/// Aligns a pair. `previous` are its links that went into the model.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn align(
    aligner: &mut Aligner,
    text: &Parallel,
    model: &Model,
    pair: usize,
    previous: &[Link],
) -> Aligned {
    let (source_units, target_units) = text.pairs[pair];
    let (height, width) = (source_units.len(), target_units.len());
    if height == 0 {
        return Aligned::default();
    }
    let Aligner { source, target, own, evidence, forward, backward, hmm, links } = aligner;
    source.load(text.source, source_units, &model.lexicon.source);
    target.load(text.target, target_units, &model.lexicon.target);
    own.clear();
    for cells in [&mut *own, &mut *evidence, &mut *forward, &mut *backward] {
        cells.resize(height * width, 0.0);
    }
    for link in previous {
        let (i, j) = (source.first[usize::from(link.source)], target.first[usize::from(link.target)]);
        let count = link.votes() as f32 / Link::CERTAIN;
        own[i * width + j] += count;
        source.margins[i].linked -= count;
        target.margins[j].linked -= count;
    }
    for (i, source_unit) in source_units.iter().enumerate() {
        let profile = &text.source.word(source_unit).profile;
        for (j, target_unit) in target_units.iter().enumerate() {
            let all = model.lexicon.links(source.stems[i], target.stems[j]);
            let others = (all - own[source.first[i] * width + target.first[j]]).max(0.0);
            let resemblance = profile.resemblance(&text.target.word(target_unit).profile);
            let kin = if source_unit.class == target_unit.class { 1.0 } else { OTHER_CLASS };
            evidence[i * width + j] =
                resemblance + others / (1.0 + source.margin(i).linked.min(target.margin(j).linked).max(0.0));
            forward[j * height + i] = kin * emission(others, resemblance, source.margin(i), target.margin(j));
            backward[i * width + j] = kin * emission(others, resemblance, target.margin(j), source.margin(i));
        }
    }
    let likelihood = hmm.posteriors(&model.forward, forward, &target.unlinked)
        + hmm.posteriors(&model.backward, backward, &source.unlinked);
    let log_odds = (likelihood - source.by_chance() - target.by_chance()) / ((height + width) as f32).sqrt();
    links.clear();
    for i in 0..height {
        for j in 0..width {
            let (forward, backward) = (forward[j * height + i], backward[i * width + j]);
            if forward.max(backward) >= FAINTEST_LINK {
                let evidence = evidence[i * width + j];
                links.push(Link::new(i, j, forward, backward, evidence / (evidence + HALF_ATTESTED)));
            }
        }
    }
    Aligned { links: links.as_slice().into(), trust: trust(log_odds) }
}
