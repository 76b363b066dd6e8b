//! Decisions in from lists and term bases, and concepts out to them.

mod export;
mod extras;
mod glossary;
mod import;
mod label;
mod sheet;
mod sketch;
mod stamp;

pub use export::{Export, Selection};
pub use glossary::revise;
pub use import::{Conflicts, Import};
pub use label::{Decided, Label};
pub use sheet::Sheet;
pub use sketch::{Sketch, fill};
