//! Compiles a segmenter's dictionary from MeCab's plain files.

use vibrato::SystemDictionaryBuilder;
use vibrato::errors::VibratoError;

/// The endings of the four files' names, in the order that [`build`] takes their texts.
pub(super) const FILES: [&str; 4] = ["lex.csv", "matrix.def", "char.def", "unk.def"];

pub(super) fn build(texts: [&str; 4]) -> Result<Vec<u8>, VibratoError> {
    let [words, connections, characters, unknown_words] = texts.map(str::as_bytes);
    let mut bytes = Vec::new();
    SystemDictionaryBuilder::from_readers(words, connections, characters, unknown_words)?
        .write(&mut bytes)?;
    Ok(bytes)
}
