//! The user's choices about reading.

use serde::{Deserialize, Serialize};

/// Which text to take from files that hold several, and what to do with unreadable files.
#[non_exhaustive]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub(crate) language: Option<String>,
    pub(crate) column: Option<String>,
    pub(crate) strict: bool,
}

impl Options {
    /// The language to take from TMX, XLIFF and TBX, such as `en`. By default, the file's source language.
    #[must_use]
    pub fn language(self, language: &str) -> Self {
        Self { language: Some(language.to_owned()), ..self }
    }

    /// The table column (by name, or by number from 1) or JSON field that holds the text.
    #[must_use]
    pub fn column(self, column: &str) -> Self {
        Self { column: Some(column.to_owned()), ..self }
    }

    /// Makes an unreadable file an error instead of a warning.
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }
}

/// The language that the user chose, if any.
pub fn chosen_language(options: &Options) -> Option<&str> {
    options.language.as_deref()
}
