//! A linear tagger with hashed features, decoded by Viterbi.
//!
//! All features but two depend on a single word, so their weights are summed once for each distinct
//! form. A token then costs five vector additions, two look-ups and the Viterbi step.

use std::ops::{Add, Sub};

use multiversion::multiversion;

use crate::{Language, Tag, lower, mix, stable_hash};

/// Tag scores, padded to a whole number of SIMD registers.
pub(crate) type Scores<T> = [T; LANES];
pub(crate) const LANES: usize = 24;
/// A word is evidence for its own tag and for those of two neighbours on each side.
pub(crate) const PLACES: usize = 5;
pub(crate) const OWN: usize = 2;
/// How many of the commonest inflections are tried on a word to see what kind of paradigm it has.
const PROBED_EDITS: usize = 10;

fn feature(kind: u64, text: &str) -> u64 {
    mix(stable_hash(text).wrapping_add(kind))
}

pub(crate) fn transition_feature(previous: usize) -> u64 {
    mix(1000 + previous as u64)
}

/// The features that join a word with the one before it and the one after it.
pub(crate) fn pair_features(before: u64, word: u64, after: u64) -> [u64; 2] {
    [mix(before.rotate_left(21) ^ word), mix(after.rotate_left(43) ^ word)]
}

/// Letters become `x` or `X` and digits `9`, with runs shortened to two.
fn shape(form: &str) -> String {
    let mut shape = Vec::new();
    for c in form.chars() {
        let class = match c {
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
pub(crate) fn word_features(language: &Language, form: &str, mut emit: impl FnMut(usize, u64, bool)) -> u64 {
    let word = lower(form);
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
    if last_part.len() > 2 && last_part.chars().all(char::is_alphabetic) {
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

/// The weights of each tag after each other, and after the start of the sentence.
pub(crate) struct Transitions<T> {
    by_previous: [Scores<T>; Tag::COUNT + 1],
    by_next: [Scores<T>; Tag::COUNT],
}

impl<T: Copy> Transitions<T> {
    pub fn new(row: impl Fn(usize) -> Scores<T>) -> Self {
        let by_previous: [Scores<T>; Tag::COUNT + 1] = std::array::from_fn(row);
        let column =
            |next: usize| std::array::from_fn(|previous| by_previous[previous.min(Tag::COUNT)][next]);
        Self { by_next: std::array::from_fn(column), by_previous }
    }
}

/// The best tag sequence. `lattice` holds each token's own scores, and is used up.
#[inline(always)]
pub(crate) fn viterbi<T>(lattice: &mut [Scores<T>], transitions: &Transitions<T>, tags: &mut [Tag])
where
    T: Copy + PartialOrd + Add<Output = T> + Sub<Output = T>,
{
    let larger = |a: T, b: T| if b > a { b } else { a };
    // Sixteen tags fill a register; the last is taken apart.
    let highest =
        |scores: &Scores<T>| larger(scores[..16].iter().copied().fold(scores[0], larger), scores[16]);
    let mut reached = transitions.by_previous[Tag::COUNT];
    for scores in lattice.iter_mut() {
        *scores = std::array::from_fn(|tag| scores[tag] + reached[tag]);
        // Scores are kept relative to the best, so that no sentence is long enough to overflow them.
        let top = highest(scores);
        reached = transitions.by_previous[0].map(|weight| weight + (scores[0] - top));
        for (weights, &score) in transitions.by_previous.iter().zip(&*scores).take(Tag::COUNT).skip(1) {
            reached = std::array::from_fn(|tag| larger(reached[tag], weights[tag] + (score - top)));
        }
    }
    let mut next: Option<usize> = None;
    for (scores, tag) in lattice.iter().zip(tags).rev() {
        let totals = next.map_or(*scores, |next| {
            std::array::from_fn(|from| scores[from] + transitions.by_next[next][from])
        });
        let top = highest(&totals);
        let best = (0..16)
            .fold(1 << 16, |bits, from| bits | u32::from(totals[from] == top) << from)
            .trailing_zeros();
        (*tag, next) = (Tag::ALL[best as usize], Some(best as usize));
    }
}

#[inline(always)]
fn add_weights(scores: &mut Scores<i16>, weights: Option<&[u8; Tag::COUNT]>) {
    if let Some(weights) = weights {
        (0..Tag::COUNT).for_each(|tag| scores[tag] += i16::from(weights[tag] as i8));
    }
}

struct Word {
    scores: [Scores<i16>; PLACES],
    hash: u64,
    /// The tag that the form has whatever its context.
    fixed: Option<Tag>,
}

/// A tagger that remembers the forms it has met.
pub struct Tagging<'a> {
    language: &'a Language,
    words: Vec<Word>,
    edge: Word,
    transitions: Transitions<i16>,
    lattice: Vec<Scores<i16>>,
}

impl<'a> Tagging<'a> {
    /// A tagger that has met no form yet.
    pub fn new(language: &'a Language) -> Self {
        let row = |previous| {
            let mut scores = [0; LANES];
            add_weights(&mut scores, language.weights(transition_feature(previous)));
            scores
        };
        let transitions = Transitions::new(row);
        Self { language, words: Vec::new(), edge: Self::word(language, ""), transitions, lattice: Vec::new() }
    }

    fn word(language: &Language, form: &str) -> Word {
        let mut scores = [[0; LANES]; PLACES];
        let hash = word_features(language, form, |place, feature, _| {
            add_weights(&mut scores[place], language.weights(feature));
        });
        let fixed = (!language.has_pack()).then(|| match form {
            _ if form.contains(char::is_alphabetic) => Tag::Noun,
            _ if form.contains(char::is_numeric) => Tag::Num,
            _ => Tag::Punct,
        });
        Word { scores, hash, fixed }
    }

    /// Adds a form, whose id is the number of forms added before it.
    pub fn add_form(&mut self, form: &str) {
        self.words.push(Self::word(self.language, form));
    }

    /// Tags one sentence of form ids. `tags` has the same length.
    pub fn tag(&mut self, sentence: &[u32], tags: &mut [Tag]) {
        tag_sentence(self, sentence, tags);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn tag_sentence(tagging: &mut Tagging, sentence: &[u32], tags: &mut [Tag]) {
    let Tagging { language, words, edge, transitions, lattice } = tagging;
    let word = |at: usize| sentence.get(at).map_or(&*edge, |&id| &words[id as usize]);
    lattice.clear();
    for at in 0..sentence.len() {
        let mut scores = [0; LANES];
        for place in 0..PLACES {
            let evidence = &word((at + OWN).wrapping_sub(place)).scores[place];
            (0..LANES).for_each(|tag| scores[tag] += evidence[tag]);
        }
        for feature in pair_features(word(at.wrapping_sub(1)).hash, word(at).hash, word(at + 1).hash) {
            add_weights(&mut scores, language.weights(feature));
        }
        if let Some(tag) = word(at).fixed {
            scores[tag as usize] += 1;
        }
        lattice.push(scores);
    }
    viterbi(lattice, transitions, tags);
}
