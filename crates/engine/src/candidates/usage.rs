//! How a term is used: counts that add up across shards.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use termhood_lang::Tag;

use super::presentation::{Presentation, Scene};
use crate::corpus::{Is, Passage, Shard};

/// What stands just outside an occurrence.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Neighbour { Edge, Noun, Adjective, Verb, Auxiliary, Determiner, Linker, Preposition, Number, Conjunction, Opening, Closing, Other }

pub(crate) const NEIGHBOURS: usize = Neighbour::Other as usize + 1;
/// Nouns, proper nouns, adjectives, verbs, adverbs and the rest, as the first tags are numbered.
pub(crate) const WORD_CLASSES: usize = 6;
/// The unit of [`Usage::entropy_sum`], which is an integer so that the order of adding cannot matter.
pub(crate) const ENTROPY_UNIT: f64 = 65536.0;

pub(crate) fn word_class(tag: Tag) -> usize {
    (tag as usize).min(WORD_CLASSES - 1)
}

impl Neighbour {
    pub fn of(shard: &Shard, token: usize) -> Neighbour {
        let form = shard.form(token);
        match shard.tags[token] {
            _ if form.is(Is::Opening) => Neighbour::Opening,
            _ if form.is(Is::Closing) => Neighbour::Closing,
            Tag::Noun | Tag::Propn => Neighbour::Noun,
            Tag::Adj => Neighbour::Adjective,
            Tag::Verb => Neighbour::Verb,
            Tag::Aux => Neighbour::Auxiliary,
            Tag::Det => Neighbour::Determiner,
            Tag::Adp if form.is(Is::Linker) => Neighbour::Linker,
            Tag::Adp | Tag::Part => Neighbour::Preposition,
            Tag::Num => Neighbour::Number,
            Tag::Cconj => Neighbour::Conjunction,
            Tag::Punct if form.text == "," => Neighbour::Conjunction,
            Tag::Punct => Neighbour::Edge,
            _ => Neighbour::Other,
        }
    }
}

/// The counts of a term's occurrences.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usage {
    /// All its occurrences, inside longer terms too.
    pub frequency: u32,
    /// The documents that have any.
    pub documents: u32,
    /// The sum over documents of f ln f, where f is its frequency there.
    pub entropy_sum: u64,
    /// Occurrences that would show a capital as the writer's choice.
    pub cased: u32,
    /// Those of them whose last word has one.
    pub capitalised: u32,
    /// Occurrences whose last word is inflected.
    pub inflected: u32,
    /// Occurrences that no noun or adjective extends.
    pub maximal: u32,
    /// Occurrences that are a whole heading, item or cell.
    pub alone: u32,
    /// Occurrences beside a capitalised word, as parts of a longer name are.
    pub in_name: u32,
    /// Occurrences in lines without a verb, such as tables and reference lists.
    pub verbless: u32,
    /// Occurrences by the kind of token before them.
    pub before: [u32; NEIGHBOURS],
    /// And after them.
    pub after: [u32; NEIGHBOURS],
    /// Occurrences by the class of their first word.
    pub first_class: [u32; WORD_CLASSES],
    /// And of their last.
    pub last_class: [u32; WORD_CLASSES],
    /// A bit for each hash of a word seen before and after it: a sketch of how varied its neighbours are.
    pub variety: [u32; 2],
    /// In what sort of text it stands, and with what marks.
    pub presentation: Presentation,
}

/// What the occurrences in one sentence share.
pub(super) struct Surroundings {
    pub sentence: Range<usize>,
    neighbours: Vec<Neighbour>,
    scene: Scene,
}

impl Surroundings {
    pub fn new() -> Self {
        Self { sentence: 0..0, neighbours: Vec::new(), scene: Scene::default() }
    }

    pub fn enter(&mut self, shard: &Shard, sentence: Range<usize>, passage: Passage) {
        self.neighbours.clear();
        if !shard.tags.is_empty() {
            self.neighbours.push(Neighbour::Edge);
            self.neighbours.extend(sentence.clone().map(|token| Neighbour::of(shard, token)));
            self.neighbours.push(Neighbour::Edge);
        }
        let has_verb =
            self.neighbours.iter().any(|&kind| kind == Neighbour::Verb || kind == Neighbour::Auxiliary);
        self.scene = Scene::new(shard, &sentence, passage, has_verb);
        self.sentence = sentence;
    }
}

impl Usage {
    #[inline]
    pub(super) fn observe(&mut self, shard: &Shard, around: &Surroundings, tokens: Range<usize>) {
        let (sentence, first, last) = (&around.sentence, tokens.start, tokens.end - 1);
        self.frequency += 1;
        self.alone += u32::from(tokens == *sentence);
        if around.neighbours.is_empty() {
            return;
        }
        if shard.shows_case(last, sentence) {
            self.cased += 1;
            self.capitalised += u32::from(shard.form(last).is(Is::Capitalised));
        }
        self.inflected += u32::from(shard.form(last).is(Is::Inflected));
        let (before, after) =
            (around.neighbours[first - sentence.start], around.neighbours[last - sentence.start + 2]);
        self.before[before as usize] += 1;
        self.after[after as usize] += 1;
        self.maximal +=
            u32::from(!matches!(before, Neighbour::Noun | Neighbour::Adjective) && after != Neighbour::Noun);
        self.verbless += u32::from(!around.scene.has_verb);
        self.presentation.observe(shard, &around.scene, sentence, &tokens);
        self.first_class[word_class(shard.tags[first])] += 1;
        self.last_class[word_class(shard.tags[last])] += 1;
        let mut in_name = false;
        for (side, token) in [first.wrapping_sub(1), last + 1].into_iter().enumerate() {
            let form = sentence.contains(&token).then(|| shard.form(token));
            self.variety[side] |= 1 << form.map_or(0, |form| form.lower % u64::from(u32::BITS));
            in_name |= form.is_some_and(|form| form.is(Is::Capitalised) && !form.is(Is::Stop));
        }
        self.in_name += u32::from(in_name);
    }

    pub(super) fn add(&mut self, other: &Usage) {
        fn add_all(sums: &mut [u32], others: &[u32]) {
            sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
        }
        self.frequency += other.frequency;
        self.documents += other.documents;
        self.entropy_sum += other.entropy_sum;
        self.cased += other.cased;
        self.capitalised += other.capitalised;
        self.inflected += other.inflected;
        self.maximal += other.maximal;
        self.alone += other.alone;
        self.in_name += other.in_name;
        self.verbless += other.verbless;
        self.presentation.add(&other.presentation);
        add_all(&mut self.before, &other.before);
        add_all(&mut self.after, &other.after);
        add_all(&mut self.first_class, &other.first_class);
        add_all(&mut self.last_class, &other.last_class);
        self.variety = [self.variety[0] | other.variety[0], self.variety[1] | other.variety[1]];
    }
}
