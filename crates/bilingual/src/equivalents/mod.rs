//! From word links to the equivalents of a term.
//!
//! Each occurrence of the term proposes spans of its pair's translation (`spans`). The occurrences then
//! vote (`election`), and the winners are put in their dictionary form (`citation`, `entries`).

mod bitext;
mod citation;
mod confidence;
mod election;
mod entries;
mod index;
mod occurrences;
mod phrases;
mod shape;
mod spans;
mod translations;
mod verbatim;

pub use bitext::{Bitext, Pairs};
pub use translations::{Equivalent, Place, Translations};
