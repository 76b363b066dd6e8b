//! A language: its rules and its trained models.

use std::borrow::Cow;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashSet;

use crate::code::{english_name, primary_code, primary_subtag};
use crate::dictionary::Dictionary;
use crate::error::Error;
use crate::form::lower;
use crate::gender::Gender;
use crate::hash::{mix, stable_hash};
use crate::lemmatiser::Lemmatiser;
use crate::lexicon::{Lexicon, Usage, VECTOR_DIMENSIONS, VECTOR_SCALE};
use crate::packs::{self, Files, PACKS};
use crate::rules::Rules;
use crate::segmenter::Segmenter;
use crate::table::{Filter, Table};
use crate::tag::Tag;

const FALLBACK_RULES: &str = r#"patterns = ["(NOUN|PROPN|ADJ)* (NOUN|PROPN) ADJ* (ADP (NOUN|PROPN|ADJ)+)?"]"#;

/// Everything that termhood knows about one language.
pub struct Language {
    code: String,
    pub(crate) rules: Rules,
    pub(crate) lexicon: Lexicon,
    /// English words, by which loans are known. Empty in a language without a dictionary to overrule.
    pub(crate) english: Lexicon,
    pub(crate) lemmatiser: Lemmatiser,
    pub(crate) dictionary: Dictionary,
    pub(crate) segmenter: Segmenter,
    /// The letters that are written for others, such as traditional Chinese ones for simplified.
    letters: Table<4>,
    tagger: Table<{ Tag::COUNT }>,
    tagger_filter: OnceLock<Filter>,
    /// By fold: the number of the list of commonplace words that has it.
    pub(crate) commonplaces: OnceLock<foldhash::HashMap<String, u8>>,
    pub(crate) spellings: AhoCorasick,
    pub(crate) abbreviations: HashSet<String>,
    stop_words: HashSet<String>,
    vectors: Table<VECTOR_DIMENSIONS>,
    reference: &'static [u8],
}

