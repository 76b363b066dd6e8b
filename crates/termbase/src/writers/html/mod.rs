//! Pages that need no other file and no network.

pub(crate) mod glossary;
mod page;
pub(crate) mod report;
mod wording;
