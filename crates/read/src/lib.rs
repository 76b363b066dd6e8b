//! Turns files into documents.
//!
//! [`files`] finds the files, [`parts`] divides them into units of parallel work, and [`Part::read`]
//! streams the [`Document`]s of one unit. [`read_pairs`] streams its segment pairs instead.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//! use termhood_read::{Options, files, parts};
//!
//! for part in parts(&files(&["manuals".into()])?, 4 << 20)? {
//!     let skipped = part.read(&Options::default(), &mut |document| {
//!         println!("{}: {} bytes", document.id, document.text.len());
//!         ControlFlow::Continue(())
//!     })?;
//!     skipped.iter().for_each(|warning| eprintln!("{warning}"));
//! }
//! # Ok::<(), termhood_read::Error>(())
//! ```

mod bytes;
mod content;
mod document;
mod entity;
mod error;
mod files;
mod formats;
mod language;
pub mod limits;
mod mail;
mod mark;
mod options;
mod output;
mod pairs;
mod part;
mod pattern;
pub mod plumbing;
mod prose;
mod segments;
mod source;
mod table;
mod walk;
mod xml;

pub use bytes::sniff::is_document_name;
pub use document::{Document, TaggedToken};
pub use error::{Error, Warning};
pub use files::files;
pub use mark::{Mark, MarkKind};
pub use options::Options;
pub use pairs::{Unpaired, read_pairs};
pub use part::{Part, parts};
pub use segments::pairing::Pair;
