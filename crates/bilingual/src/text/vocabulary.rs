//! The distinct words of one side, and the stems under which their translations are counted.

use foldhash::HashMap;
use termhood_lang::{Language, lower};

use super::pieces::is_unspaced;
use super::resemblance::Profile;

/// Enough to tell most words apart, and few enough to join their derivations in any suffixing language.
const STEM_LETTERS: usize = 6;

/// A folded word or part of a compound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WordId(pub u32);

/// The words that begin alike, such as *install*, *installed* and *installation*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StemId(pub u32);

impl WordId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl StemId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a word can contribute to a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Content,
    /// An article, a preposition or the like.
    Function,
    Punctuation,
}

pub(crate) struct Word {
    pub stem: StemId,
    pub class: Class,
    pub profile: Profile,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    words: Vec<Word>,
    ids: HashMap<Box<str>, WordId>,
    stems: HashMap<Box<str>, StemId>,
}

/// Without a pack nothing folds a word's endings. Most of them are vowels in most languages.
fn key<'a>(word: &'a str, language: &Language) -> &'a str {
    if language.has_pack() || word.starts_with(is_unspaced) {
        return word.strip_suffix('ー').unwrap_or(word);
    }
    let is_vowel = |c: char| any_ascii::any_ascii_char(c).ends_with(['a', 'e', 'i', 'o', 'u', 'y']);
    Some(word.trim_end_matches(is_vowel)).filter(|rest| rest.chars().count() >= 4).unwrap_or(word)
}

fn stem(word: &str) -> &str {
    let cut = word.char_indices().nth(STEM_LETTERS).filter(|_| word.chars().all(char::is_alphabetic));
    cut.map_or(word, |(end, _)| &word[..end])
}

fn class(word: &str, language: &Language) -> Class {
    let is_hiragana = |c: char| matches!(c, '\u{3041}'..='\u{309f}');
    if !word.contains(char::is_alphanumeric) {
        Class::Punctuation
    } else if word.starts_with(is_hiragana) || (language.is_stop_word(word) && !word.starts_with(is_unspaced))
    {
        Class::Function
    } else {
        Class::Content
    }
}

impl Vocabulary {
    pub fn add(&mut self, word: &str, language: &Language) -> WordId {
        if let Some(id) = self.id(word, language) {
            return id;
        }
        let (id, key) = (WordId(self.words.len() as u32), key(word, language));
        let next_stem = StemId(self.stems.len() as u32);
        let stem = *self.stems.entry(stem(&lower(key)).into()).or_insert(next_stem);
        self.words.push(Word { stem, class: class(word, language), profile: Profile::new(word, language) });
        self.ids.insert(key.into(), id);
        id
    }

    pub fn id(&self, word: &str, language: &Language) -> Option<WordId> {
        self.ids.get(key(word, language)).copied()
    }

    #[inline]
    pub fn word(&self, id: WordId) -> &Word {
        &self.words[id.index()]
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn stems(&self) -> usize {
        self.stems.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn derived_words_share_a_stem_but_numbers_do_not() {
        let (english, mut vocabulary) = (Language::new("en").unwrap(), Vocabulary::default());
        let ids =
            ["installed", "installation", "12345678", "12345679"].map(|word| vocabulary.add(word, &english));
        let stems = ids.map(|id| vocabulary.word(id).stem);
        assert!(ids[0] != ids[1] && stems[0] == stems[1] && stems[2] != stems[3]);
    }

    #[test]
    fn without_a_pack_final_vowels_do_not_tell_words_apart() {
        let (czech, mut vocabulary) = (Language::new("cs").unwrap(), Vocabulary::default());
        assert_eq!(vocabulary.add("tiskárna", &czech), vocabulary.add("tiskárnou", &czech));
    }
}
