//! The packs that this build has. Each is a Cargo feature, and is read only when its language is used.

/// The name and the bytes of each file of a pack.
pub type Files<'a> = &'a [(&'static str, &'static [u8])];

/// Each language's code and data crates. A crate holds at most 10 MB, so English has three.
pub(crate) static PACKS: &[(&str, &[Files])] = &[
    #[cfg(feature = "de")]
    ("de", &[termhood_pack_de::FILES]),
    #[cfg(feature = "en")]
    ("en", &[termhood_pack_en::FILES, termhood_pack_en_vectors::FILES, termhood_pack_en_reference::FILES]),
    #[cfg(feature = "es")]
    ("es", &[termhood_pack_es::FILES]),
    #[cfg(feature = "fr")]
    ("fr", &[termhood_pack_fr::FILES]),
    #[cfg(feature = "it")]
    ("it", &[termhood_pack_it::FILES]),
    #[cfg(feature = "ja")]
    ("ja", &[termhood_pack_ja::FILES]),
    #[cfg(feature = "nl")]
    ("nl", &[termhood_pack_nl::FILES]),
    #[cfg(feature = "pt")]
    ("pt", &[termhood_pack_pt::FILES]),
    #[cfg(feature = "ru")]
    ("ru", &[termhood_pack_ru::FILES]),
    #[cfg(feature = "sv")]
    ("sv", &[termhood_pack_sv::FILES]),
    #[cfg(feature = "zh")]
    ("zh", &[termhood_pack_zh::FILES]),
];

/// A file of a language's pack, if this build has it.
pub(crate) fn file(code: &str, name: &str) -> Option<&'static [u8]> {
    let (_, crates) = PACKS.iter().find(|pack| pack.0 == code)?;
    crates.iter().copied().flatten().find(|file| file.0 == name).map(|file| file.1)
}
