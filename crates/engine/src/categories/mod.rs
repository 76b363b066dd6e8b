//! Concept categories from a few seeds.

mod classification;
mod classifier;
mod combined;
mod cooccurrence;
mod evidence;
mod groups;
mod kernel;
mod meaning;
mod names;
mod seeds;
mod spelling;
mod suggest;
mod verdict;

pub use classification::{Classification, Classified, SeedQuality};
pub use classifier::{Classifier, Method, term_vectors};
pub(crate) use cooccurrence::Cooccurrence;
pub use groups::{Group, groups};
pub use seeds::NONE;
pub use suggest::suggest;
