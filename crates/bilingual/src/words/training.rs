//! Rounds of aligning every pair and counting the links.

use rayon::prelude::*;

use super::aligner::{Aligner, Model, align};
use super::cooccurrence::first_lexicon;
use super::hmm::Jumps;
use super::lexicon::Lexicon;
use super::link::{Aligned, Link};
use super::parallel::Parallel;

/// More change hardly any equivalent.
const ROUNDS: usize = 4;

/// The jumps between the origins of consecutive units. `ends` gives a likely link's unit and its origin.
fn jumps(aligned: &[Aligned], ends: impl Fn(&Link) -> Option<(u16, u16)>) -> Jumps {
    /// A dozen figures need no more.
    const MOST_PAIRS: usize = 20_000;
    Jumps::estimate(aligned.iter().step_by(aligned.len() / MOST_PAIRS + 1).flat_map(|pair| {
        let mut origins: Vec<(u16, u16)> = pair.links.iter().filter_map(&ends).collect();
        origins.sort_unstable();
        (1..origins.len()).map(move |next| origins[next].1 as isize - origins[next - 1].1 as isize)
    }))
}

/// The links of each pair.
pub(crate) fn align_words(text: &Parallel) -> Vec<Aligned> {
    let mut aligned = vec![Aligned::default(); text.pairs.len()];
    for round in 0..ROUNDS {
        let model = match round {
            0 => {
                Model { lexicon: first_lexicon(text), forward: Jumps::default(), backward: Jumps::default() }
            }
            _ => Model {
                lexicon: Lexicon::from_links(text, &aligned),
                forward: jumps(&aligned, |link| (link.forward() > 0.5).then_some((link.target, link.source))),
                backward: jumps(&aligned, |link| {
                    (link.backward() > 0.5).then_some((link.source, link.target))
                }),
            },
        };
        aligned.par_iter_mut().enumerate().for_each_init(Aligner::default, |aligner, (pair, aligned)| {
            *aligned = align(aligner, text, &model, pair, &aligned.links);
        });
    }
    aligned
}
