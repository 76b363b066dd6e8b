//! The concept model: what every stage adds to, every writer reads and every reader gives.

pub(crate) mod concept;
pub(crate) mod id;
pub(crate) mod term;
pub(crate) mod terminology;
