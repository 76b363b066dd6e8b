//! Vectors of terms and words: Zadeh's random indexing, and the numerics that categories share.

mod arithmetic;
pub(crate) mod contexts;
mod general;
mod indexing;
mod knn;
mod projection;
mod similarity;
mod subjects;
mod svd;

pub use arithmetic::{add_scaled, dot, normalise};
pub(crate) use contexts::{ContextTable, Contexts, Slot};
pub use general::general_vector;
pub(crate) use indexing::{Gate, Indexing};
pub use knn::{Direction, Knn, nearest};
pub use projection::{Context, Projection};
pub use similarity::{Metric, References};
pub(crate) use subjects::{Background, SubjectId, Subjects};
pub(crate) use svd::{Dense, Sparse};
