//! From what a person asks for to what the journal records.

mod command;
mod conflicts;
mod editor;
mod naming;
mod planner;
mod released;
pub mod text;
mod undo;
mod wording;

pub use command::{CategoryRef, Command, ConceptRef, Request};
pub use conflicts::Changes;
pub use editor::{Editor, Outcome};
pub use naming::{Named, Namer};
pub use planner::check_categories;
pub use released::Change;
pub use wording::{describe, standing};
