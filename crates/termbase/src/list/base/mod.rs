//! Term bases that are arranged by concept: TBX, MultiTerm XML and SKOS.

pub(super) mod choice;
mod found;
pub(super) mod skos;
pub(super) mod xml;
