//! The one error type of the library.

use std::path::{Path, PathBuf};

/// The result of anything in this library that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, worded for the person who has to put it right.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A document or list could not be read.
    #[error(transparent)]
    Read(#[from] termhood_read::Error),
    /// The language is not known.
    #[error(transparent)]
    Language(#[from] termhood_lang::Error),
    /// An n-gram model could not be trained or loaded.
    #[error(transparent)]
    LanguageModel(#[from] termhood_lm::Error),
    /// A result could not be written.
    #[error(transparent)]
    Export(#[from] termhood_termbase::Error),
    /// A file of termhood's own could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// A model or cache is cut short, altered, or from a later release.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The sources hold no text.
    #[error("no text was found in the documents: they are empty, or were all skipped")]
    EmptyCorpus,
    /// A setting is out of range, or does not go with another.
    #[error("{0}")]
    Setting(String),
    /// The seeds, labels or terms given do not allow the job.
    #[error("{0}")]
    Examples(String),
    /// A project cannot be opened or changed as asked.
    #[error("{0}")]
    Project(String),
    /// A cluster could not run a step.
    #[error("the cluster failed: {0}")]
    Cluster(String),
    /// The [`Observer`](crate::Observer) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// Names the file in an error from the system.
    #[doc(hidden)]
    pub fn file(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::File { path: path.to_path_buf(), source }
    }

    /// Says that a file of termhood's own cannot be trusted, and why.
    #[doc(hidden)]
    pub fn damaged(path: impl Into<PathBuf>, reason: impl Into<String>) -> Self {
        Self::Damaged { path: path.into(), reason: reason.into() }
    }
}

/// The first few of a list of names, for a message.
pub fn some_of<T: AsRef<str>>(names: &[T]) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| format!("`{}`", name.as_ref())).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The choice with this name, apart from case and hyphens. An error lists the first name of each.
pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(T, &[&str])]) -> Result<T> {
    let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let found = choices.iter().find(|(_, names)| names.iter().any(|known| plain(known) == plain(name)));
    found.map(|&(choice, _)| choice).ok_or_else(|| {
        let known: Vec<&str> = choices.iter().map(|(_, names)| names[0]).collect();
        Error::Setting(format!("`{name}` is not a {what}; choose from {}", known.join(", ")))
    })
}
