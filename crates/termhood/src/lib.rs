//! Finds the terms in documents and sorts them into concept categories.
//!
//! 1. A [`Corpus`] reads documents into annotated shards.
//! 2. An [`Extractor`] finds candidates and gives a [`Ranking`].
//! 3. A [`Classifier`] sorts the ranked terms into the categories of a few seeds.
//! 4. A [`Listing`] turns either result into a term base to write.
//!
//! ```
//! use termhood::{Corpus, Extractor};
//!
//! let corpus = Corpus::builder().texts(["The steam turbine is old. We repaired the steam turbines."])?;
//! let ranking = Extractor::new().extract(&corpus)?;
//! assert_eq!(ranking.find("Steam Turbine").map(|term| term.frequency()), Some(2));
//! # Ok::<(), termhood::Error>(())
//! ```

mod candidates;
mod categories;
pub mod cluster;
mod concordance;
mod corpus;
mod error;
mod evaluate;
mod language_models;
mod listing;
mod observer;
mod overwrite;
pub mod project;
mod quotes;
mod stored;
pub mod study;
mod termhood;
mod vectors;

pub use categories::{Classification, Classified, Classifier, Method, SeedQuality, suggest};
pub use concordance::Occurrence;
pub use corpus::{Corpus, CorpusBuilder};
pub use error::{Error, Result};
pub use evaluate::Evaluation;
pub use listing::Listing;
pub use observer::Observer;
#[doc(hidden)]
pub use overwrite::check_replaceable;
pub use termhood::{Extractor, HeldOut, Learner, Measure, Model, Ranking, Term};
pub use termhood_termbase as export;
pub use vectors::{Direction, Knn, Metric};

/// Turns files into documents and term lists.
pub mod read {
    pub use termhood_read::{Document, Error, Options, Part, TaggedToken, Warning, files, limits, parts};
    pub use termhood_termbase::list::{ListKind, Row, read_list};
}

/// N-gram language models. [`Corpus::language_model`] trains one on documents.
pub mod lm {
    pub use termhood_lm::*;

    pub use crate::language_models::{finish, open_or_train, score_lines};
}
