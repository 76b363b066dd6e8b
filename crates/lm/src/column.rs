//! Integers packed at the fewest bits that hold their range, and read in place.

use std::ops::Range;

/// Takes one little-endian integer at `*cursor`.
pub(crate) fn take(bytes: &[u8], cursor: &mut usize) -> Option<u64> {
    let value = u64::from_le_bytes(*bytes.get(*cursor..)?.first_chunk()?);
    *cursor += 8;
    Some(value)
}

/// Appends a column of 32-bit values: its length, least value and width, then the bits.
pub(crate) fn pack<T: Copy + Ord + Into<i64>>(values: &[T], out: &mut Vec<u8>) {
    let least = values.iter().min().map_or(0, |&value| value.into());
    let range = values.iter().max().map_or(0, |&value| value.into()) - least;
    // At least one bit, so that the size of a file bounds the length of its columns.
    let width = (64 - range.leading_zeros()).max(1);
    out.extend([values.len() as i64, least, width.into()].map(i64::to_le_bytes).as_flattened());
    let (mut pending, mut bits) = (0u64, 0);
    for &value in values {
        pending |= ((value.into() - least) as u64) << bits;
        bits += width;
        if bits >= 32 {
            out.extend((pending as u32).to_le_bytes());
            (pending, bits) = (pending >> 32, bits - 32);
        }
    }
    out.extend(&pending.to_le_bytes()[..bits.div_ceil(8) as usize]);
}

/// Where a column lies in a model's bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub len: usize,
    start: usize,
    least: u32,
    width: u64,
}

impl Column {
    /// Takes the column at `*cursor` without reading its values.
    pub fn take(bytes: &[u8], cursor: &mut usize) -> Option<Self> {
        let (len, least, width) = (take(bytes, cursor)?, take(bytes, cursor)?, take(bytes, cursor)?);
        if !(1..=32).contains(&width) {
            return None;
        }
        let start = *cursor;
        *cursor = start.checked_add(len.checked_mul(width)?.div_ceil(8).try_into().ok()?)?;
        (*cursor <= bytes.len()).then_some(Self {
            len: len.try_into().ok()?,
            start,
            least: least as u32,
            width,
        })
    }

    /// A signed value comes in two's complement. Past the column's end the value is meaningless, never a panic.
    #[inline]
    pub fn get(&self, bytes: &[u8], index: usize) -> u32 {
        let bit = index as u64 * self.width;
        // The checksum after the last column leaves room to load eight bytes anywhere in it.
        let window = take(bytes, &mut self.start.wrapping_add((bit / 8) as usize)).unwrap_or(0);
        self.least.wrapping_add((window >> (bit % 8) & ((1 << self.width) - 1)) as u32)
    }

    /// The range between two neighbouring offsets.
    #[inline]
    pub fn span(&self, bytes: &[u8], index: usize) -> Range<usize> {
        self.get(bytes, index) as usize..self.get(bytes, index + 1) as usize
    }

    /// Finds a value in a sorted part of the column.
    #[inline]
    pub fn find(&self, bytes: &[u8], within: Range<usize>, value: u32) -> Option<usize> {
        let (mut first, mut size) = (within.start, within.len());
        while size > 1 {
            let middle = first + size / 2;
            first = std::hint::select_unpredictable(self.get(bytes, middle) <= value, middle, first);
            size -= size / 2;
        }
        (size == 1 && self.get(bytes, first) == value).then_some(first)
    }

    pub fn values(&self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        (0..self.len).map(move |index| self.get(bytes, index))
    }
}
