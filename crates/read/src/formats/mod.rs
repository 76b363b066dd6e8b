//! A reader for each document format.

pub(crate) mod json;
pub(crate) mod text;

use std::path::Path;

/// The extension in lower case, or nothing.
pub(crate) fn extension(name: &str) -> String {
    Path::new(name).extension().map_or_else(String::new, |e| e.to_string_lossy().to_lowercase())
}
