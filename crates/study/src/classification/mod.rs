//! Zadeh's study: how the window, the metric, k and the size of the corpus affect k-NN classification.

mod contexts;
mod future;
mod grid;
mod page;
mod study;
mod tagger;
mod task;

pub use study::ClassificationStudy;
