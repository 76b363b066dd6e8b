//! The shapes of beads: how many sentences of each side belong together.

use std::ops::Range;

/// A bead by the sentences' numbers in their collections. One side is empty for an omission.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Match {
    pub source: Range<usize>,
    pub target: Range<usize>,
    pub probability: f32,
}

/// The most sentences on one side of a bead.
pub(super) const WIDEST: usize = 5;

/// The shapes with sentences on both sides.
#[rustfmt::skip]
pub(super) const SHAPES: [(usize, usize); 15] = [
    (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1), (3, 3), (1, 5), (5, 1), (2, 4), (4, 2),
];
