//! Reading and writing, with errors that name the file.

use std::fs;
use std::path::Path;

use termhood_lang::Error;

pub(super) fn read(path: &Path) -> Result<String, Error> {
    fs::read_to_string(path).map_err(|error| Error::file(path, error))
}

/// Writes a model, and gives its bytes back for as long as an embedded one lives.
pub(super) fn save(path: &Path, bytes: Vec<u8>) -> Result<&'static [u8], Error> {
    fs::write(path, &bytes).map_err(|error| Error::file(path, error))?;
    Ok(bytes.leak())
}
