//! Two sides, and which of their segments translate each other.

use crate::text::{Side, Unit};

/// Aligning a pair takes time that grows with the product of its lengths. A long paragraph has 300 units.
pub(crate) const LONGEST_SEGMENT: usize = 2000;

/// The pairs to learn from.
pub(crate) struct Parallel<'a> {
    pub source: &'a Side,
    pub target: &'a Side,
    /// The units of each pair. Both are empty for one that cannot be aligned.
    pub pairs: Vec<(&'a [Unit], &'a [Unit])>,
}

impl<'a> Parallel<'a> {
    pub fn new(
        source: &'a Side,
        target: &'a Side,
        pairs: impl Iterator<Item = (&'a [Unit], &'a [Unit])>,
    ) -> Self {
        let fits = |units: &[Unit]| (1..=LONGEST_SEGMENT).contains(&units.len());
        let pairs = pairs.map(|pair| if fits(pair.0) && fits(pair.1) { pair } else { (&[][..], &[][..]) });
        Self { source, target, pairs: pairs.collect() }
    }
}
