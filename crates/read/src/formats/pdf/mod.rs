//! PDF: pages become drawing instructions, glyphs, lines, and at last paragraphs.
//!
//! hayro reads the file's objects and fonts. Only the instructions that place text are carried out, so
//! pictures and drawings cost nothing.

mod columns;
mod file;
mod fonts;
mod furniture;
mod glyphs;
mod interpreter;
mod line;
mod paragraphs;
mod streams;

pub(super) use file::read;
