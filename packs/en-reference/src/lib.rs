//! A general English n-gram model, which `termhood-lang` reads.

/// The name and the bytes of each file.
pub static FILES: &[(&str, &[u8])] = &[("reference.bin", include_bytes!("../reference.bin"))];
