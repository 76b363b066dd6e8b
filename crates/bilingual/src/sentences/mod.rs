//! Sentence alignment: which sentences of a document and its translation say the same.
//!
//! Documents are paired by name or content (`matching`). Rare words that both versions share give a chain of
//! `anchors`, and so a narrow `band` of places where the alignment may run. Each possible bead in the band is
//! scored by its words and lengths (`scoring`), and the best `path` is taken. The words of the sure beads are
//! then aligned, and the search runs again with what they taught (`rounds`; after Moore, 2002).

mod alignment;
mod anchors;
mod band;
mod collection;
mod matching;
mod names;
mod path;
mod rounds;
mod scoring;
mod shape;
mod splitting;

pub use alignment::{Alignment, Bead, Passage};
pub use collection::Sentences;
