//! What can go wrong with a language.

/// Why a language could not be loaded or trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text given is no language code.
    #[error("`{0}` is not a language code: give one such as en, de, fr or zh")]
    Code(String),
    /// A file of a pack or treebank is missing or wrong.
    #[error("{file}: {reason}")]
    File {
        /// The file at fault.
        file: String,
        /// What is wrong with it.
        reason: String,
    },
}

impl Error {
    /// A fault in a file.
    pub fn file(file: impl AsRef<std::path::Path>, reason: impl ToString) -> Self {
        Self::File { file: file.as_ref().display().to_string(), reason: reason.to_string() }
    }
}
