//! General English word vectors, which `termhood-lang` reads.

/// The name and the bytes of each file.
pub static FILES: &[(&str, &[u8])] = &[("vectors.bin", include_bytes!("../vectors.bin"))];
