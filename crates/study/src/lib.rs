//! The two papers' experiments, on any documents with a gold list.
//!
//! [`termhood`] runs Foo's and [`ClassificationStudy`] Zadeh's. Each gives a [`Report`].

mod classification;
mod foo;
mod gold;
mod plot;
mod report;

pub use classification::ClassificationStudy;
pub use foo::termhood;
pub use gold::Gold;
pub use report::Report;
