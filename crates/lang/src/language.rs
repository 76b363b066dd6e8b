//! A language: its rules and its trained models.

use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashSet;

use crate::lemmatiser::Lemmatiser;
use crate::lexicon::{Lexicon, Usage, VECTOR_DIMENSIONS};
use crate::table::{Filter, Table};
use crate::{Error, Rules, Tag, lower, stable_hash};

/// The files of one language folder. A model that the language lacks is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pack {
    pub code: &'static str,
    pub rules: &'static [u8],
    pub lexicon: &'static [u8],
    pub lemmas: &'static [u8],
    pub tagger: &'static [u8],
    pub vectors: &'static [u8],
    pub reference: &'static [u8],
}

pub(crate) static PACKS: &[Pack] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

const FALLBACK_RULES: &str = r#"patterns = ["(NOUN|PROPN|ADJ)* (NOUN|PROPN) ADJ* (ADP (NOUN|PROPN|ADJ)+)?"]"#;

/// Everything that termhood knows about one language.
pub struct Language {
    code: String,
    pub(crate) rules: Rules,
    pub(crate) lexicon: Lexicon,
    pub(crate) lemmatiser: Lemmatiser,
    tagger: Table<{ Tag::COUNT }>,
    tagger_filter: OnceLock<Filter>,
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
        let code = code.trim().replace('_', "-");
        let primary = code.split('-').next().unwrap_or_default().to_lowercase();
        if let Some(pack) = PACKS.iter().find(|pack| pack.code == primary) {
            return Self::from_pack(&format!("{primary}{}", &code[primary.len()..]), *pack);
        }
        for pack in PACKS {
            let language = Self::from_pack(pack.code, *pack)?;
            if language.rules.iso_639_3 == primary || language.rules.name.eq_ignore_ascii_case(&primary) {
                return Ok(language);
            }
        }
        if !(2..=3).contains(&primary.len()) || !code.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
        {
            return Err(Error::Code(code));
        }
        let mut language =
            Self::from_pack(&code, Pack { rules: FALLBACK_RULES.as_bytes(), ..Pack::default() })?;
        language.rules.name = whatlang::Lang::from_code(&primary).map_or(code, |lang| lang.eng_name().into());
        Ok(language)
    }

    pub(crate) fn from_pack(code: &str, pack: Pack) -> Result<Self, Error> {
        let damaged =
            |file| Error::file(format!("{code}/{file}"), "not a model of this version; train the pack again");
        let rules: Rules =
            toml::from_slice(pack.rules).map_err(|e| Error::file(format!("{code}/rules.toml"), e))?;
        Ok(Self {
            code: code.to_string(),
            lexicon: Lexicon(Table::new(pack.lexicon).ok_or_else(|| damaged("lexicon.bin"))?),
            lemmatiser: Lemmatiser::new(Table::new(pack.lemmas).ok_or_else(|| damaged("lemmas.bin"))?),
            tagger: Table::new(pack.tagger).ok_or_else(|| damaged("tagger.bin"))?,
            vectors: Table::new(pack.vectors).ok_or_else(|| damaged("vectors.bin"))?,
            reference: pack.reference,
            tagger_filter: OnceLock::new(),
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
        PACKS.iter().map(|pack| pack.code)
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
        self.stop_words.contains(word)
    }

    /// How general text uses a lower-case word.
    pub fn usage(&self, word: &str) -> Usage {
        self.lexicon.usage(word)
    }

    /// The lower-case dictionary form of a word with this tag.
    pub fn lemma(&self, form: &str, tag: Tag) -> String {
        self.lemmatiser.lemma(&lower(form), tag, &self.lexicon)
    }

    /// Whether there are general word vectors.
    pub fn has_vectors(&self) -> bool {
        !self.vectors.is_empty()
    }

    /// The general vector of a lower-case word, of about unit length.
    pub fn vector(&self, word: &str) -> Option<[f32; VECTOR_DIMENSIONS]> {
        let stored = self.vectors.get(stable_hash(word))?;
        Some(stored.map(|value| f32::from(value as i8) / crate::lexicon::VECTOR_SCALE))
    }

    /// The general n-gram model over lemmas, in `termhood-lm`'s binary form.
    pub fn reference_model(&self) -> Option<&'static [u8]> {
        Some(self.reference).filter(|bytes| !bytes.is_empty())
    }
}
