//! Why something could not be written.

use std::io;
use std::path::PathBuf;

use crate::format::Format;

/// Why something could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file's extension names no format.
    #[error("cannot tell the format of {}; end its name in one of {}", .0.display(), Format::extensions())]
    UnknownExtension(PathBuf),
    /// A name is not that of a format.
    #[error("there is no format called {:?}; choose from {}", .0, Format::names())]
    UnknownFormat(String),
    /// A plain table was to be written in a format for term bases.
    #[error("the {0} format holds terms, not a table like this; choose tsv, csv, jsonl, xlsx or parquet")]
    NotTabular(Format),
    /// The data is more, less or other than the format can hold. The text says what to do.
    #[error("{0}")]
    DoesNotFit(String),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One of the other errors, met while saving a file.
    #[error("cannot write {}: {error}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        error: Box<Error>,
    },
}

impl Error {
    /// Whether the reader of a pipe has gone, as `head` does, which is no cause for complaint.
    pub fn is_broken_pipe(&self) -> bool {
        match self {
            Self::Io(error) => error.kind() == io::ErrorKind::BrokenPipe,
            Self::File { error, .. } => error.is_broken_pipe(),
            _ => false,
        }
    }
}
