//! Sentences, tokens, tags, folds and dictionary forms.
//!
//! What is particular to a language lives in its pack, a data crate under `packs/`; the code here is shared.
//!
//! ```
//! let english = termhood_lang::Language::new("en")?;
//! assert_eq!(english.forms("The NF-κB sites."), ["The", "NF-κB", "sites", "."]);
//! assert_eq!(english.fold("sites", false), "site");
//! # Ok::<(), termhood_lang::Error>(())
//! ```

mod code;
mod commonplace;
mod detect;
mod dictionary;
mod error;
mod features;
mod fold;
mod form;
mod gender;
mod hash;
mod headword;
mod language;
mod lemmatiser;
mod lexicon;
mod loans;
mod morphology;
mod packs;
mod rules;
mod segmenter;
mod sentences;
mod table;
mod tag;
mod tagger;
mod token;
mod tokeniser;
mod unspaced;

pub use code::primary_code;
pub use commonplace::Commonplace;
pub use detect::detect;
pub use error::Error;
pub use form::{MAX_TOKEN_BYTES, is_superscript_digit, is_unspaced, lower};
pub use gender::Gender;
pub use hash::{mix, stable_hash};
pub use headword::{Evidence, Headword, NoEvidence, WordUse};
pub use language::Language;
pub use lexicon::{Usage, VECTOR_DIMENSIONS};
pub use rules::{HeadSide, Rules};
pub use tag::Tag;
pub use tagger::Tagging;
pub use token::Token;

/// The layouts and features of the models, which their trainer must share with their reader.
pub mod models {
    pub use crate::dictionary::ENDING_MARK;
    pub use crate::features::{OWN, PLACES, pair_features, transition_feature, word_features};
    pub use crate::form::normalise;
    pub use crate::lemmatiser::{KEEP, ending_key, endings, word_key};
    pub use crate::lexicon::{MOSTLY_CAPITALS, VECTOR_SCALE, ZIPF_SCALE};
    pub use crate::packs::Files;
    pub use crate::table::Table;
    pub use crate::tagger::{LANES, Scores, Transitions, viterbi};
}
