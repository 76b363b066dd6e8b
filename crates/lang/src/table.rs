//! A hash table laid out in bytes, so that embedded models are used where they lie.
//!
//! Layout: `THT1`, the slot count and the length of a note (`u32` each), the note, then the slots: a
//! non-zero fingerprint (`u32`) and `WIDTH` bytes of value. Collisions probe the next slots.

const MAGIC: &[u8; 4] = b"THT1";

/// Values of `WIDTH` bytes, by a hash.
#[derive(Clone, Copy, Default)]
pub struct Table<const WIDTH: usize> {
    slots: &'static [u8],
    count: usize,
    pub(crate) note: &'static str,
}

fn fingerprint(key: u64) -> [u8; 4] {
    (key as u32).max(1).to_le_bytes()
}

fn first_slot(key: u64, count: usize) -> usize {
    (((key >> 32) * count as u64) >> 32) as usize
}

pub(crate) struct Filter(Vec<u64>);

impl Filter {
    #[inline]
    fn place(&self, fingerprint: [u8; 4]) -> (usize, u64) {
        let number = u32::from_le_bytes(fingerprint) as usize;
        ((number >> 6) & (self.0.len() - 1), 1 << (number & 63))
    }

    #[inline]
    pub fn may_hold(&self, key: u64) -> bool {
        let (word, bit) = self.place(fingerprint(key));
        self.0[word] & bit != 0
    }
}

impl<const WIDTH: usize> Table<WIDTH> {
    /// No bytes give an empty table; bytes of another layout give `None`.
    pub fn new(bytes: &'static [u8]) -> Option<Self> {
        if bytes.is_empty() {
            return Some(Self::default());
        }
        let (count, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (note_length, rest) = rest.split_first_chunk()?;
        let (note, slots) = rest.split_at_checked(u32::from_le_bytes(*note_length) as usize)?;
        let count = u32::from_le_bytes(*count) as usize;
        (slots.len() == count * (WIDTH + 4)).then_some(Self {
            slots,
            count,
            note: str::from_utf8(note).ok()?,
        })
    }

    /// A quick test that rules out most keys that the table lacks, without walking its slots.
    pub(crate) fn filter(&self) -> Filter {
        let mut filter = Filter(vec![0; (self.count / 6).next_power_of_two()]);
        for slot in self.slots.chunks_exact(WIDTH + 4) {
            let (word, bit) = filter.place([slot[0], slot[1], slot[2], slot[3]]);
            filter.0[word] |= bit;
        }
        filter
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<&'static [u8; WIDTH]> {
        let wanted = fingerprint(key);
        let mut slot = first_slot(key, self.count);
        for _ in 0..self.count {
            let (found, value) = self.slots[slot * (WIDTH + 4)..].split_first_chunk()?;
            if *found == wanted {
                return value.first_chunk();
            }
            if *found == [0; 4] {
                break;
            }
            slot = if slot + 1 == self.count { 0 } else { slot + 1 };
        }
        None
    }

    /// The bytes of a table with these entries.
    pub fn build(note: &str, mut entries: Vec<(u64, [u8; WIDTH])>) -> Vec<u8> {
        entries.sort_unstable();
        let count = entries.len() * 10 / 7 + 1;
        let mut slots = vec![0; count * (WIDTH + 4)];
        for (key, value) in entries {
            let mut slot = first_slot(key, count);
            while slots[slot * (WIDTH + 4)..][..4] != [0; 4] {
                slot = (slot + 1) % count;
            }
            slots[slot * (WIDTH + 4)..][..WIDTH + 4]
                .copy_from_slice(&[&fingerprint(key)[..], &value].concat());
        }
        let (count, note_length) = ((count as u32).to_le_bytes(), (note.len() as u32).to_le_bytes());
        [MAGIC, &count[..], &note_length[..], note.as_bytes(), &slots].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::mix;

    #[test]
    fn finds_what_was_stored_and_nothing_else() {
        let bytes = Table::build("note", (1..500_u64).map(|n| (mix(n), (n as u16).to_le_bytes())).collect());
        let bytes: &[u8] = bytes.leak();
        let table = Table::<2>::new(bytes).unwrap();
        assert_eq!(table.note, "note");
        assert!((1..500).all(|n| table.filter().may_hold(mix(n))));
        assert!((1..500).all(|n| table.get(mix(n)) == Some(&(n as u16).to_le_bytes())));
        assert!((500..2000).all(|n| table.get(mix(n)).is_none()));
        assert!(Table::<2>::new(&bytes[..bytes.len() - 1]).is_none());
    }
}
