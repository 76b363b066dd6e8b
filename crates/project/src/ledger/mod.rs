//! What the journal comes to: its edits replayed on today's candidates.
//!
//! The journal names written forms beside its ids, so it outlives any tagger. Here each form is resolved to
//! a *unit*: a candidate, or a form that is none. An *entry* is a unit with those merged into it, and is one
//! concept.

mod categories;
mod grouping;
mod index;
mod note;
mod state;

pub use categories::Categories;
pub use grouping::Unit;
pub use index::FormIndex;
pub use note::{Aspect, Note};
pub use state::Ledger;
