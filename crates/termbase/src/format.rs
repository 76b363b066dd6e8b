//! The formats that can be written, with their names and extensions.

use std::fmt;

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
    /// One searchable, printable page that needs no other file.
    Html,
    /// OmegaT's glossary: source, target and comment, tab-separated.
    OmegaT,
    /// Weblate's glossary: CSV with `source` and `target` columns.
    Weblate,
    /// A glossary for machine translation: one target for each source, tab-separated.
    Pairs,
}

/// Each format's name and extensions.
const FORMATS: [(Format, &str, &[&str]); 14] = [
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
    (Format::Html, "html", &["html", "htm"]),
    (Format::OmegaT, "omegat", &["utf8"]),
    (Format::Weblate, "weblate", &[]),
    (Format::Pairs, "pairs", &[]),
];

impl Format {
    /// Whether the format is for delivery, and so should carry examples and definitions.
    pub fn wants_quotes(self) -> bool {
        !matches!(self, Self::Terminal | Self::Tsv | Self::Word2Vec | Self::Pairs)
    }

    /// Whether the format needs the entries' vectors.
    pub fn wants_vectors(self) -> bool {
        self == Self::Word2Vec
    }

    /// Whether the format has rows and columns, and so can hold a [`Table`](crate::Table).
    pub fn is_tabular(self) -> bool {
        matches!(self, Self::Terminal | Self::Tsv | Self::Csv | Self::JsonLines | Self::Xlsx | Self::Parquet)
    }

    pub(crate) fn with_name(name: &str) -> Option<Self> {
        FORMATS.iter().find(|&&(_, known, _)| known == name).map(|&(format, ..)| format)
    }

    pub(crate) fn with_extension(extension: &str) -> Option<Self> {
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

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS.iter().find(|(format, ..)| format == self).map_or("", |&(_, name, _)| name))
    }
}
