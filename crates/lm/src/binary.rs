//! The binary format. Integers are 64-bit little-endian, and nothing is aligned.
//!
//! | Part | Content |
//! |---|---|
//! | Header | [`MAGIC`], version, order, unit, unknown mass |
//! | Words | the text's length, the text, a column of offsets, a column of hash slots |
//! | Each order | columns of words (empty for unigrams), probabilities, back-off weights and extensions |
//! | Checksum | XXH3 of all the above |

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::column::{Column, pack, take};
use crate::error::Error;
use crate::trie::{Level, Log, MAX_ORDER, Trie};
use crate::vocabulary::{END, MARKS, UNKNOWN, Unit, Words};

pub(crate) const MAGIC: &[u8; 16] = b"termhood n-gram\0";
const VERSION: u64 = 1;

pub(crate) fn encode(trie: &Trie) -> Vec<u8> {
    let unit = Unit::ALL.iter().position(|&unit| Some(unit) == trie.unit).map_or(0, |place| place + 1);
    let header = [
        VERSION,
        trie.levels.len() as u64,
        unit as u64,
        trie.unknown_mass() as u64,
        trie.words.text.len() as u64,
    ];
    let mut out = [MAGIC, header.map(u64::to_le_bytes).as_flattened(), &trie.words.text].concat();
    pack(&trie.words.offsets, &mut out);
    pack(&hash_slots(&trie.words), &mut out);
    for (n, level) in trie.levels.iter().enumerate() {
        pack(if n == 0 { &[][..] } else { &level.words }, &mut out);
        pack(&level.probabilities, &mut out);
        pack(&level.backoffs, &mut out);
        pack(&level.extensions, &mut out);
    }
    out.extend(xxh3_64(&out).to_le_bytes());
    out
}

/// An open-addressed table of the words' numbers, in which `<unk>` marks a free slot.
fn hash_slots(words: &Words) -> Vec<u32> {
    let mut slots = vec![UNKNOWN; 2 * words.len()];
    for word in END + 1..words.len() as u32 {
        let free = probes(words.get(word), slots.len()).find(|&slot| slots[slot] == UNKNOWN);
        slots[free.expect("half of the slots stay free")] = word;
    }
    slots
}

fn probes(word: &[u8], slots: usize) -> impl Iterator<Item = usize> + use<> {
    let first = ((u128::from(xxh3_64(word)) * slots as u128) >> 64) as usize;
    (first..slots).chain(0..first)
}

pub(crate) fn checksum_matches(bytes: &[u8]) -> bool {
    bytes
        .split_last_chunk()
        .is_some_and(|(content, &checksum)| xxh3_64(content) == u64::from_le_bytes(checksum))
}

/// The columns of a [`Level`].
#[derive(Clone, Debug)]
pub(crate) struct PackedLevel {
    pub words: Column,
    pub probabilities: Column,
    pub backoffs: Column,
    pub extensions: Column,
}

/// The header's values and the places of the other parts.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub unit: Option<Unit>,
    pub unknown_mass: Log,
    pub levels: Vec<PackedLevel>,
    text: Range<usize>,
    offsets: Column,
    slots: Column,
}

impl Layout {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        if !bytes.starts_with(MAGIC) {
            return Err(Error::NotAModel);
        }
        let mut cursor = MAGIC.len();
        match take(bytes, &mut cursor) {
            Some(VERSION) => Self::read_parts(bytes, &mut cursor).ok_or(Error::Damaged),
            Some(version) if version > VERSION => Err(Error::Version(version)),
            _ => Err(Error::Damaged),
        }
    }

    fn read_parts(bytes: &[u8], cursor: &mut usize) -> Option<Self> {
        let order = take(bytes, cursor).filter(|order| (1..=MAX_ORDER as u64).contains(order))?;
        let unit = match take(bytes, cursor)? {
            0 => None,
            number => Some(*Unit::ALL.get(usize::try_from(number - 1).ok()?)?),
        };
        let unknown_mass = take(bytes, cursor)? as Log;
        let text_length = usize::try_from(take(bytes, cursor)?).ok()?;
        let text = *cursor..cursor.checked_add(text_length)?;
        *cursor = text.end;

        let mut column = || Column::take(bytes, cursor);
        let (offsets, slots) = (column()?, column()?);
        let mut levels = Vec::new();
        for _ in 0..order {
            let (words, probabilities, backoffs, extensions) = (column()?, column()?, column()?, column()?);
            levels.push(PackedLevel { words, probabilities, backoffs, extensions });
        }

        let words = levels[0].probabilities.len;
        let lengths_agree = levels.iter().enumerate().all(|(n, level)| {
            let count = level.probabilities.len;
            let as_contexts = if n + 1 == levels.len() { (0, 0) } else { (count, count + 1) };
            (n == 0 || level.words.len == count) && (level.backoffs.len, level.extensions.len) == as_contexts
        });
        let whole =
            lengths_agree && words >= MARKS.len() && offsets.len == words + 1 && *cursor + 8 == bytes.len();
        whole.then_some(Self { unit, unknown_mass, levels, text, offsets, slots })
    }

    pub fn word(&self, bytes: &[u8], word: &[u8]) -> u32 {
        let text = &bytes[self.text.clone()];
        probes(word, self.slots.len)
            .map(|slot| self.slots.get(bytes, slot))
            .find(|&number| {
                number == UNKNOWN || text.get(self.offsets.span(bytes, number as usize)) == Some(word)
            })
            .unwrap_or(UNKNOWN)
    }

    /// Gives `None` if an offset or a word's number points outside the model.
    pub fn unpack(&self, bytes: &[u8]) -> Option<Trie> {
        let logs = |column: &Column| column.values(bytes).map(u32::cast_signed).collect();
        let words =
            Words { text: bytes[self.text.clone()].to_vec(), offsets: self.offsets.values(bytes).collect() };
        let unpack = |level: &PackedLevel| Level {
            words: level.words.values(bytes).collect(),
            probabilities: logs(&level.probabilities),
            backoffs: logs(&level.backoffs),
            extensions: level.extensions.values(bytes).collect(),
        };
        let mut levels: Vec<Level> = self.levels.iter().map(unpack).collect();
        levels[0].words = (0..words.len() as u32).collect();

        let cover = |offsets: &[u32], len: usize| {
            offsets[0] == 0 && offsets.is_sorted() && offsets[offsets.len() - 1] as usize == len
        };
        let sound = cover(&words.offsets, words.text.len())
            && levels.windows(2).all(|pair| cover(&pair[0].extensions, pair[1].words.len()))
            && levels.iter().flat_map(|level| &level.words).all(|&word| (word as usize) < words.len());
        sound.then_some(Trie { words, levels, unit: self.unit })
    }
}
