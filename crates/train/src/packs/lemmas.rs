//! Learns the lemmatiser's edits.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use termhood_lang::models::{KEEP, Table, ending_key, endings, word_key};
use termhood_lang::{Tag, lower};

use super::treebank::Sentence;

/// An ending must have been seen in this many words to be trusted.
const FEWEST_WORDS: usize = 3;

type Edit = (String, String);

fn edit(word: &str, lemma: &str) -> Edit {
    let shared: usize =
        word.chars().zip(lemma.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
    (word[shared..].to_string(), lemma[shared..].to_string())
}

fn commonest_first<T: Ord>(counts: BTreeMap<T, usize>) -> Vec<(T, usize)> {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

pub(super) fn train<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<u8> {
    let mut seen = BTreeMap::<(String, Tag), BTreeMap<Edit, usize>>::new();
    for word in
        sentences.flatten().filter(|word| !word.lemma.is_empty() && word.form.contains(char::is_alphabetic))
    {
        let (form, lemma) = (lower(&word.form), lower(&word.lemma));
        let change = edit(&form, &lemma);
        // Treebanks also mend typing errors and expand short forms in the lemma; a noun only loses its ending.
        let (removed, added) = (change.0.chars().count(), change.1.chars().count());
        let inflection = removed == 0 && added == 0 || (1..=6).contains(&removed) && added <= removed.max(2);
        if word.tag != Tag::Noun || inflection {
            *seen.entry((form, word.tag)).or_default().entry(change).or_default() += 1;
        }
    }
    let mut words: Vec<(String, Tag, Edit)> = seen
        .into_iter()
        .map(|((form, tag), edits)| (form, tag, commonest_first(edits).swap_remove(0).0))
        .collect();

    let mut uses = BTreeMap::<Edit, usize>::new();
    words.iter().for_each(|(_, _, edit)| *uses.entry(edit.clone()).or_default() += 1);
    words.retain(|(_, tag, edit)| *tag != Tag::Noun || uses[edit] >= FEWEST_WORDS);
    uses.insert(Edit::default(), usize::MAX);
    let edits: Vec<Edit> =
        commonest_first(uses).into_iter().take(usize::from(u16::MAX) - 1).map(|(e, _)| e).collect();
    let numbers: BTreeMap<&Edit, u16> = edits.iter().zip(KEEP..).collect();

    let mut entries = BTreeMap::<u64, Vec<u16>>::new();
    let mut by_ending = BTreeMap::<u64, BTreeMap<u16, usize>>::new();
    for (form, tag, edit) in &words {
        let Some(&number) = numbers.get(edit) else { continue };
        entries.insert(word_key(form, *tag), vec![number]);
        if matches!(tag, Tag::Noun | Tag::Verb | Tag::Adj) {
            for ending in endings(form).filter(|ending| ending.len() >= edit.0.len()) {
                *by_ending.entry(ending_key(ending, *tag)).or_default().entry(number).or_default() += 1;
            }
        }
    }
    for (key, counts) in by_ending {
        let total: usize = counts.values().sum();
        let likely = commonest_first(counts).into_iter().filter(|&(_, count)| count * 25 >= total);
        if total >= FEWEST_WORDS {
            entries.insert(key, likely.map(|(number, _)| number).collect());
        }
    }

    let value = |numbers: Vec<u16>| {
        std::array::from_fn(|at| numbers.get(at / 2).map_or(0, |n| n.to_le_bytes()[at % 2]))
    };
    let note: String = edits.iter().map(|(remove, add)| format!("{remove}\t{add}\n")).collect();
    Table::<6>::build(&note, entries.into_iter().map(|(key, numbers)| (key, value(numbers))).collect())
}
