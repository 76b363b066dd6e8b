//! Writes term bases and tables for people, scripts, spreadsheets and translation tools.
//!
//! A [`TermBase`] can be written in every [`Format`], and a [`Table`] in those that have rows and columns.
//! The same input always gives the same bytes.
//!
//! ```
//! use termhood_termbase::{Entry, Format, TermBase};
//!
//! let mut entry = Entry::new("fly ash");
//! (entry.score, entry.frequency, entry.documents) = (0.75, 12, 3);
//! entry.variants.push("fly-ash".into());
//!
//! let mut tsv = Vec::new();
//! TermBase::new("en", vec![entry]).write(Format::Tsv, &mut tsv)?;
//! assert_eq!(tsv, b"term\tscore\tfrequency\tdocuments\tvariants\nfly ash\t0.75\t12\t3\tfly-ash\n");
//! # Ok::<(), termhood_termbase::Error>(())
//! ```

mod cell;
mod error;
mod format;
pub mod list;
mod model;
mod rows;
mod save;
mod table;
mod term_base;
mod text;
mod writers;

pub use cell::Cell;
pub use error::Error;
pub use format::Format;
pub use model::concept::{Concept, Figures, Kind, Passage, Standing};
pub use model::id::{CategoryId, ConceptId};
pub use model::term::{Gender, Origin, PartOfSpeech, Role, Status, Term};
pub use model::terminology::{Category, Layout, Terminology};
pub use save::save_atomically;
pub use table::Table;
pub use term_base::{Entry, Quote, TermBase};
