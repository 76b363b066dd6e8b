//! Lasting work: a folder of settings, processed documents and decisions.
//!
//! ```no_run
//! use termhood::export::Format;
//! use termhood::project::{Decision, Label, Project, Reading, Selection};
//!
//! let project = Project::open_or_create("turbines")?;
//! project.add(["manuals"], &Reading::default())?;
//! project.decide(&[Label::new("steam turbine", Decision::Accept).category("machine")])?;
//! project.export(Selection::Accepted, Format::Tbx2)?.save(Format::Tbx2, "terms.tbx".as_ref())?;
//! # Ok::<(), termhood::Error>(())
//! ```
//!
//! [`Corpus::read`](crate::Corpus::read) takes a project's folder in place of its documents.

#[doc(hidden)]
pub use termhood_project::review;
pub use termhood_project::{Added, Decided, Decision, Label, Project, Reading, Selection, Status};
