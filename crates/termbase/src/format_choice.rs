//! Finds the format that a user means.

use std::path::Path;
use std::str::FromStr;

use crate::error::Error;
use crate::format::Format;

impl Format {
    /// Picks the format by a file's extension, in any letter case.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Self::with_extension(&extension).ok_or_else(|| Error::UnknownExtension(path.into()))
    }
}

/// Takes a format's name or extension, in any letter case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wanted = text.trim_start_matches('.').to_lowercase();
        let format = Self::with_name(&wanted).or_else(|| Self::with_extension(&wanted));
        format.ok_or_else(|| Error::UnknownFormat(text.into()))
    }
}
