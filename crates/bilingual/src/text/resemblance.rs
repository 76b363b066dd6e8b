//! What suggests that two words translate each other before any pair is read: spelling and meaning.

use termhood_lang::{Language, lower, stable_hash};
use termhood_meaning::DIMENSIONS;

use super::spelling::Spelling;

const SCALE: f32 = 127.0;
/// The similarity that unrelated words reach, and that from which two words surely belong together.
const SPELLING_RANGE: [f32; 2] = [0.5, 0.95];
const MEANING_RANGE: [f32; 2] = [0.2, 0.8];

/// A word as it is compared with those of another language.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    hash: u64,
    spelling: Spelling,
    meaning: Option<Box<[i8; DIMENSIONS]>>,
}

impl Profile {
    pub fn new(word: &str, language: &Language) -> Self {
        let word = lower(word);
        let is_word = word.contains(char::is_alphabetic) && !word.contains(|c: char| c.is_ascii_digit());
        let vector =
            (is_word && termhood_meaning::covers(language.code())).then(|| termhood_meaning::vector(&word));
        let meaning =
            vector.flatten().map(|vector| Box::new(vector.map(|value| (value * SCALE).round() as i8)));
        Self { hash: stable_hash(&word), spelling: Spelling::new(&word), meaning }
    }

    /// A key that is the same for words which begin alike, such as a name in two languages.
    pub fn cognate_key(&self) -> u64 {
        match self.spelling.letters().first_chunk::<6>() {
            Some(start) if start[0].is_ascii_alphabetic() => {
                start.iter().fold(0, |key, &letter| key << 8 | u64::from(letter))
            }
            _ => self.hash,
        }
    }

    /// A rough probability that the other word is this one's translation.
    #[inline(always)]
    pub fn resemblance(&self, other: &Self) -> f32 {
        if self.hash == other.hash {
            return 1.0;
        }
        let ramp = |value: f32, [from, to]: [f32; 2]| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let spelling = ramp(self.spelling.similarity(&other.spelling), SPELLING_RANGE).powi(3);
        let (Some(a), Some(b)) = (&self.meaning, &other.meaning) else { return spelling };
        let dot: i32 = a.iter().zip(b.iter()).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
        let meaning = ramp(dot as f32 / (SCALE * SCALE), MEANING_RANGE).powi(4);
        spelling.max(meaning)
    }
}
