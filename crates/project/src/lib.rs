//! Lasting work: a folder of settings, processed documents and decisions.
//!
//! This crate is a part of `termhood`, which exports it as `termhood::project`.

mod adding;
mod adviser;
mod catalogue;
mod corpus;
mod counts;
mod database;
mod documents;
mod editing;
mod exchange;
mod id;
mod journal;
mod learner;
mod learning;
mod ledger;
mod operations;
mod outline;
mod pairing;
mod paths;
mod project;
mod queue;
#[doc(hidden)]
pub mod review;
mod settings;
mod sources;
mod state;
mod translations;
mod uploads;
mod views;

pub use adding::{Added, Reading};
pub use corpus::{Corpus, CorpusBuilder};
pub use exchange::{Decided, Label, Selection};
pub use journal::Decision;
pub use project::{Project, Status};
