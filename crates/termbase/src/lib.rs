//! The concept model, and the files that hold it: TBX, SKOS, workbooks, lists and a page for the client.
//!
//! A [`Terminology`] can be written in every [`Format`], and a [`Table`] in those that have rows and columns.
//! The same input always gives the same bytes.
//!
//! ```
//! use termhood_termbase::{Concept, Format, Term, Terminology};
//!
//! let mut concept = Concept::new("en", "fly ash");
//! concept.terms.push(Term::new("de", "Flugasche"));
//!
//! let mut pairs = Vec::new();
//! Terminology::new("en", vec![concept]).write(Format::Pairs, &mut pairs)?;
//! assert_eq!(pairs, b"fly ash\tFlugasche\n");
//! # Ok::<(), termhood_termbase::Error>(())
//! ```

mod cell;
mod columns;
mod entry;
mod error;
mod findings;
mod format;
mod format_choice;
mod identifiers;
pub mod list;
mod model;
mod output;
mod remarks;
mod rows;
mod save;
mod table;
mod text;
mod writers;

pub use cell::Cell;
pub use entry::{Entry, Quote, TermBase};
pub use error::Error;
pub use findings::{Excerpt, Finding, FindingKind, Report};
pub use format::Format;
pub use model::concept::{Concept, Figures, Kind, Passage, Standing};
pub use model::id::{CategoryId, ConceptId};
pub use model::term::{Gender, Origin, PartOfSpeech, Role, Status, Term};
pub use model::terminology::{Category, Layout, Terminology};
pub use rows::Value;
pub use save::save_atomically;
pub use table::Table;
