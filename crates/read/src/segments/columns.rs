//! Tables with a column for each language: a unit for each row.

use super::unit::{Unit, Variant, Visit};
use crate::error::Result;
use crate::language::LanguageTag;
use crate::table::record::Record;

const SOURCE_NAMES: [&str; 10] = [
    "source",
    "src",
    "original",
    "quelle",
    "quelltext",
    "ausgangstext",
    "bron",
    "brontekst",
    "origen",
    "källtext",
];
const TARGET_NAMES: [&str; 14] = [
    "target",
    "tgt",
    "trg",
    "translation",
    "ziel",
    "zieltext",
    "übersetzung",
    "cible",
    "traduction",
    "doeltekst",
    "vertaling",
    "traducción",
    "måltext",
    "översättning",
];
/// Words that may stand beside those, or beside a language.
const FILLERS: [&str; 4] = ["text", "segment", "sentence", "string"];
/// These are the codes of Indonesian and Norwegian too, but as a column's name they number the rows.
const ID_NAMES: [&str; 4] = ["id", "no", "nr", "key"];

/// What a header cell says of its column.
#[derive(Default)]
struct Name {
    language: Option<LanguageTag>,
    is_source: bool,
    is_target: bool,
}

impl Name {
    /// Reads `en-GB`, `German`, `Source`, `Target text (de)` or `source_en`.
    fn of(cell: &str) -> Option<Self> {
        const LONGEST: usize = 40;
        if cell.len() > LONGEST {
            return None;
        }
        let cell = cell.trim_matches([' ', '"', ':']).to_lowercase();
        let (mut name, mut rest) = (Self::default(), cell.clone());
        for word in cell.split(|c: char| !c.is_alphabetic()) {
            name.is_source |= SOURCE_NAMES.contains(&word);
            name.is_target |= TARGET_NAMES.contains(&word);
            if [&SOURCE_NAMES[..], &TARGET_NAMES, &FILLERS].iter().any(|words| words.contains(&word)) {
                rest = rest.replacen(word, "", 1);
            }
        }
        let rest = rest.trim_matches(|c: char| !c.is_alphanumeric());
        name.language = LanguageTag::known(rest).filter(|_| !ID_NAMES.contains(&cell.as_str()));
        (name.language.is_some() || (rest.is_empty() && (name.is_source || name.is_target))).then_some(name)
    }
}

/// The columns that hold segments, the source first, each with its language if that is stated.
pub(crate) struct LanguageColumns {
    columns: Vec<(usize, LanguageTag)>,
    id: Option<usize>,
    /// How many rows lie above the first segment.
    pub header_rows: usize,
}

impl LanguageColumns {
    /// The columns that a row names, if it names two or more.
    pub fn in_header(cells: &[impl AsRef<str>], header_rows: usize) -> Option<Self> {
        let mut names: Vec<_> =
            cells.iter().enumerate().filter_map(|(at, cell)| Some((at, Name::of(cell.as_ref())?))).collect();
        // Beside two languages, a bare `source` says where the text is from.
        if names.iter().filter(|(_, name)| name.language.is_some()).count() > 1 {
            names.retain(|(_, name)| name.language.is_some());
        }
        names.sort_by_key(|(_, name)| (!name.is_source, name.is_target));
        let columns: Vec<_> =
            names.into_iter().map(|(at, name)| (at, name.language.unwrap_or_default())).collect();
        let id = cells
            .iter()
            .position(|cell| ID_NAMES.iter().any(|id| cell.as_ref().trim().eq_ignore_ascii_case(id)));
        (columns.len() > 1).then_some(Self { columns, id, header_rows })
    }

    /// The columns of a table without a header, if exactly two hold words.
    pub fn without_header(top: &[Record]) -> Option<Self> {
        let width = top.iter().map(|record| record.cells.len()).max()?;
        let has_words = |&column: &usize| {
            top.iter().filter(|record| record.cell(column).contains(char::is_alphabetic)).count() * 2
                > top.len()
        };
        let columns: Vec<_> =
            (0..width).filter(has_words).map(|column| (column, LanguageTag::default())).collect();
        (columns.len() == 2).then_some(Self { columns, id: None, header_rows: 0 })
    }

    /// The columns under the first header among the top rows.
    pub fn under_header(top: &[Record]) -> Option<Self> {
        top.iter().zip(1..).find_map(|(record, rows)| Self::in_header(&record.cells, rows))
    }

    pub fn visit(&self, record: &Record, visit: Visit) -> Result {
        let variant = |(column, language): &(usize, LanguageTag)| Variant {
            language: language.clone(),
            segment: record.cell(*column).to_owned().into(),
        };
        let id = self.id.map(|column| record.cell(column).trim().to_owned()).filter(|id| !id.is_empty());
        visit(Unit {
            line: record.line,
            id,
            variants: self.columns.iter().map(variant).collect(),
            ..Unit::default()
        })
    }
}
