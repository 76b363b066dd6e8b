//! The published measures of termhood. The formulas take plain numbers, which `sources` feeds them.

mod contrast;
mod measure;
mod nested;
mod sources;
mod spread;

pub use measure::Measure;
pub(super) use sources::Sources;
