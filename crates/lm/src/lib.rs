//! N-gram language models with interpolated modified Kneser-Ney smoothing.
//!
//! A [`Trainer`] collects sentences and gives an [`Estimate`], which is written as an ARPA file or packed
//! into a [`Model`]. A model is queried in its binary form, so loading one parses nothing.
//!
//! ```
//! use termhood_lm::{Scoring, Trainer};
//!
//! let mut trainer = Trainer::new(3)?;
//! trainer.add_tokenised("the kiln is hot\nthe kiln is old\n");
//! let model = trainer.finish()?.into_model();
//!
//! let score = |words: [&str; 2]| model.score(&words.map(|word| model.word(word)), Scoring::new());
//! assert!(score(["the", "kiln"]).log10 > score(["kiln", "the"]).log10);
//! assert_eq!(score(["the", "mill"]).unknown, 1);
//! # Ok::<(), termhood_lm::Error>(())
//! ```

mod arpa_reader;
mod arpa_writer;
mod binary;
mod column;
mod counts;
mod error;
mod kneser_ney;
mod model;
mod score;
mod trainer;
mod trie;
mod vocabulary;

pub use error::Error;
pub use model::Model;
pub use score::{Score, Scoring};
pub use trainer::{Estimate, Trainer};
pub use trie::MAX_ORDER;
pub use vocabulary::{Unit, WordId};
