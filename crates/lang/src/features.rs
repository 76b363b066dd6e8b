//! What the tagger sees of a word. Each feature is a hash, under which the model keeps a weight for each tag.

use crate::dictionary::Reading;
use crate::form::is_unspaced;
use crate::hash::{mix, stable_hash};
use crate::language::Language;

/// A word is evidence for its own tag and for those of two neighbours on each side.
pub const PLACES: usize = 5;
/// The place of the word itself.
pub const OWN: usize = 2;
/// How many of the commonest inflections are tried on a word to see what kind of paradigm it has.
const PROBED_EDITS: usize = 10;

fn feature(kind: u64, text: &str) -> u64 {
    mix(stable_hash(text).wrapping_add(kind))
}

/// The feature that weighs each tag after the tag with this number.
pub fn transition_feature(previous: usize) -> u64 {
    mix(1000 + previous as u64)
}

/// The features that join a word with the one before it and the one after it.
pub fn pair_features(before: u64, word: u64, after: u64) -> [u64; 2] {
    [mix(before.rotate_left(21) ^ word), mix(after.rotate_left(43) ^ word)]
}

/// Letters become `x` or `X` and digits `9`, with runs shortened to two.
fn shape(form: &str) -> String {
    let mut shape = Vec::new();
    for c in form.chars() {
        let class = match c {
            'ぁ'..='ゟ' => 'ぁ',
            'ァ'..='ヿ' => 'ァ',
            _ if is_unspaced(c) => '字',
            _ if c.is_lowercase() => 'x',
            _ if c.is_uppercase() => 'X',
            _ if c.is_numeric() => '9',
            _ => c,
        };
        if shape.len() < 8 && !shape.ends_with(&[class, class]) {
            shape.push(class);
        }
    }
    shape.into_iter().collect()
}

/// Calls `emit` with each feature of a form: the place of the token that it informs (`OWN + 1` is the next
/// one), its hash, and whether it names the very word. Returns the hash of the word.
pub fn word_features(language: &Language, form: &str, mut emit: impl FnMut(usize, u64, bool)) -> u64 {
    let word = language.plain(form);
    let shape = shape(form);
    let ending =
        |length: usize| &word[word.char_indices().rev().take(length).last().map_or(0, |(at, _)| at)..];
    let last_part = word.rsplit('-').find(|part| !part.is_empty()).unwrap_or(&word);
    let usage = language.usage(last_part);
    let case = u64::from(form.starts_with(char::is_uppercase));
    let general_case = usage.capitalised.map_or(0, |share| 1 + (share * 4.0).round() as u64);

    for place in 0..PLACES {
        emit(place, feature(place as u64, last_part), true);
    }
    for place in OWN - 1..=OWN + 1 {
        let kind = 100 * place as u64;
        emit(place, feature(kind + 10, &shape), false);
        emit(place, feature(kind + 11, ending(2)), false);
        emit(place, feature(kind + 12, ending(3)), false);
        emit(place, mix(kind + 2000 + 2 * general_case + case), false);
    }
    let mut own = |hash| emit(OWN, hash, false);
    for length in [1, 4, 5] {
        own(feature(20 + length as u64, ending(length)));
    }
    for (at, c) in word.char_indices().take(4) {
        own(feature(30, &word[..at + c.len_utf8()]));
    }
    own(feature(32 + case, ending(2)));
    own(mix(3000 + 4 * (usage.zipf as u64) + 2 * u64::from(last_part.len() < word.len()) + case));
    own(mix(3100 + word.len().min(14) as u64));
    if word.starts_with(is_unspaced) {
        segmenter_features(language, &word, &mut emit);
    } else if last_part.len() > 2 && last_part.chars().all(char::is_alphabetic) {
        dictionary_features(language, last_part, case, &mut emit);
        paradigm_features(language, last_part, usage.zipf, &mut |hash| {
            emit(OWN, hash, false);
            emit(OWN - 1, mix(hash), false);
        });
        // An unknown compound behaves like its head.
        emit(OWN, feature(34, language.compound_head(last_part)), false);
    }
    emit(OWN, feature(31, form), true);
    stable_hash(&word)
}

/// What the dictionary says that a word can be, which carries over to the words that no treebank has.
fn dictionary_features(language: &Language, word: &str, case: u64, emit: &mut impl FnMut(usize, u64, bool)) {
    if language.dictionary.is_empty() {
        return;
    }
    let analysis = language.analyse(word);
    let kinds = analysis.readings.iter().fold(0, |kinds, reading| kinds | 1 << reading.kind as u64);
    let likeliest = analysis.readings.first().map_or(7, |reading| reading.kind as u64);
    let class = kinds << 2 | u64::from(analysis.listed) << 1 | case;
    let cells = analysis.readings.cells(|_: Reading| true);
    for place in 0..PLACES {
        let kind = (place as u64 + 1) << 48;
        emit(place, mix(kind | class), false);
        if place.abs_diff(OWN) <= 1 {
            emit(place, mix(kind | 1 << 40 | u64::from(cells.0) << 8 | kinds), false);
        }
    }
    emit(OWN, mix(1 << 56 | class << 3 | likeliest), false);
    // How much of a word's use its lemma as a noun, adjective or verb could account for.
    for reading in analysis.readings.iter().filter(|_| analysis.listed) {
        let lead = language.lexicon.zipf(&reading.lemma(word)) - language.lexicon.zipf(word);
        emit(
            OWN,
            mix(2 << 56 | (reading.kind as u64) << 8 | (1.5 * lead + 4.0).clamp(0.0, 7.0) as u64),
            false,
        );
    }
}

/// The same for the segmenter's dictionary. A treebank's word may be several of its words.
fn segmenter_features(language: &Language, word: &str, emit: &mut impl FnMut(usize, u64, bool)) {
    let classes =
        language.segmenter.start().map(|mut segmenting| segmenting.classes(word)).unwrap_or_default();
    let (Some(&[first, _]), Some(&[likeliest, possible])) = (classes.first(), classes.last()) else { return };
    let (pieces, letters) = (classes.len().min(3) as u64, word.chars().count().min(3) as u64);
    for place in 0..PLACES {
        emit(place, mix(likeliest.wrapping_add(place as u64)), false);
        emit(place, mix(possible.wrapping_add(10 + 4 * place as u64 + letters)), false);
    }
    emit(OWN, mix(mix(first).wrapping_add(likeliest).wrapping_add(pieces)), false);
    let last_letter = &word[word.floor_char_boundary(word.len() - 1)..];
    emit(OWN - 1, feature(40, last_letter), false);
    emit(OWN + 1, feature(41, last_letter), false);
}

/// Which of a word's possible lemmas and inflections exist in general text, and how common they are.
fn paradigm_features(language: &Language, word: &str, zipf: f32, emit: &mut dyn FnMut(u64)) {
    let mut related = String::new();
    for (number, &(remove, add)) in language.lemmatiser.edits.iter().skip(1).take(PROBED_EDITS).enumerate() {
        for (direction, (from, to)) in [(remove, add), (add, remove)].into_iter().enumerate() {
            let Some(stem) = word.strip_suffix(from) else { continue };
            related.clear();
            related.extend([stem, to]);
            let other = language.lexicon.zipf(&related);
            if other > 0.0 {
                let difference = ((other - zipf) * 1.2 + 3.0).clamp(0.0, 5.0) as usize;
                emit(mix((4000 + 16 * number + 8 * direction + difference) as u64));
            }
        }
    }
}
