//! How often each stem was linked to each stem of the other language.

use foldhash::HashMap;

use super::link::{Aligned, Link};
use super::parallel::Parallel;
use crate::text::{Side, StemId};

/// Times the root of a stem's count: how often it is taken to translate nothing, before the links say so.
const UNLINKED_PRIOR: f32 = 0.1;

/// What is known of one stem, in occurrences.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Margin {
    pub linked: f32,
    /// Its share of all the units of its side.
    pub share: f32,
    /// Its share of the units that translate nothing.
    pub share_of_unlinked: f32,
}

/// Expected counts of links.
pub(crate) struct Lexicon {
    votes: HashMap<(StemId, StemId), f32>,
    pub source: Vec<Margin>,
    pub target: Vec<Margin>,
}

fn margins(side: &Side, votes: &[u64]) -> Vec<Margin> {
    let mut counts = vec![0u32; side.vocabulary.stems()];
    side.all_units().iter().for_each(|unit| counts[side.stem(unit).index()] += 1);
    let linked = |stem: usize| votes[stem] as f32 / Link::CERTAIN;
    let count = |stem: usize| counts[stem].max(1) as f32;
    let unlinked =
        |stem: usize| (count(stem) - linked(stem) - 1.0).max(0.0) + UNLINKED_PRIOR * count(stem).sqrt();
    let total =
        |of: &dyn Fn(usize) -> f32| (0..counts.len()).map(|stem| f64::from(of(stem))).sum::<f64>() as f32;
    let (all, all_unlinked) = (total(&count), total(&unlinked));
    let margin = |stem| Margin {
        linked: linked(stem),
        share: count(stem) / all,
        share_of_unlinked: unlinked(stem) / all_unlinked,
    };
    (0..counts.len()).map(margin).collect()
}

impl Lexicon {
    /// Adds up votes, of which [`Link::CERTAIN`] make one link.
    pub fn new(text: &Parallel, votes: impl Iterator<Item = (StemId, StemId, u64)>) -> Self {
        let mut sums: HashMap<(StemId, StemId), u64> = HashMap::default();
        let mut of_source = vec![0; text.source.vocabulary.stems()];
        let mut of_target = vec![0; text.target.vocabulary.stems()];
        for (source, target, votes) in votes.filter(|&(.., votes)| votes > 0) {
            *sums.entry((source, target)).or_default() += votes;
            of_source[source.index()] += votes;
            of_target[target.index()] += votes;
        }
        Self {
            votes: sums.into_iter().map(|(stems, votes)| (stems, votes as f32 / Link::CERTAIN)).collect(),
            source: margins(text.source, &of_source),
            target: margins(text.target, &of_target),
        }
    }

    /// The counts that the links of each pair give.
    pub fn from_links(text: &Parallel, aligned: &[Aligned]) -> Self {
        let votes = text.pairs.iter().zip(aligned).flat_map(|(&(source, target), aligned)| {
            aligned.links.iter().map(move |link| {
                let (source, target) = (&source[usize::from(link.source)], &target[usize::from(link.target)]);
                (text.source.stem(source), text.target.stem(target), link.votes())
            })
        });
        Self::new(text, votes)
    }

    #[inline]
    pub fn links(&self, source: StemId, target: StemId) -> f32 {
        self.votes.get(&(source, target)).copied().unwrap_or(0.0)
    }

    /// Every linked pair of stems with its count, in no fixed order.
    pub fn entries(&self) -> impl Iterator<Item = (StemId, StemId, f32)> {
        self.votes.iter().map(|(&(source, target), &links)| (source, target, links))
    }
}
