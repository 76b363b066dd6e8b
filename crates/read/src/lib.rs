//! Turns files into documents.
//!
//! [`files`] finds the files, [`parts`] divides them into units of parallel work, and [`Part::read`]
//! streams the [`Document`]s of one unit.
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

mod contain;
mod decode;
mod delimited;
mod document;
mod error;
mod files;
mod formats;
mod language;
pub mod limits;
mod mark;
mod options;
mod part;
pub mod plumbing;
mod prose;
mod reader;
mod record;
mod sniff;
mod source;
mod unpack;
mod workbook;
mod xml;

pub use document::{Document, TaggedToken};
pub use error::{Error, Warning};
pub use files::files;
pub use mark::{Mark, MarkKind};
pub use options::Options;
pub use part::{Part, parts};
