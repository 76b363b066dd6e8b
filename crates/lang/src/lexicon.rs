//! How often, and with what capitals, general text uses a word.

use crate::hash::stable_hash;
use crate::table::Table;

/// The length of a general word vector.
pub const VECTOR_DIMENSIONS: usize = 96;
/// What a vector's values are multiplied by, to be stored as signed bytes.
pub const VECTOR_SCALE: f32 = 300.0;
/// What a Zipf value is multiplied by, to be stored as a byte.
pub const ZIPF_SCALE: f32 = 25.0;
/// The stored case byte: 0 is unknown, 1 to 16 the share of capitalised uses, and this marks a short form.
pub const MOSTLY_CAPITALS: u8 = 17;

/// How general text uses a word.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Usage {
    /// log10 of its uses in a billion words; 0 for an unknown word.
    pub zipf: f32,
    /// The share of its uses inside a sentence that begin with a capital, where known.
    pub capitalised: Option<f32>,
    /// Whether it is known as a word that is not usually written all in capitals.
    pub ordinary: bool,
}

#[derive(Default)]
pub(crate) struct Lexicon(pub Table<2>);

impl Lexicon {
    pub fn usage(&self, word: &str) -> Usage {
        // The lists are case-folded, which spells ß out.
        let hash =
            if word.contains('ß') { stable_hash(&word.replace('ß', "ss")) } else { stable_hash(word) };
        self.0.get(hash).map_or_else(Usage::default, |&[zipf, case]| Usage {
            zipf: f32::from(zipf) / ZIPF_SCALE,
            capitalised: case.checked_sub(1).map(|share| f32::from(share.min(15)) / 15.0),
            ordinary: case != 0 && case != MOSTLY_CAPITALS,
        })
    }

    pub fn zipf(&self, word: &str) -> f32 {
        self.usage(word).zipf
    }
}