impl Language {
    /// The language with this code (`en`, `en-GB`, `fra`) or English name.
    ///
    /// A language without a pack gets the shared tokeniser and nothing else: see [`Self::has_pack`].
    pub fn new(code: &str) -> Result<Self, Error> {
        let tag = code.trim().replace('_', "-");
        let (subtag, primary) = (primary_subtag(&tag), primary_code(&tag));
        if let Some((code, crates)) = PACKS.iter().find(|(code, _)| Some(*code) == primary) {
            return Self::from_files(&format!("{code}{}", &tag[subtag.len()..]), &crates.concat());
        }
        let is_code = (2..=3).contains(&subtag.len());
        if !is_code || !tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(Error::Code(tag));
        }
        let mut language = Self::from_files(&tag, &[("rules.toml", FALLBACK_RULES.as_bytes())])?;
        language.rules.name = english_name(&tag).map_or(tag, String::from);
        Ok(language)
    }

    /// The language that these files of a pack describe. A model that is not among them is empty.
    pub fn from_files(code: &str, files: Files) -> Result<Self, Error> {
        let file = |name| files.iter().find(|file| file.0 == name).map_or(&[][..], |file| file.1);
        let damaged =
            |name| Error::file(format!("{code}/{name}"), "not a model of this version; train the pack again");
        let rules: Rules =
            toml::from_slice(file("rules.toml")).map_err(|e| Error::file(format!("{code}/rules.toml"), e))?;
        let english = packs::file("en", "lexicon.bin").filter(|_| !file("dictionary.bin").is_empty());
        Ok(Self {
            english: Lexicon(english.and_then(Table::new).unwrap_or_default()),
            code: code.to_string(),
            lexicon: Lexicon(Table::new(file("lexicon.bin")).ok_or_else(|| damaged("lexicon.bin"))?),
            lemmatiser: Lemmatiser::new(Table::new(file("lemmas.bin")).ok_or_else(|| damaged("lemmas.bin"))?),
            dictionary: Dictionary::new(file("dictionary.bin")).ok_or_else(|| damaged("dictionary.bin"))?,
            segmenter: Segmenter::new(file("segmenter.bin")),
            letters: Table::new(file("letters.bin")).ok_or_else(|| damaged("letters.bin"))?,
            tagger: Table::new(file("tagger.bin")).ok_or_else(|| damaged("tagger.bin"))?,
            vectors: Table::new(file("vectors.bin")).ok_or_else(|| damaged("vectors.bin"))?,
            reference: file("reference.bin"),
            tagger_filter: OnceLock::new(),
            commonplaces: OnceLock::new(),
            spellings: AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostLongest)
                .build(rules.spellings.iter().map(|(from, _)| from))
                .map_err(|e| Error::file(format!("{code}/rules.toml"), e))?,
            abbreviations: rules.abbreviations.iter().cloned().collect(),
            stop_words: rules.stop_words.iter().cloned().collect(),
            rules,
        })
    }

    /// The tagger's weights for a feature.
    #[inline]
    pub(crate) fn weights(&self, feature: u64) -> Option<&'static [u8; Tag::COUNT]> {
        let filter = self.tagger_filter.get_or_init(|| self.tagger.filter());
        if filter.may_hold(feature) { self.tagger.get(feature) } else { None }
    }

    /// The codes of the languages that have a pack.
    pub fn codes() -> impl Iterator<Item = &'static str> {
        PACKS.iter().map(|(code, _)| *code)
    }

    /// The code, as `xml:lang` takes it.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The written rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether there is a tagger. Without one, every word is tagged as a noun.
    pub fn has_pack(&self) -> bool {
        !self.tagger.is_empty()
    }

    /// Whether a lower-case word is one of the language's stop words.
    pub fn is_stop_word(&self, word: &str) -> bool {
        self.stop_words.contains(&*self.with_plain_letters(word))
    }

    /// How general text uses a lower-case word.
    pub fn usage(&self, word: &str) -> Usage {
        self.lexicon.usage(&self.with_plain_letters(word))
    }

    /// The gender that a lower-case word shows the next one to have, if it is such an article.
    pub fn article_gender(&self, word: &str) -> Option<Gender> {
        let (_, initial) = self.rules.articles.iter().find(|(article, _)| article == word)?;
        Gender::from_initial(initial)
    }

    /// Whether words are found with a dictionary, since the language puts no spaces between them.
    pub fn is_segmented(&self) -> bool {
        !self.segmenter.is_empty()
    }

    /// A word as the models know it: in lower case, and with one letter for all its variants.
    pub fn plain(&self, form: &str) -> String {
        let word = lower(form);
        if let Cow::Owned(plain) = self.with_plain_letters(&word) { plain } else { word }
    }

    pub(crate) fn plain_letter(&self, letter: char) -> char {
        let stored = self.letters.get(mix(letter.into()));
        stored.and_then(|&bytes| char::from_u32(u32::from_le_bytes(bytes))).unwrap_or(letter)
    }

    fn with_plain_letters<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.letters.is_empty() || word.chars().all(|letter| self.plain_letter(letter) == letter) {
            return Cow::Borrowed(word);
        }
        word.chars().map(|letter| self.plain_letter(letter)).collect()
    }

    /// Whether there are general word vectors.
    pub fn has_vectors(&self) -> bool {
        !self.vectors.is_empty()
    }

    /// The general vector of a lower-case word, of about unit length.
    pub fn vector(&self, word: &str) -> Option<[f32; VECTOR_DIMENSIONS]> {
        let stored = self.vectors.get(stable_hash(word))?;
        Some(stored.map(|value| f32::from(value as i8) / VECTOR_SCALE))
    }

    /// The general n-gram model over lemmas, in `termhood-lm`'s binary form.
    pub fn reference_model(&self) -> Option<&'static [u8]> {
        Some(self.reference).filter(|bytes| !bytes.is_empty())
    }
}
