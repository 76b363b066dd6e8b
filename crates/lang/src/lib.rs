//! Sentences, tokens, tags and lemmas.
//!
//! What is particular to a language lives in its folder under `languages/`; the code here is shared.
//!
//! ```
//! let english = termhood_lang::Language::new("en")?;
//! assert_eq!(english.forms("The NF-κB sites."), ["The", "NF-κB", "sites", "."]);
//! assert_eq!(english.fold("sites", false), "site");
//! # Ok::<(), termhood_lang::Error>(())
//! ```

mod detect;
mod fold;
mod form;
mod language;
mod lemmatiser;
mod lexicon;
mod rules;
mod sentences;
mod table;
mod tag;
mod tagger;
mod tokeniser;
pub mod train;

pub use detect::detect;
pub use form::{MAX_TOKEN_BYTES, lower};
pub use language::Language;
pub use lexicon::{Usage, VECTOR_DIMENSIONS};
pub use rules::{HeadSide, Rules};
pub use tag::Tag;
pub use tagger::Tagging;
pub use tokeniser::Token;

/// A hash of text that is the same on every machine and in every release.
#[inline]
pub fn stable_hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

/// Spreads the bits of a number (the SplitMix64 finaliser).
#[inline]
pub fn mix(number: u64) -> u64 {
    let number = (number ^ (number >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ (number >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ (number >> 31)
}

/// Why a language could not be loaded or trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text given is no language code.
    #[error("`{0}` is not a language code: give one such as en, fr, nl, de, es or sv")]
    Code(String),
    /// A file of a pack or treebank is missing or wrong.
    #[error("{file}: {reason}")]
    File {
        /// The file at fault.
        file: String,
        /// What is wrong with it.
        reason: String,
    },
}

impl Error {
    fn file(file: impl AsRef<std::path::Path>, reason: impl ToString) -> Self {
        Self::File { file: file.as_ref().display().to_string(), reason: reason.to_string() }
    }
}
