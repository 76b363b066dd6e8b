//! From a file's bytes to its characters: compression, zip packages, encodings, and telling formats apart.

pub(crate) mod budget;
pub(crate) mod contain;
pub(crate) mod decode;
pub(crate) mod package;
pub(crate) mod sniff;
pub(crate) mod unpack;
