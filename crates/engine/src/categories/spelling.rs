//! What the letters of a word say about its category.

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_lang::{lower, stable_hash};

use crate::candidates::Word;
use crate::vectors::Subjects;

#[derive(Default)]
pub(super) struct Spelling {
    /// Of the word as a head: its last part, and that part's character 3- to 5-grams.
    pub head: Vec<u64>,
    /// Its character 3- and 4-grams, weighted by how few subjects have them.
    pub ngrams: Vec<(u64, f32)>,
    /// Pieces of its pattern of capitals, digits and symbols.
    pub shape: Vec<u64>,
}

fn ngrams(word: &str, lengths: std::ops::RangeInclusive<usize>) -> Vec<u64> {
    let marked = format!("<{word}>");
    let cuts: Vec<usize> = marked.char_indices().map(|(at, _)| at).chain([marked.len()]).collect();
    let pieces = lengths.flat_map(|length| cuts.windows(length + 1));
    let mut hashes: Vec<u64> =
        pieces.map(|cuts| stable_hash(&marked[cuts[0]..cuts[cuts.len() - 1]])).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

fn shape(form: &str) -> String {
    let class = |c: char| match c {
        _ if c.is_lowercase() => 'x',
        _ if c.is_uppercase() => 'X',
        _ if c.is_numeric() => '9',
        _ => c,
    };
    let mut classes: Vec<char> = form.chars().map(class).collect();
    classes.dedup();
    classes.into_iter().collect()
}

/// The last one, two and three letters of a form as it is inflected.
pub(super) fn endings(form: &str) -> Vec<u64> {
    let word = lower(form);
    word.char_indices().rev().take(3).map(|(at, _)| stable_hash(&word[at..])).collect()
}

/// The spelling of each word of the vocabulary that stands in a subject.
pub(super) fn spellings(subjects: &Subjects) -> Vec<Spelling> {
    let (language, vocabulary, uses) =
        (&subjects.candidates.language, &*subjects.vocabulary, subjects.word_uses());
    let describe = |word: &Word| {
        let written = &vocabulary.form(word.commonest).text;
        let fold = language.fold(written, true);
        let last_part = if language.rules().closed_compounds {
            fold.rsplit(' ').next().unwrap_or_default()
        } else {
            &fold
        };
        Spelling {
            head: ngrams(language.compound_head(last_part), 3..=5),
            ngrams: ngrams(&fold, 3..=4).into_iter().map(|ngram| (ngram, 0.0)).collect(),
            shape: ngrams(&shape(written), 1..=3),
        }
    };
    let words = vocabulary.words.par_iter().zip(&uses);
    let mut spellings: Vec<Spelling> =
        words.map(|(word, &uses)| if uses > 0 { describe(word) } else { Spelling::default() }).collect();
    let mut counts = HashMap::<u64, u32>::default();
    for (spelling, uses) in spellings.iter().zip(&uses) {
        spelling.ngrams.iter().for_each(|(ngram, _)| *counts.entry(*ngram).or_default() += uses);
    }
    let weighted = spellings.par_iter_mut().flat_map_iter(|spelling| &mut spelling.ngrams);
    weighted.for_each(|(ngram, weight)| *weight = (subjects.len() as f32 / counts[ngram] as f32).ln_1p());
    spellings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_keeps_the_changes_of_case_and_the_symbols() {
        assert_eq!([shape("NF-κB"), shape("p53"), shape("Pump")], ["X-xX", "x9", "Xx"]);
    }

    #[test]
    fn ngrams_are_of_letters_and_mark_both_ends() {
        let mut expected = ["<öl", "öl>"].map(stable_hash);
        expected.sort_unstable();
        assert_eq!(ngrams("öl", 3..=3), expected);
    }
}
