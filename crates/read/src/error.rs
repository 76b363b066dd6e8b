//! What can go wrong, and how it is told.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::limits::DOCUMENT_BYTES;

/// A file that was skipped, wholly or in part.
#[non_exhaustive]
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Warning {
    /// The file's path as given.
    pub file: String,
    /// What is wrong, and what to do.
    pub reason: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.reason)
    }
}

/// Why reading stopped. The message names the file, the place and what to do.
#[derive(Clone, Debug)]
pub struct Error {
    file: String,
    reason: String,
    kind: Option<io::ErrorKind>,
}

impl Error {
    pub(crate) fn new(file: impl fmt::Display, fault: impl Into<Fault>) -> Self {
        let fault = fault.into();
        let kind = if let Fault::Io(error) = &fault { Some(error.kind()) } else { None };
        Self { file: file.to_string(), reason: fault.to_string(), kind }
    }

    /// The file's path as given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The kind of input error behind this one, such as a missing file, if there is one.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.reason)
    }
}

impl std::error::Error for Error {}

/// Why a reader left a file early. Its caller knows the file's name.
#[derive(Debug)]
pub enum Fault {
    /// The file cannot be used, but the others can.
    Unreadable(String),
    /// The file is sound, but past one of the limits.
    Limit(String),
    /// The system or a decompressor failed.
    Io(io::Error),
    /// A record is broken: going on would silently lose part of the corpus.
    Fatal(String),
    /// The fault of a file inside an archive, already named.
    Named(Error),
    /// The sink has seen enough.
    Stopped,
}

/// The outcome of reading, before the file is named.
pub type Result<T = ()> = std::result::Result<T, Fault>;

/// The fault of a file that cannot be used. `reason` gives the place, the cause and what to do.
pub fn unreadable(reason: impl Into<String>) -> Fault {
    Fault::Unreadable(reason.into())
}

/// The fault of a sound file that is too large or deep. `reason` names the limit.
pub fn over_limit(reason: impl Into<String>) -> Fault {
    Fault::Limit(reason.into())
}

pub(crate) fn too_large() -> Fault {
    over_limit(format!("one document or line is over the limit of {} MiB; split it", DOCUMENT_BYTES >> 20))
}

pub(crate) fn encrypted() -> Fault {
    unreadable("encrypted with a password; save a copy without one")
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(fault) => fault,
            // The decoders of xz and zstd refuse a window larger than they are allowed.
            Err(error)
                if error.kind() == io::ErrorKind::OutOfMemory
                    || error.to_string().contains("too much memory") =>
            {
                over_limit(format!(
                    "unpacking it needs over the limit of {} MiB; unpack it first",
                    DOCUMENT_BYTES >> 20
                ))
            }
            Err(error) => Self::Io(error),
        }
    }
}

/// Carries a fault unchanged through a library that only passes on input errors.
impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}

impl std::error::Error for Fault {}

pub(crate) fn damaged(format: &str, cause: impl fmt::Display) -> Fault {
    unreadable(format!("damaged or incomplete {format} ({cause}); copy or save it again"))
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(reason) | Self::Limit(reason) | Self::Fatal(reason) => f.write_str(reason),
            Self::Io(error) => match error.kind() {
                io::ErrorKind::NotFound => f.write_str("no such file or folder; check the path"),
                io::ErrorKind::IsADirectory => f.write_str("this is a folder; name a file in it"),
                io::ErrorKind::PermissionDenied => f.write_str("no permission to read it"),
                _ => write!(f, "damaged or cut short ({error}); copy it again"),
            },
            Self::Named(error) => error.fmt(f),
            Self::Stopped => f.write_str("reading was stopped"),
        }
    }
}
