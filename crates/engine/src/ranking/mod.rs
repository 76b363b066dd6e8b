//! Termhood: which candidates are terms, best first.

mod assessment;
mod built_in;
mod domain;
mod extractor;
mod features;
pub mod foo;
pub mod guidelines;
mod importance;
mod measures;
mod model;
mod network;
mod ranked;
mod ranker;
mod ranker_file;
mod reference;
mod settings;
pub mod svm;
pub mod training;

pub use extractor::Extractor;
pub use measures::Measure;
pub use model::Model;
pub use network::sigmoid;
pub(crate) use ranked::best_length;
pub use ranked::{Ranking, Term};
pub use settings::Settings;
pub use training::{HeldOut, Learner};
