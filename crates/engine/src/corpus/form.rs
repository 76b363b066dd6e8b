//! A distinct written form in a shard, with all that later steps ask about it.

use compact_str::CompactString;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use termhood_lang::{Commonplace, Gender, Language, is_superscript_digit, is_unspaced, lower, stable_hash};

use super::key::Key;

/// A word or mark as it is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Form {
    /// As it is shown.
    pub text: CompactString,
    /// Of its fold.
    pub key: Key,
    /// The stable hash of its lower case.
    #[serde(with = "postcard::fixint::le")]
    pub lower: u64,
    /// The gender that it shows the next word to have, if it is such an article.
    pub article: Option<Gender>,
    flags: u16,
}

/// A fact about a [`Form`].
#[derive(Clone, Copy)]
pub enum Is {
    /// It has a letter, and is no web or e-mail address.
    Word,
    /// It begins with a digit, and has no letter.
    Number,
    /// It neither begins nor ends a term.
    Stop,
    /// It attaches a complement, as *of* does.
    Linker,
    /// It begins with a capital.
    Capitalised,
    /// It stands in a passage that is all in capitals.
    Shouted,
    /// Its fold is shorter than it is.
    Inflected,
    /// It ends as a participle does.
    Participle,
    /// It is a noun about the text itself, or one that says next to nothing.
    Vague,
    /// It is a noun that any manual has.
    General,
    /// It is an adjective that makes no new concept, such as *existing*.
    Passing,
    /// It opens a bracket or a quotation.
    Opening,
    /// It closes one.
    Closing,
    /// Its hyphen stands for the end of a later word, as in *Ein- und Ausgabe*.
    Half,
    /// It may be a noun in a case that lets it follow another inside a term.
    Oblique,
    /// Its script puts no spaces between words.
    Unspaced,
}

impl Form {
    /// Folds and describes a token. `shouted` says that its passage is all in capitals.
    pub fn new(language: &Language, text: &str, shouted: bool) -> Form {
        let (word, fold) = (lower(text), language.fold(text, shouted));
        let rules = language.rules();
        let address =
            text.contains("://") || text.starts_with("www.") || (text.contains('@') && text.contains('.'));
        let letters = text.contains(char::is_alphabetic);
        let commonplace = language.commonplace(&fold);
        let facts = [
            (Is::Vague, commonplace == Some(Commonplace::Vague)),
            (Is::General, commonplace == Some(Commonplace::General)),
            (Is::Passing, commonplace == Some(Commonplace::Passing)),
            (Is::Word, letters && !address),
            (Is::Number, !letters && text.starts_with(|c: char| c.is_numeric() && !is_superscript_digit(c))),
            (Is::Stop, language.is_stop_word(&fold)),
            (Is::Linker, rules.linkers.contains(&word)),
            (Is::Capitalised, text.starts_with(char::is_uppercase)),
            (Is::Shouted, shouted),
            (Is::Inflected, fold.len() < word.len()),
            (Is::Participle, rules.participle_endings.iter().any(|ending| word.ends_with(ending.as_str()))),
            (Is::Opening, matches!(text, "(" | "[" | "“" | "«" | "‘" | "„" | "「" | "『" | "【" | "《")),
            (Is::Closing, matches!(text, ")" | "]" | "”" | "»" | "」" | "』" | "】" | "》")),
            (Is::Half, letters && text.ends_with('-') && (rules.closed_compounds || word == text)),
            (Is::Oblique, letters && language.may_be_oblique(text)),
            (Is::Unspaced, text.starts_with(is_unspaced)),
        ];
        let flags = facts.iter().map(|&(fact, holds)| u16::from(holds) << fact as u16).sum();
        Form {
            text: text.into(),
            key: Key::of_fold(&fold),
            lower: stable_hash(&word),
            article: language.article_gender(&word),
            flags,
        }
    }

    /// Whether a fact holds.
    #[inline]
    pub fn is(&self, fact: Is) -> bool {
        self.flags & (1 << fact as u16) != 0
    }
}

/// The forms of earlier shards in one language, since copying a form is several times quicker than folding it.
#[derive(Default)]
pub struct KnownForms {
    places: HashMap<u64, u32>,
    forms: Vec<Form>,
}

impl KnownForms {
    /// The common forms come early, so little is gained by keeping more.
    const MOST: usize = 100_000;

    /// The form of each hash, text and shoutedness.
    pub fn of(&mut self, language: &Language, met: &[(u64, CompactString, bool)]) -> Vec<Form> {
        // In a loop of their own, many look-ups wait for memory at once.
        let places: Vec<Option<u32>> = met.iter().map(|(hash, ..)| self.places.get(hash).copied()).collect();
        let form = |((hash, text, shouted), place): (&(u64, CompactString, bool), Option<u32>)| {
            if let Some(place) = place {
                return self.forms[place as usize].clone();
            }
            let form = Form::new(language, text, *shouted);
            if self.forms.len() < Self::MOST {
                self.places.insert(*hash, self.forms.len() as u32);
                self.forms.push(form.clone());
            }
            form
        };
        met.iter().zip(places).map(form).collect()
    }
}
