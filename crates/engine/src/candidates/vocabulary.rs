//! The words of the whole corpus, numbered in an order that the sharding cannot affect.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_lang::{Gender, HeadSide, Language, Tag, stable_hash};

use super::tally::FormUsage;
use super::usage::{WORD_CLASSES, word_class};
use crate::corpus::{Form, Is};

/// A written form, by its place in [`Vocabulary::forms`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FormId(pub u32);

/// A folded word, by its place in [`Vocabulary::words`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub u32);

/// The forms that fold together.
#[derive(Clone)]
pub struct Word {
    /// The most frequent of them.
    pub commonest: FormId,
    /// The occurrences of all.
    pub count: u64,
    /// Its occurrences whose case is the writer's choice.
    pub cased: u64,
    /// Those of them that are capitalised.
    pub capitalised: u64,
    /// Its occurrences as a noun, a name, an adjective, a verb, an adverb and anything else.
    pub classes: [u64; WORD_CLASSES],
    /// Its uninflected occurrences after an article of each gender.
    pub genders: [u32; Gender::ALL.len()],
}

impl Word {
    fn add(&mut self, usage: &FormUsage) {
        self.count += u64::from(usage.count);
        self.cased += u64::from(usage.cased);
        self.capitalised += if usage.form.is(Is::Capitalised) { u64::from(usage.cased) } else { 0 };
        self.classes = std::array::from_fn(|class| self.classes[class] + u64::from(usage.classes[class]));
        // A plural takes the same article in every gender.
        if !usage.form.is(Is::Inflected) {
            self.genders =
                std::array::from_fn(|gender| self.genders[gender].saturating_add(usage.genders[gender]));
        }
    }
}

/// Ties go by text. Its first bytes are copied beside the count, since they settle most comparisons.
fn commonest_first(usages: &[FormUsage]) -> Vec<&FormUsage> {
    let quick = |usage: &FormUsage| {
        let text = usage.form.text.as_bytes();
        (Reverse(usage.count), u64::from_be_bytes(std::array::from_fn(|at| *text.get(at).unwrap_or(&0))))
    };
    let mut order: Vec<_> = usages.par_iter().map(|usage| (quick(usage), usage)).collect();
    order.par_sort_unstable_by(|(first, a), (second, b)| {
        let shouted = |usage: &FormUsage| usage.form.is(Is::Shouted);
        first.cmp(second).then_with(|| (&a.form.text, shouted(a)).cmp(&(&b.form.text, shouted(b))))
    });
    order.into_iter().map(|(_, usage)| usage).collect()
}

/// Every form and word of a corpus.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// Commonest first, then the forms that only a user's list has.
    pub forms: Vec<Form>,
    /// By form.
    word_ids: Vec<WordId>,
    /// By [`WordId`].
    pub words: Vec<Word>,
    /// By the hash of a form's text.
    by_text: HashMap<u64, FormId>,
    /// By the hash of a word's parts.
    pub by_key: HashMap<u64, WordId>,
}

impl Vocabulary {
    pub(super) fn new(usages: Vec<FormUsage>) -> Self {
        let usages = commonest_first(&usages);
        // With room for the words of a user's list, so that the first of them does not move all the others.
        let room = usages.len() + usages.len() / 8;
        let forms = || {
            let mut forms = Vec::with_capacity(room);
            let mut by_text = HashMap::with_capacity_and_hasher(usages.len(), Default::default());
            for (usage, id) in usages.iter().zip(0..) {
                by_text.entry(stable_hash(&usage.form.text)).or_insert(FormId(id));
            }
            forms.extend(usages.iter().map(|usage| usage.form.clone()));
            (forms, by_text)
        };
        let words = || {
            let mut vocabulary = Self::default();
            vocabulary.by_key.reserve(usages.len());
            vocabulary.words.reserve(room);
            for usage in &usages {
                let word = vocabulary.assign_word(&usage.form);
                vocabulary.words[word.0 as usize].add(usage);
            }
            vocabulary
        };
        let ((forms, by_text), vocabulary) = rayon::join(forms, words);
        Self { forms, by_text, ..vocabulary }
    }

    /// Finds or makes the word of the next form.
    fn assign_word(&mut self, form: &Form) -> WordId {
        let commonest = FormId(self.word_ids.len() as u32);
        let word = *self.by_key.entry(form.key.parts.value).or_insert_with(|| {
            self.words.push(Word {
                commonest,
                count: 0,
                cased: 0,
                capitalised: 0,
                classes: [0; WORD_CLASSES],
                genders: Default::default(),
            });
            WordId(self.words.len() as u32 - 1)
        });
        self.word_ids.push(word);
        word
    }

    /// The form that is written exactly so.
    pub fn find(&self, text: &str) -> Option<FormId> {
        self.by_text.get(&stable_hash(text)).copied()
    }

    /// The same, but added with no occurrences if the corpus lacks it.
    pub fn intern(&mut self, language: &Language, text: &str) -> FormId {
        self.find(text).unwrap_or_else(|| {
            let (id, form) = (FormId(self.forms.len() as u32), Form::new(language, text, false));
            self.assign_word(&form);
            self.forms.push(form);
            self.by_text.insert(stable_hash(text), id);
            id
        })
    }

    /// The form with this id.
    #[inline]
    pub fn form(&self, id: FormId) -> &Form {
        &self.forms[id.0 as usize]
    }

    /// The id of the word that a form folds to.
    #[inline]
    pub fn word_id(&self, id: FormId) -> WordId {
        self.word_ids[id.0 as usize]
    }

    /// The word that a form folds to.
    #[inline]
    pub fn word(&self, id: FormId) -> &Word {
        &self.words[self.word_id(id).0 as usize]
    }

    /// The number of tokens in the corpus that are words rather than punctuation.
    pub fn running_words(&self) -> u64 {
        let counts =
            |word: &&Word| self.form(word.commonest).is(Is::Word) || self.form(word.commonest).is(Is::Number);
        self.words.iter().filter(counts).map(|word| word.count).sum()
    }

    /// The place among `forms` of the word that names the kind of thing.
    pub fn head(&self, language: &Language, forms: &[FormId]) -> usize {
        let form = |at: usize| self.form(forms[at]);
        let end = (1..forms.len())
            .find(|&at| form(at).is(Is::Linker) || form(at).is(Is::Opening))
            .unwrap_or(forms.len());
        let mut words = (0..end).filter(|&at| form(at).is(Is::Word) && form(at).text.len() > 1);
        let head = match language.rules().head {
            HeadSide::Last => words.next_back(),
            HeadSide::First => {
                let [nouns, names, adjectives] = [Tag::Noun, Tag::Propn, Tag::Adj].map(word_class);
                let nominal = |&at: &usize| {
                    let classes = self.word(forms[at]).classes;
                    classes[nouns] + classes[names] >= classes[adjectives]
                };
                words.clone().find(nominal).or_else(|| words.next())
            }
        };
        head.unwrap_or(end - 1)
    }
}
