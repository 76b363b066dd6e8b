//! Lasting work: a folder of settings, processed documents and decisions.
//!
//! This crate is a part of `termhood`, which exports it as `termhood::project`.

mod adding;
mod changes;
mod corpus;
mod database;
mod documents;
mod exchange;
mod journal;
mod learner;
mod ledger;
mod project;
#[doc(hidden)]
pub mod review;
mod settings;
mod sources;
mod views;

pub use adding::{Added, Reading};
pub use corpus::{Corpus, CorpusBuilder};
pub use exchange::{Decided, Label, Selection};
pub use journal::Decision;
pub use project::{Project, Status};
