//! The rules and models of Swedish, which `termhood-lang` reads.

/// The name and the bytes of each file.
pub static FILES: &[(&str, &[u8])] = &[
    ("dictionary.bin", include_bytes!("../dictionary.bin")),
    ("lemmas.bin", include_bytes!("../lemmas.bin")),
    ("lexicon.bin", include_bytes!("../lexicon.bin")),
    ("rules.toml", include_bytes!("../rules.toml")),
    ("tagger.bin", include_bytes!("../tagger.bin")),
];
