//! From documents to ranked, classified and quoted terms.
//!
//! Each module uses only those above it here:
//!
//! 1. [`corpus`] reads documents into annotated shards, and runs passes over them.
//! 2. [`candidates`] finds the phrases that may be terms, and counts them.
//! 3. [`vectors`] describes terms by their contexts, and [`language_models`] by n-grams.
//! 4. [`ranking`] says which candidates are terms.
//! 5. [`categories`] sorts them into the categories of some seeds. [`hierarchy`] and [`synonyms`] relate them.
//! 6. [`quotes`] finds their definitions and examples.
//! 7. [`listing`] turns a ranking into a table, and [`glossary`] into a draft term base.
//!
//! This crate is a part of `termhood`, whose exports are the stable interface.

pub mod candidates;
pub mod categories;
pub mod changes;
pub mod check;
pub mod concordance;
pub mod corpus;
mod counting;
pub mod error;
pub mod evaluate;
pub mod glossary;
pub mod hierarchy;
pub mod language_models;
pub mod listing;
pub mod observer;
pub mod places;
pub mod quotes;
pub mod ranking;
mod statements;
pub mod stored;
pub mod synonyms;
pub mod text;
pub mod vectors;
pub mod worker;

pub use error::{Error, Result};
pub use observer::Observer;
pub use termhood_lang::Gender;
