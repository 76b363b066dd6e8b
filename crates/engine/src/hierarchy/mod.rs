//! Each term's broader term among those of a list.
//!
//! The evidence, strongest first:
//!
//! 1. The term holds the other as its head: *savings account* and *Sparkonto*.
//! 2. A sentence says so: "assets such as cash".
//! 3. Its head means the same as the other: *family physician* under *doctor*.

mod heads;
mod phrase;
mod tree;

pub use tree::Hierarchy;
