//! The table's rows: a byte for the row's scale, then four bits for each dimension.

use termhood_pack_meaning_1 as first;
use termhood_pack_meaning_2 as second;

use crate::vector::{DIMENSIONS, Vector};

/// A byte holds one value of the first half in its low bits, and one of the second half in its high bits.
const HALF: usize = DIMENSIONS / 2;
const ROW_BYTES: usize = 1 + HALF;
/// The sixteen levels lie evenly around zero.
const MIDDLE: f32 = 7.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowId(pub u32);

impl RowId {
    fn bytes(self) -> &'static [u8; ROW_BYTES] {
        let (common, rare) = (first::ROWS.as_chunks().0, second::ROWS.as_chunks().0);
        let row = self.0 as usize;
        common.get(row).unwrap_or_else(|| &rare[row - common.len()])
    }

    pub fn add_to(self, sum: &mut Vector) {
        let [scale, codes @ ..] = self.bytes();
        let steps = &first::STEPS.as_chunks().0[..DIMENSIONS];
        let value = |code: u8, at: usize| {
            (f32::from(code) - MIDDLE) * f32::from(*scale) * f32::from_le_bytes(steps[at])
        };
        for (at, &code) in codes.iter().enumerate() {
            sum[at] += value(code & 15, at);
            sum[at + HALF] += value(code >> 4, at + HALF);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pack_holds_whole_rows_and_can_be_published() {
        assert_eq!([first::ROWS.len() % ROW_BYTES, second::ROWS.len() % ROW_BYTES], [0, 0]);
        assert_eq!(first::STEPS.len(), 4 * DIMENSIONS);
        assert!((first::ROWS.len() + first::INDEX.len()).max(second::ROWS.len()) < 10_000_000);
    }
}
