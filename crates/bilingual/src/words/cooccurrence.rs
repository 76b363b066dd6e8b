//! The first guess at translations: stems that keep turning up in the same pairs.
//!
//! Each source stem is counted on its own and keeps a few partners, so no table of all co-occurrences is ever held.

use rayon::prelude::*;

use super::lexicon::Lexicon;
use super::link::Link;
use super::parallel::Parallel;
use crate::text::{Side, StemId, Unit};

const PARTNERS: usize = 6;
/// More pairs than this tell nothing new about a stem.
const MOST_PAIRS: usize = 1000;

/// The pairs in which each stem occurs.
fn postings<'a>(side: &Side, segments: impl Iterator<Item = &'a [Unit]>) -> Vec<Vec<u32>> {
    let mut postings = vec![Vec::new(); side.vocabulary.stems()];
    for (pair, units) in (0..).zip(segments) {
        for unit in units {
            let pairs = &mut postings[side.stem(unit).index()];
            if pairs.last() != Some(&pair) {
                pairs.push(pair);
            }
        }
    }
    postings
}

/// The target stems most associated with the source stem of these pairs, and its votes for each.
fn partners(text: &Parallel, pairs: &[u32], target_pairs: &[usize]) -> Vec<(StemId, u64)> {
    let step = pairs.len().div_ceil(MOST_PAIRS).max(1);
    let mut met: Vec<(StemId, u32)> = Vec::new();
    for &pair in pairs.iter().step_by(step) {
        met.extend(text.pairs[pair as usize].1.iter().map(|unit| (text.target.stem(unit), pair)));
    }
    met.sort_unstable();
    met.dedup();
    let associated = met.chunk_by(|a, b| a.0 == b.0).filter(|meetings| meetings.len() > 1).map(|meetings| {
        // The first meeting may be chance.
        let (stem, together) = (meetings[0].0, ((meetings.len() - 1) * step) as f32);
        let dice = 2.0 * together / (pairs.len() + target_pairs[stem.index()]) as f32;
        (stem, together, dice)
    });
    let mut associated: Vec<(StemId, f32, f32)> = associated.collect();
    associated.sort_by(|a, b| b.2.total_cmp(&a.2));
    associated.truncate(PARTNERS);
    let total: f32 = associated.iter().map(|&(.., dice)| dice * dice).sum();
    let votes = |together: f32, dice: f32| (Link::CERTAIN * together * dice * dice / total.max(dice)) as u64;
    associated.into_iter().map(|(stem, together, dice)| (stem, votes(together, dice))).collect()
}

pub(super) fn first_lexicon(text: &Parallel) -> Lexicon {
    let target_pairs: Vec<usize> =
        postings(text.target, text.pairs.iter().map(|pair| pair.1)).iter().map(Vec::len).collect();
    let source_pairs = postings(text.source, text.pairs.iter().map(|pair| pair.0));
    let found: Vec<_> = source_pairs.par_iter().map(|pairs| partners(text, pairs, &target_pairs)).collect();
    let votes = (0..).zip(&found).flat_map(|(source, partners)| {
        partners.iter().map(move |&(target, votes)| (StemId(source), target, votes))
    });
    Lexicon::new(text, votes)
}
