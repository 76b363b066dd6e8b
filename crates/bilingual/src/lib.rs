//! Sentence alignment, word alignment and the equivalents of terms, all learned from the user's own texts.
//!
//! An [`Alignment`] turns documents and their translations into sentence pairs. A [`Bitext`] learns from such
//! pairs which words translate which, and then gives the [`Translations`] of any term.
//!
//! ```
//! use termhood_bilingual::{Bitext, Pairs};
//! use termhood_lang::Language;
//!
//! let mut pairs = Pairs::default();
//! pairs.push("Check the brake fluid.", "Prüfen Sie die Bremsflüssigkeit.");
//! pairs.push("The brake fluid is old.", "Die Bremsflüssigkeit ist alt.");
//! pairs.push("Check the chain.", "Prüfen Sie die Kette.");
//! let bitext = Bitext::learn(pairs, Language::new("en")?, Language::new("de")?);
//! assert_eq!(bitext.translations("brake fluid").best().unwrap().text, "Bremsflüssigkeit");
//! # Ok::<(), termhood_lang::Error>(())
//! ```

mod equivalents;
mod memory;
mod sentences;
mod text;
mod words;

pub use equivalents::{Bitext, Equivalent, Pairs, Place, Translations};
pub use memory::{Input, Memory, Origins, Reader, TMX_TOOL, Translator, write_tmx};
pub use sentences::{Alignment, Bead, Passage, Sentences};
