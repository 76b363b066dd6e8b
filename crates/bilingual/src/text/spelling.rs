//! How alike two words sound, across spelling conventions and scripts: *carcinoma*, *Karzinom*, *карцинома*.

use super::pieces::{is_katakana, is_unspaced};

const LONGEST: usize = 23;
/// Words that agree only in their consonants are this alike at most.
const CONSONANTS_ONLY: f32 = 0.85;

/// A word in plain Latin letters, with those that languages exchange made one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spelling {
    letters: [u8; LONGEST],
    length: u8,
    /// One bit for each pair of neighbouring consonants, to dismiss most words at once.
    signature: u64,
    /// Katakana adds and changes vowels, so only its consonants are compared.
    syllabic: bool,
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
}

impl Spelling {
    /// The spelling of a lower-case word. It is empty for characters that stand for meanings.
    pub fn new(word: &str) -> Self {
        let mut spelling = Self { syllabic: word.starts_with(is_katakana), ..Self::default() };
        if word.starts_with(is_unspaced) && !spelling.syllabic {
            return spelling;
        }
        let mut previous = 0;
        for letter in word.chars().flat_map(|c| any_ascii::any_ascii_char(c).bytes()) {
            let letter = match letter.to_ascii_lowercase() {
                b'h' if previous == b'p' => {
                    spelling.length -= 1;
                    b'f'
                }
                b'h' if matches!(previous, b'k' | b't' | b'r' | b's') => continue,
                b'c' | b'q' | b'z' => b'k',
                b'y' | b'j' => b'i',
                b'w' => b'v',
                b'\'' => continue,
                b'-' if spelling.syllabic => continue,
                other => other,
            };
            if (letter != previous || !letter.is_ascii_alphabetic()) && usize::from(spelling.length) < LONGEST
            {
                spelling.letters[usize::from(spelling.length)] = letter;
                spelling.length += 1;
            }
            previous = letter;
        }
        let consonants = spelling.consonants();
        let befores = std::iter::once(&b'^').chain(consonants.letters());
        for (&before, &letter) in befores.zip(consonants.letters()) {
            spelling.signature |= 1 << (termhood_lang::mix(u64::from(before) << 8 | u64::from(letter)) % 64);
        }
        spelling
    }

    pub fn letters(&self) -> &[u8] {
        &self.letters[..usize::from(self.length)]
    }

    fn consonants(&self) -> Self {
        let mut consonants = Self::default();
        for &letter in self.letters().iter().filter(|&&letter| !is_vowel(letter)) {
            consonants.letters[usize::from(consonants.length)] = match letter {
                b'l' => b'r',
                b'v' => b'b',
                other => other,
            };
            consonants.length += 1;
        }
        consonants
    }

    /// From 0 to 1: the share of letters that the two have in the same order. Short words must be equal.
    #[inline]
    pub fn similarity(&self, other: &Self) -> f32 {
        let shared = self.signature & other.signature;
        if shared & shared.wrapping_sub(1) == 0 {
            return 0.0;
        }
        if self.syllabic != other.syllabic {
            return CONSONANTS_ONLY
                * shared_letters(self.consonants().letters(), other.consonants().letters());
        }
        if self.length.min(other.length) < 4 { 0.0 } else { shared_letters(self.letters(), other.letters()) }
    }
}

/// Dice's coefficient of the longest common subsequence, by Hyyrö's bit-parallel recurrence.
fn shared_letters(a: &[u8], b: &[u8]) -> f32 {
    let mut places = [0u32; 128];
    for (at, &letter) in a.iter().enumerate() {
        places[usize::from(letter & 127)] |= 1 << at;
    }
    let unmatched = b.iter().fold(u32::MAX, |row, &letter| {
        let matches = row & places[usize::from(letter & 127)];
        row.wrapping_add(matches) | (row - matches)
    });
    2.0 * unmatched.count_zeros() as f32 / (a.len() + b.len()) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn similarity(a: &str, b: &str) -> f32 {
        Spelling::new(a).similarity(&Spelling::new(b))
    }

    #[test]
    fn cognates_are_alike_across_conventions_and_scripts() {
        for (a, b) in [("carcinoma", "karzinom"), ("photography", "fotografie"), ("protocol", "протокол")]
        {
            assert!(similarity(a, b) > 0.9, "{a} {b}");
        }
        assert!(similarity("system", "システム") > 0.8);
        assert!(similarity("printer", "drucker") < 0.5);
        assert_eq!(similarity("wen", "文"), 0.0);
    }

    #[test]
    fn the_bit_parallel_subsequence_is_the_plain_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let [a, b] = [(); 2]
                .map(|()| (0..random.usize(1..=LONGEST)).map(|_| random.u8(b'a'..b'f')).collect::<Vec<_>>());
            let mut table = vec![vec![0u8; b.len() + 1]; a.len() + 1];
            for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
                table[i + 1][j + 1] =
                    if a[i] == b[j] { table[i][j] + 1 } else { table[i][j + 1].max(table[i + 1][j]) };
            }
            assert_eq!(
                shared_letters(&a, &b),
                2.0 * f32::from(table[a.len()][b.len()]) / (a.len() + b.len()) as f32
            );
        }
    }
}
