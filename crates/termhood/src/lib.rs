//! Finds the terms in documents and sorts them into concept categories.
//!
//! 1. A [`Corpus`] reads documents into annotated shards.
//! 2. An [`Extractor`] finds candidates and gives a [`Ranking`].
//! 3. A [`Classifier`] sorts the ranked terms into the categories of a few seeds.
//! 4. A [`Listing`] turns either result into a term base to write.
//!
//! A [`Job`] sets these up as the command does, with a project's settings where the corpus is a project's.
//!
//! ```
//! use termhood::{Corpus, Extractor};
//!
//! let corpus = Corpus::builder().texts(["The steam turbine is old. We repaired the steam turbines."])?;
//! let ranking = Extractor::new().extract(&corpus)?;
//! assert_eq!(ranking.find("Steam Turbine").map(|term| term.frequency()), Some(2));
//! # Ok::<(), termhood::Error>(())
//! ```

mod bilingual;
mod check;
mod entries;
mod job;
pub mod lm;
mod overwrite;
pub mod project;
#[doc(hidden)]
pub mod tables;

pub use bilingual::{Aligned, Bilingual, Input};
pub use check::Check;
pub use entries::Entries;
pub use job::Job;
#[doc(hidden)]
pub use overwrite::check_replaceable;
pub use termhood_engine::categories::{Classification, Classified, Classifier, Method, SeedQuality, suggest};
pub use termhood_engine::changes::{Change, Trend};
pub use termhood_engine::concordance::Occurrence;
pub use termhood_engine::evaluate::Evaluation;
pub use termhood_engine::glossary::{Glossary, Length};
pub use termhood_engine::listing::Listing;
pub use termhood_engine::ranking::{Extractor, HeldOut, Learner, Measure, Model, Ranking, Settings, Term};
pub use termhood_engine::vectors::{Direction, Knn, Metric};
pub use termhood_engine::{Error, Gender, Observer, Result};
pub use termhood_project::{Corpus, CorpusBuilder};
pub use termhood_study as study;
pub use termhood_termbase as export;

/// Turns files into documents and term lists.
pub mod read {
    #[doc(hidden)]
    pub use termhood_read::is_document_name;
    pub use termhood_read::{Document, Error, Options, Part, TaggedToken, Warning, files, limits, parts};
    pub use termhood_termbase::list::{ListKind, Listed, ListedConcept, Row, read_base, read_list};
}

/// Runs the shard steps on other processes, through files on shared storage.
///
/// Scheduling, transport and retries are the [`Cluster`](cluster::Cluster)'s business. Every step writes its
/// result atomically and may be run again.
pub mod cluster {
    pub use termhood_engine::corpus::Cluster;
    pub use termhood_engine::worker::run_step;
}
