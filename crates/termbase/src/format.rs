use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// A kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns, for reading.
    Terminal,
    /// Tab-separated and unquoted, for scripts.
    Tsv,
    /// Comma-separated, for spreadsheets.
    Csv,
    /// One JSON object a line.
    JsonLines,
    /// An Excel workbook.
    Xlsx,
    /// Apache Parquet.
    Parquet,
    /// TBX-Basic as in ISO 30042:2008, the version that most tools read.
    Tbx2,
    /// TBX-Basic as in ISO 30042:2019, in the DCA style.
    Tbx3,
    /// A SKOS concept scheme in Turtle.
    Skos,
    /// Term vectors in word2vec's text form.
    Word2Vec,
}

/// Each format's name and extensions.
const FORMATS: [(Format, &str, &[&str]); 10] = [
    (Format::Terminal, "table", &[]),
    (Format::Tsv, "tsv", &["tsv", "txt"]),
    (Format::Csv, "csv", &["csv"]),
    (Format::JsonLines, "jsonl", &["jsonl", "ndjson"]),
    (Format::Xlsx, "xlsx", &["xlsx"]),
    (Format::Parquet, "parquet", &["parquet"]),
    (Format::Tbx2, "tbx2", &["tbx"]),
    (Format::Tbx3, "tbx3", &["tbx3"]),
    (Format::Skos, "skos", &["ttl"]),
    (Format::Word2Vec, "word2vec", &["vec", "w2v"]),
];

impl Format {
    /// Picks the format by a file's extension, in any letter case.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Self::with_extension(&extension).ok_or_else(|| Error::UnknownExtension(path.into()))
    }

    /// Whether the format is for delivery, and so should carry examples and definitions.
    pub fn wants_quotes(self) -> bool {
        !matches!(self, Self::Terminal | Self::Tsv | Self::Word2Vec)
    }

    /// Whether the format needs the entries' vectors.
    pub fn wants_vectors(self) -> bool {
        self == Self::Word2Vec
    }

    /// Whether the format has rows and columns, and so can hold a [`Table`](crate::Table).
    pub fn is_tabular(self) -> bool {
        !matches!(self, Self::Tbx2 | Self::Tbx3 | Self::Skos | Self::Word2Vec)
    }

    fn with_extension(extension: &str) -> Option<Self> {
        FORMATS.iter().find(|(.., extensions)| extensions.contains(&extension)).map(|&(format, ..)| format)
    }

    pub(crate) fn names() -> String {
        FORMATS.map(|(_, name, _)| name).join(", ")
    }

    pub(crate) fn extensions() -> String {
        let extensions = FORMATS.iter().flat_map(|&(.., extensions)| extensions);
        extensions.map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(", ")
    }
}

/// Takes a format's name or extension, in any letter case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wanted = text.trim_start_matches('.').to_lowercase();
        let named = FORMATS.iter().find(|&&(_, name, _)| name == wanted).map(|&(format, ..)| format);
        named.or_else(|| Self::with_extension(&wanted)).ok_or_else(|| Error::UnknownFormat(text.into()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS.iter().find(|(format, ..)| format == self).map_or("", |&(_, name, _)| name))
    }
}
