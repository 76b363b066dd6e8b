//! The words of the whole corpus, numbered in an order that the sharding cannot affect.

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_lang::{HeadSide, Language, stable_hash};

use super::tally::FormUsage;
use super::usage::WORD_CLASSES;
use crate::corpus::{Form, Is};

/// A written form, by its place in [`Vocabulary::forms`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FormId(pub u32);

/// A folded word, by its place in [`Vocabulary::words`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WordId(pub u32);

/// The forms that fold together.
#[derive(Clone)]
pub(crate) struct Word {
    pub commonest: FormId,
    pub count: u64,
    /// Its occurrences whose case is the writer's choice, and those of them that are capitalised.
    pub cased: u64,
    pub capitalised: u64,
    pub classes: [u64; WORD_CLASSES],
}

#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    /// Commonest first, then the forms that only a user's list has.
    pub forms: Vec<(Form, WordId)>,
    pub words: Vec<Word>,
    /// By the hash of a form's text.
    by_text: HashMap<u64, FormId>,
    /// By the hash of a word's parts.
    pub by_key: HashMap<u64, WordId>,
}

impl Vocabulary {
    pub(super) fn new(mut usages: Vec<FormUsage>) -> Self {
        let shouted = |usage: &FormUsage| usage.form.is(Is::Shouted);
        usages.par_sort_unstable_by(|a, b| {
            b.count.cmp(&a.count).then_with(|| (&a.form.text, shouted(a)).cmp(&(&b.form.text, shouted(b))))
        });
        let mut vocabulary = Self::default();
        vocabulary.by_text.reserve(usages.len());
        vocabulary.by_key.reserve(usages.len());
        vocabulary.forms.reserve(usages.len());
        vocabulary.words.reserve(usages.len());
        for usage in usages {
            let capitalised = usage.form.is(Is::Capitalised);
            let id = vocabulary.push(usage.form);
            let word = vocabulary.word_id(id);
            let word = &mut vocabulary.words[word.0 as usize];
            word.count += u64::from(usage.count);
            word.cased += u64::from(usage.cased);
            word.capitalised += if capitalised { u64::from(usage.cased) } else { 0 };
            word.classes = std::array::from_fn(|class| word.classes[class] + u64::from(usage.classes[class]));
        }
        vocabulary
    }

    fn push(&mut self, form: Form) -> FormId {
        let id = FormId(self.forms.len() as u32);
        let word = *self.by_key.entry(form.key.parts.value).or_insert_with(|| {
            self.words.push(Word {
                commonest: id,
                count: 0,
                cased: 0,
                capitalised: 0,
                classes: [0; WORD_CLASSES],
            });
            WordId(self.words.len() as u32 - 1)
        });
        self.by_text.entry(stable_hash(&form.text)).or_insert(id);
        self.forms.push((form, word));
        id
    }

    pub fn find(&self, text: &str) -> Option<FormId> {
        self.by_text.get(&stable_hash(text)).copied()
    }

    pub fn intern(&mut self, language: &Language, text: &str) -> FormId {
        self.find(text).unwrap_or_else(|| self.push(Form::new(language, text, false)))
    }

    #[inline]
    pub fn form(&self, id: FormId) -> &Form {
        &self.forms[id.0 as usize].0
    }

    #[inline]
    pub fn word_id(&self, id: FormId) -> WordId {
        self.forms[id.0 as usize].1
    }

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
                let [nouns, names, adjectives] = [0, 1, 2];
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
