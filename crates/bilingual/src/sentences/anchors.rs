//! A chain of sentence pairs that share rare words.

use std::ops::Range;

use foldhash::HashMap;

use super::collection::Collection;
use crate::text::{Class, Unit};

/// A word in more sentences than this says little about where one is.
const COMMONEST_KEY: usize = 12;
const CANDIDATES_PER_SENTENCE: usize = 2;
/// As much as one word that stands in three sentences.
const LIGHTEST_ANCHOR: f32 = 0.3;

/// Two sentences that may belong together, by their numbers in their documents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Anchor {
    pub source: usize,
    pub target: usize,
    pub weight: f32,
}

/// For each sentence, the distinct keys that its translation may share: its words' spellings, and `stem`'s.
pub(super) fn keys(
    collection: &Collection,
    sentences: &Range<usize>,
    stem: impl Fn(&Unit) -> Option<u64>,
) -> Vec<Vec<u64>> {
    let of_sentence = |sentence: usize| {
        let content = collection.side.units_of(sentence).iter().filter(|unit| unit.class == Class::Content);
        let both =
            content.flat_map(|unit| [Some(collection.side.word(unit).profile.cognate_key()), stem(unit)]);
        let mut keys: Vec<u64> = both.flatten().collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    };
    sentences.clone().map(of_sentence).collect()
}

fn postings(sentences: &[Vec<u64>]) -> HashMap<u64, Vec<usize>> {
    let mut postings: HashMap<u64, Vec<usize>> = HashMap::default();
    for (sentence, keys) in sentences.iter().enumerate() {
        keys.iter().for_each(|&key| postings.entry(key).or_default().push(sentence));
    }
    postings
}

/// The likeliest partners of each source sentence. Each sentence is given as its distinct keys.
pub(super) fn candidates(source: &[Vec<u64>], target: &[Vec<u64>]) -> Vec<Anchor> {
    let (in_source, in_target) = (postings(source), postings(target));
    let mut anchors = Vec::new();
    for (sentence, keys) in source.iter().enumerate() {
        let mut shared: Vec<(usize, f32)> = Vec::new();
        for (own, others) in keys.iter().filter_map(|key| Some((&in_source[key], in_target.get(key)?))) {
            let spread = own.len().max(others.len());
            if spread <= COMMONEST_KEY {
                shared.extend(others.iter().map(|&other| (other, 1.0 / spread as f32)));
            } else if own.len() == others.len() {
                // A word that both versions use equally often probably comes in the same order.
                shared
                    .push((others[own.partition_point(|&before| before < sentence)], LIGHTEST_ANCHOR / 2.0));
            }
        }
        shared.sort_by_key(|&(other, _)| other);
        let anchor = |keys: &[(usize, f32)]| Anchor {
            source: sentence,
            target: keys[0].0,
            weight: keys.iter().map(|key| key.1).sum(),
        };
        let mut found: Vec<Anchor> = shared.chunk_by(|a, b| a.0 == b.0).map(anchor).collect();
        found.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        anchors.extend(
            found.into_iter().take(CANDIDATES_PER_SENTENCE).filter(|anchor| anchor.weight >= LIGHTEST_ANCHOR),
        );
    }
    anchors
}

/// The heaviest chain that ascends on both sides, in O(n log n) with a Fenwick tree of prefix maxima.
pub(super) fn heaviest_chain(mut anchors: Vec<Anchor>, targets: usize) -> Vec<Anchor> {
    anchors.sort_by_key(|anchor| (anchor.source, std::cmp::Reverse(anchor.target)));
    let mut tree: Vec<(f64, Option<usize>)> = vec![(0.0, None); targets + 1];
    let heaviest_before = |tree: &[(f64, Option<usize>)], end: usize| {
        let nodes = std::iter::successors(Some(end), |&node| (node > 0).then(|| node & (node - 1)));
        nodes.map(|node| tree[node]).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    };
    let mut previous = Vec::with_capacity(anchors.len());
    for (number, anchor) in anchors.iter().enumerate() {
        let (weight, before) = heaviest_before(&tree, anchor.target);
        previous.push(before);
        let (weight, mut node) = (weight + f64::from(anchor.weight), anchor.target + 1);
        while node < tree.len() {
            if weight > tree[node].0 {
                tree[node] = (weight, Some(number));
            }
            node += node & node.wrapping_neg();
        }
    }
    let last = heaviest_before(&tree, targets).1;
    let mut chain: Vec<Anchor> =
        std::iter::successors(last, |&number| previous[number]).map(|number| anchors[number]).collect();
    chain.reverse();
    chain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chain_is_as_heavy_as_a_quadratic_search_finds() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..50 {
            let mut anchors: Vec<Anchor> = (0..30)
                .map(|_| Anchor {
                    source: random.usize(..12),
                    target: random.usize(..12),
                    weight: random.u8(1..9).into(),
                })
                .collect();
            let chain = heaviest_chain(anchors.clone(), 12);
            assert!(
                chain.windows(2).all(|two| two[0].source < two[1].source && two[0].target < two[1].target)
            );
            anchors.sort_by_key(|anchor| anchor.source);
            let mut best: Vec<f32> = Vec::new();
            for anchor in &anchors {
                let before = anchors
                    .iter()
                    .zip(&best)
                    .filter(|(other, _)| other.source < anchor.source && other.target < anchor.target);
                best.push(anchor.weight + before.map(|(_, &weight)| weight).fold(0.0, f32::max));
            }
            assert_eq!(
                chain.iter().map(|anchor| anchor.weight).sum::<f32>(),
                best.into_iter().fold(0.0, f32::max)
            );
        }
    }
}
