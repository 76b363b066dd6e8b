//! Packs general word frequencies and word vectors.

use foldhash::HashMap;
use termhood_lang::models::{MOSTLY_CAPITALS, Table, VECTOR_SCALE, ZIPF_SCALE};
use termhood_lang::{VECTOR_DIMENSIONS, lower, mix, stable_hash};

use super::treebank::Sentence;

fn rows(list: &str) -> impl Iterator<Item = (&str, f32)> {
    list.lines().filter_map(|line| {
        line.split_once('\t').and_then(|(word, number)| Some((word, number.parse().ok()?)))
    })
}

/// `frequencies` has each word's share of running text, and `forms` counts written forms inside sentences.
pub(super) fn lexicon<'a>(
    frequencies: &str,
    forms: &str,
    sentences: impl Iterator<Item = &'a Sentence>,
) -> Vec<u8> {
    let mut cases = HashMap::<String, [f32; 3]>::default();
    let mut count = |form: &str, uses: f32| {
        let capitals = form.chars().count() > 1 && !form.contains(char::is_lowercase);
        let case = if capitals { 2 } else { usize::from(form.starts_with(char::is_uppercase)) };
        cases.entry(lower(form)).or_default()[case] += uses;
    };
    rows(forms).for_each(|(form, uses)| count(form, uses));
    if forms.is_empty() {
        sentences.flat_map(|sentence| &sentence[1..]).for_each(|word| count(&word.form, 1.0));
    }
    // A few uses in the treebank would tell the tagger which words it trained on, and nothing about case.
    let fewest = if forms.is_empty() { 3.0 } else { 1.0 };
    let entry = |(word, share): (&str, f32)| {
        let case = match cases.get(word) {
            Some(&[small, initial, capitals]) if small + initial + capitals >= fewest => {
                match capitals > 5.0 * (small + initial) {
                    true => MOSTLY_CAPITALS,
                    false => 1 + (15.0 * initial / (small + initial)).round() as u8,
                }
            }
            _ => 0,
        };
        (stable_hash(word), [((share.log10() + 9.0) * ZIPF_SCALE).round() as u8, case])
    };
    Table::<2>::build("", rows(frequencies).map(entry).collect())
}

/// Vectors in word2vec's text form, centred, scaled to unit length and rounded to bytes.
pub(super) fn vectors(text: &str) -> Vec<u8> {
    let unit = |vector: [f32; VECTOR_DIMENSIONS]| {
        let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
        vector.map(|value| value / length)
    };
    let parse = |line| {
        let (word, values) = str::split_once(line, ' ')?;
        let values: Vec<f32> = values.split(' ').filter_map(|value| value.parse().ok()).collect();
        Some((stable_hash(word), unit(values.try_into().ok()?)))
    };
    let vectors: Vec<_> = text.lines().filter_map(parse).collect();
    let mean: [f32; VECTOR_DIMENSIONS] = std::array::from_fn(|at| {
        vectors.iter().map(|(_, vector)| vector[at]).sum::<f32>() / vectors.len() as f32
    });
    let stored = |vector: &[f32; VECTOR_DIMENSIONS]| {
        unit(std::array::from_fn(|at| vector[at] - mean[at]))
            .map(|value| (value * VECTOR_SCALE).round() as i8 as u8)
    };
    Table::build("", vectors.iter().map(|(key, vector)| (*key, stored(vector))).collect())
}

/// Each line has a letter, a tab, and the letter that it is a variant of.
pub(super) fn letters(list: &str) -> Vec<u8> {
    let entry = |line: &str| match line.chars().collect::<Vec<_>>()[..] {
        [variant, '\t', letter] => Some((mix(variant.into()), u32::from(letter).to_le_bytes())),
        _ => None,
    };
    Table::build("", list.lines().filter_map(entry).collect())
}
