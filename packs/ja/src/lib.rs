//! The rules and models of Japanese, which `termhood-lang` reads.

/// The name and the bytes of each file.
pub static FILES: &[(&str, &[u8])] = &[
    ("lemmas.bin", include_bytes!("../lemmas.bin")),
    ("lexicon.bin", include_bytes!("../lexicon.bin")),
    ("rules.toml", include_bytes!("../rules.toml")),
    ("segmenter.bin", include_bytes!("../segmenter.bin")),
    ("tagger.bin", include_bytes!("../tagger.bin")),
];
