//! A candidate as named numbers that mean the same in any domain.
//!
//! A stored ranker lists the names that it reads. So a feature may be added freely, but one that a release has
//! used must keep its name and its meaning.

mod describe;
mod meanings;
mod own_vectors;
mod phrase;
mod relatives;
mod row;
mod subject;
mod words;

pub(super) use describe::Features;
pub(super) use relatives::Relatives;
pub(super) use row::{Group, Name, Row};
