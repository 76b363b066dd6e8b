//! Checks and identifies the paths that a user names as documents.

use std::path::{Path, PathBuf};

use termhood_engine::{Error, Result};

use crate::settings;

pub const NOT_DOCUMENTS: &str = "this is a project; name the documents themselves";

pub fn check(sources: &[PathBuf]) -> Result<()> {
    for source in sources {
        let problem = match source.metadata() {
            _ if source.join(settings::FILE).is_file() => NOT_DOCUMENTS,
            Ok(found) if found.is_dir() || found.is_file() => continue,
            Err(_) if source.as_os_str() != "-" => "no such file or folder; check the path",
            _ => "a project takes files and folders; save the text to a file first",
        };
        return Err(Error::Project(format!("{}: {problem}", source.display())));
    }
    Ok(())
}

/// Catches `add a.pdf b.pdf` with the first name mistyped, which would make a project `a.pdf`.
pub fn is_named_as_document(path: &Path) -> bool {
    termhood_read::is_document_name(&path.to_string_lossy())
}

/// What identifies a file, however it is named.
pub fn identity(file: &Path) -> String {
    let path = file.canonicalize().unwrap_or_else(|_| file.to_path_buf());
    path.to_str().map_or_else(|| format!("{path:?}"), str::to_string)
}

/// A file to add.
pub struct Incoming {
    pub file: PathBuf,
    pub identity: String,
    /// What its documents are named after.
    pub name: String,
}

impl Incoming {
    pub fn at(file: PathBuf) -> Self {
        Self { identity: identity(&file), name: file.to_string_lossy().into_owned(), file }
    }
}
