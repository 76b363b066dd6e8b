use std::io;
use std::path::PathBuf;

use crate::trie::MAX_ORDER;

/// Why a model could not be trained or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The order is out of range.
    #[error("the order must be from 1 to {MAX_ORDER}, not {0}")]
    Order(usize),
    /// There are more pruning thresholds than orders, or they decrease.
    #[error(
        "give at most one pruning threshold for each of the {0} orders, none lower than the one before it, \
         as in 0,1"
    )]
    Pruning(usize),
    /// The training text has no words.
    #[error("there are no words to train a language model on")]
    Empty,
    /// The training text is past the limit.
    #[error("the text has more than 4 billion tokens or 4 GB of distinct words; train on a part of it")]
    TooLarge,
    /// The content is in neither format.
    #[error(
        "this is neither an ARPA file nor a termhood language model; unpack it if it is compressed, and use \
         the ARPA form of another toolkit's binary model"
    )]
    NotAModel,
    /// An ARPA file is malformed.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Arpa {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// A binary model is cut short or altered.
    #[error("the language model is damaged or cut short; copy it or train it again")]
    Damaged,
    /// A binary model comes from a later release.
    #[error("the language model has format version {0}, which this release cannot read; upgrade termhood")]
    Version(u64),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One of the other errors, met in a file.
    #[error("{}: {error}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        error: Box<Error>,
    },
}
