//! A language's words and phrases for defining, as hashes that compare quickly with a shard's forms.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use termhood_lang::{Language, lower, stable_hash};

use crate::corpus::Form;

/// Words, in any letter case.
#[derive(Serialize, Deserialize)]
pub(super) struct Words(HashSet<u64>);

impl Words {
    fn new(words: &[String]) -> Self {
        Self(words.iter().map(|word| stable_hash(word)).collect())
    }

    pub fn has(&self, form: &Form) -> bool {
        self.0.contains(&form.lower)
    }
}

/// Phrases, longest first, each as the hashes of its lower-case words.
pub(super) type Phrases = Vec<Vec<u64>>;

/// The lists of [`termhood_lang::Rules`] that have the same names.
#[derive(Serialize, Deserialize)]
pub(super) struct Wording {
    pub defining: Phrases,
    pub naming: Phrases,
    pub naming_nouns: Words,
    pub copulas: Words,
    pub indefinite: Words,
    pub definite: Words,
    pub pointing: Words,
    pub judging: Words,
    pub cross_references: Words,
    pub head_is_first: bool,
    /// Whether its script has capitals to begin a sentence with.
    pub has_capitals: bool,
}

impl Wording {
    pub fn new(language: &Language) -> Self {
        let rules = language.rules();
        let phrases = |phrases: &[String]| {
            let hashed = |phrase: &String| {
                language.forms(phrase).iter().map(|form| stable_hash(&lower(form))).collect()
            };
            let mut phrases: Phrases = phrases.iter().map(hashed).collect();
            phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
            phrases
        };
        Self {
            defining: phrases(&rules.defining_phrases),
            naming: phrases(&rules.naming_phrases),
            naming_nouns: Words::new(&rules.naming_nouns),
            copulas: Words::new(&rules.copulas),
            indefinite: Words::new(&rules.indefinite_articles),
            definite: Words::new(&rules.definite_articles),
            pointing: Words::new(&rules.pointing_words),
            judging: Words::new(&rules.judging_words),
            cross_references: Words::new(&rules.cross_references),
            head_is_first: rules.head == termhood_lang::HeadSide::First,
            has_capitals: rules.stop_words.iter().take(1).all(|word| word.to_uppercase() != *word),
        }
    }

    pub fn is_article(&self, form: &Form) -> bool {
        self.indefinite.has(form) || self.definite.has(form)
    }
}
