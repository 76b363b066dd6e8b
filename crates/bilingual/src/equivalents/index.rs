//! Where each phrase occurs on one side.

use crate::text::{Side, WordId};

/// The units of a side, sorted by the words that follow them: a suffix array to the depth of a long term.
pub(super) struct Index(Vec<u32>);

const DEPTH: usize = 4;

fn words_at(side: &Side, unit: u32, length: usize) -> impl Iterator<Item = WordId> {
    side.all_units()[unit as usize..].iter().take(length).map(|unit| unit.word)
}

impl Index {
    pub fn new(side: &Side) -> Self {
        // A counting sort by the first word leaves only short runs to compare.
        let units = side.all_units();
        let mut next = vec![0; side.vocabulary.words() + 1];
        units.iter().for_each(|unit| next[unit.word.index() + 1] += 1);
        (1..next.len()).for_each(|word| next[word] += next[word - 1]);
        let mut sorted = vec![0; units.len()];
        for (at, unit) in (0..).zip(units) {
            sorted[next[unit.word.index()]] = at;
            next[unit.word.index()] += 1;
        }
        let mut start = 0;
        for end in next {
            sorted[start..end].sort_by_cached_key(|&unit| {
                let mut following = words_at(side, unit, DEPTH).skip(1);
                [(); DEPTH - 1].map(|()| following.next().map_or(0, |word| word.0 + 1))
            });
            start = end;
        }
        Self(sorted)
    }

    /// The first unit of each run of these words, in no useful order. A run may cross the end of a segment.
    pub fn find<'a>(&'a self, side: &'a Side, words: &'a [WordId]) -> impl Iterator<Item = usize> {
        let matches = move |&&unit: &&u32| {
            words.len() <= DEPTH || words_at(side, unit, words.len()).eq(words.iter().copied())
        };
        self.beginning_like(side, words).iter().filter(matches).map(|&unit| unit as usize)
    }

    /// How often these words occur, or the first few of them if they are many.
    pub fn count(&self, side: &Side, words: &[WordId]) -> usize {
        self.beginning_like(side, words).len()
    }

    fn beginning_like(&self, side: &Side, words: &[WordId]) -> &[u32] {
        let start = &words[..words.len().min(DEPTH)];
        let order = |&unit: &u32| words_at(side, unit, start.len()).cmp(start.iter().copied());
        let rest = &self.0[self.0.partition_point(|unit| order(unit).is_lt())..];
        &rest[..rest.partition_point(|unit| order(unit).is_eq())]
    }
}

#[cfg(test)]
mod tests {
    use termhood_lang::Language;

    use super::*;

    #[test]
    fn the_index_finds_what_a_scan_finds() {
        let mut random = fastrand::Rng::with_seed(3);
        let text: Vec<&str> = (0..400).map(|_| ["red", "green", "blue"][random.usize(..3)]).collect();
        let side = Side::new([text.join(" ").as_str()].into_iter().collect(), Language::new("en").unwrap());
        let index = Index::new(&side);
        for length in 1..=6 {
            let phrase = &text[text.len() - length..];
            let words = side.words_of(&phrase.join(" "), false).unwrap();
            let mut found: Vec<usize> = index.find(&side, &words).collect();
            found.sort_unstable();
            assert_eq!(
                found,
                (0..text.len()).filter(|&at| text[at..].starts_with(phrase)).collect::<Vec<_>>()
            );
        }
    }
}
