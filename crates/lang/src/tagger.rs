//! A linear tagger with hashed features, decoded by Viterbi.
//!
//! All features but two depend on a single word, so their weights are summed once for each distinct
//! form. A token then costs five vector additions, two look-ups and the Viterbi step.

use std::ops::{Add, Sub};

use multiversion::multiversion;

use crate::features::{OWN, PLACES, pair_features, transition_feature, word_features};
use crate::language::Language;
use crate::tag::Tag;

/// Tag scores, padded to a whole number of SIMD registers.
pub type Scores<T> = [T; LANES];
/// The length of [`Scores`].
pub const LANES: usize = 24;

/// The weights of each tag after each other, and after the start of the sentence.
pub struct Transitions<T> {
    by_previous: [Scores<T>; Tag::COUNT + 1],
    by_next: [Scores<T>; Tag::COUNT],
}

impl<T: Copy> Transitions<T> {
    /// From the weights that follow each tag's number, and [`Tag::COUNT`] for the start.
    pub fn new(row: impl Fn(usize) -> Scores<T>) -> Self {
        let by_previous: [Scores<T>; Tag::COUNT + 1] = std::array::from_fn(row);
        let column =
            |next: usize| std::array::from_fn(|previous| by_previous[previous.min(Tag::COUNT)][next]);
        Self { by_next: std::array::from_fn(column), by_previous }
    }
}

/// The best tag sequence. `lattice` holds each token's own scores, and is used up.
#[inline(always)]
pub fn viterbi<T>(lattice: &mut [Scores<T>], transitions: &Transitions<T>, tags: &mut [Tag])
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
