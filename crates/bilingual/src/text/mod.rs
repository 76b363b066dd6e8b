//! One language's half of a bitext, cut into the units that are aligned.
//!
//! A unit is a word, a part of a compound, or one character of a script without spaces. So a term finds
//! its translation inside *Dateisystem* or 文件系统 as it does inside *file system*.

mod compounds;
mod cutter;
mod pieces;
mod resemblance;
mod segments;
mod side;
mod spelling;
mod tokens;
mod vocabulary;

pub(crate) use pieces::{Joint, is_unspaced};
pub(crate) use segments::Segments;
pub(crate) use side::{Side, Unit};
pub(crate) use vocabulary::{Class, StemId, WordId};
