//! Pairs of terms that may name one concept, for a person to confirm. Nothing here merges them.
//!
//! A pair is proposed if a sentence says so ("also called"), if it has the same words in another order, or if one
//! word stands for another of much the same meaning. Most such words are siblings or opposites, but those tend to
//! share sentences ("debit or credit"), and synonyms do not.

mod difference;
mod meetings;
mod proposals;

pub(crate) use meetings::Meetings;
pub use proposals::{Synonyms, propose};
