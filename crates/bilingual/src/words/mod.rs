//! Word alignment, learned from the user's own pairs.
//!
//! Two hidden Markov models (Vogel, Ney and Tillmann, 1996), one for each direction, are trained by
//! agreement (Liang, Taskar and Klein, 2006). Each pair is aligned by what the *other* pairs taught, so a
//! rare word cannot explain its whole sentence; spelling, meaning and position decide where they taught nothing.

mod aligner;
mod cooccurrence;
mod hmm;
mod lexicon;
mod link;
mod parallel;
mod training;

pub(crate) use aligner::emission;
pub(crate) use lexicon::Lexicon;
pub(crate) use link::{Aligned, Link};
pub(crate) use parallel::{LONGEST_SEGMENT, Parallel};
pub(crate) use training::align_words;
