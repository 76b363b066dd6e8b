//! Translation files: memories, bilingual files, message catalogues and two-column tables.
//!
//! Each format is read as a stream of units. [`side`] makes a document of one language from them, and
//! [`pairing`] makes segment pairs.

pub(crate) mod columns;
pub(crate) mod format;
mod gettext;
mod inline;
pub(crate) mod pairing;
mod qt;
pub(crate) mod side;
mod strings;
mod tmx;
pub(crate) mod unit;
mod xliff;
