//! CSV, TSV and workbooks: a document for each row, from one column.

use std::io::BufRead;

use super::json::{ID_FIELDS, SUMMARY_FIELDS, TEXT_FIELDS};
use crate::bytes::sniff;
use crate::document::Document;
use crate::error::{Result, unreadable};
use crate::output::Output;
use crate::prose::{Element, Prose};
use crate::segments::columns::LanguageColumns;
use crate::segments::side;
use crate::table::delimited;
use crate::table::record::{Record, Rows};
use crate::table::separator::{Expected, Width};
use crate::table::sheet::{DATE, Sheet};

struct Columns {
    text: Vec<usize>,
    id: Option<usize>,
    /// How many rows lie above the first document.
    header_rows: usize,
}

impl Columns {
    fn in_header(cells: &[impl AsRef<str>], wanted: Option<&str>, header_rows: usize) -> Option<Self> {
        let find = |name: &str| {
            cells.iter().position(|cell| {
                cell.as_ref().trim_matches([' ', '"']).to_lowercase() == name.trim().to_lowercase()
            })
        };
        let text: Vec<_> = match wanted {
            Some(number) if number.parse::<u8>().is_ok() => Vec::new(),
            Some(name) => find(name).into_iter().collect(),
            None => match TEXT_FIELDS.into_iter().find_map(find) {
                Some(column) => vec![column],
                None => SUMMARY_FIELDS.into_iter().filter_map(find).collect(),
            },
        };
        (!text.is_empty()).then(|| Self { text, id: ID_FIELDS.into_iter().find_map(find), header_rows })
    }

    /// Looks for a header under any title rows. Without one, takes the numbered or the only column.
    fn find(top: &[Record], wanted: Option<&str>) -> Result<Self> {
        let headers = top
            .iter()
            .zip(1..)
            .filter_map(|(record, rows)| Some((record, Self::in_header(&record.cells, wanted, rows)?)));
        // A title row may itself be labelled "Title", so the widest candidate wins.
        if let Some((_, columns)) = headers.min_by_key(|(record, _)| std::cmp::Reverse(record.filled())) {
            return Ok(columns);
        }
        let width = top.iter().map(|record| record.cells.len()).max().unwrap_or(1);
        let number = wanted.map_or((width == 1).then_some(1), |wanted| wanted.parse().ok());
        if let Some(number) = number.filter(|number| (1..=width).contains(number)) {
            return Ok(Self { text: vec![number - 1], id: None, header_rows: 0 });
        }
        let widest = top.iter().min_by_key(|record| std::cmp::Reverse(record.filled()));
        let names = widest
            .iter()
            .flat_map(|record| &record.cells)
            .take(12)
            .map(|cell| cell.chars().take(30).collect());
        Err(unreadable(format!(
            "no column {:?} (found: {}); give the text's column, by name or number, with --column",
            wanted.unwrap_or("text"),
            names.collect::<Vec<String>>().join(", ")
        )))
    }

    fn emit(&self, name: &str, record: &Record, output: &mut Output) -> Result {
        let cells: Vec<_> = self
            .text
            .iter()
            .map(|&column| record.cell(column).trim())
            .filter(|cell| !cell.is_empty())
            .collect();
        if cells.is_empty() {
            return Ok(());
        }
        let id = self.id.map(|column| record.cell(column).trim()).filter(|id| !id.is_empty());
        let id = id.map_or_else(|| format!("{name}:{}", record.line), str::to_owned);
        output.emit(Document::new(id, cells.join("\n\n")))
    }
}

/// Whether a row is the header of a table of documents.
pub(crate) fn names_documents(cells: &[impl AsRef<str>]) -> bool {
    Columns::in_header(cells, None, 0).is_some()
}

/// What the rows of a table are.
enum Table {
    Documents(Columns),
    /// Segments with their translations, of which one language is read.
    Segments(LanguageColumns),
}

impl Table {
    fn of(top: &[Record], wanted: Option<&str>) -> Result<Self> {
        let has_documents = wanted.is_some() || top.iter().any(|record| names_documents(&record.cells));
        match LanguageColumns::under_header(top).filter(|_| !has_documents) {
            Some(columns) => Ok(Self::Segments(columns)),
            None => Columns::find(top, wanted).map(Self::Documents),
        }
    }

    fn has_header(&self) -> bool {
        !matches!(self, Self::Documents(Columns { header_rows: 0, .. }))
    }

    fn read(&self, name: &str, rows: Rows, output: &mut Output) -> Result {
        match self {
            Self::Documents(columns) => {
                rows.each(columns.header_rows, |record| columns.emit(name, record, output))
            }
            Self::Segments(columns) => side::read(name, output, |visit| {
                rows.each(columns.header_rows, |record| columns.visit(record, visit))
            }),
        }
    }
}

/// Reads every sheet that has the column.
pub(super) fn read_sheets(name: &str, sheets: Vec<Sheet>, output: &mut Output) -> Result {
    let wanted = output.options.column.as_deref();
    let tables: Vec<_> = sheets.iter().map(|sheet| Table::of(sheet.top(), wanted)).collect();
    if tables.iter().all(Result::is_err) {
        // An OpenDocument file is a text first, and so needs no column.
        if wanted.is_none() && sniff::extension(name) == "ods" {
            return output.emit(every_cell(name, &sheets));
        }
        return tables.into_iter().next().transpose().map(drop);
    }
    let (needs_header, has_several) = (tables.iter().flatten().any(Table::has_header), sheets.len() > 1);
    for (sheet, table) in sheets.into_iter().zip(tables) {
        if let Some(table) = table.ok().filter(|table| table.has_header() || !needs_header) {
            let name = if has_several { format!("{name}/{}", sheet.name) } else { name.to_owned() };
            table.read(&name, Rows::of_sheet(sheet.records), output)?;
        }
    }
    Ok(())
}

fn every_cell(name: &str, sheets: &[Sheet]) -> Document {
    let mut prose = Prose::default();
    for record in sheets.iter().flat_map(|sheet| &sheet.records) {
        prose.open(Element::Row);
        for cell in &record.cells {
            prose.open(Element::Cell);
            prose.push_paragraphs(&if cell == DATE { String::new() } else { cell.replace('\n', "\n\n") });
            prose.close();
        }
        prose.close();
    }
    prose.take(name)
}

pub(super) fn read_delimited(
    name: &str,
    extension: &str,
    input: &mut dyn BufRead,
    output: &mut Output,
) -> Result {
    let wanted = output.options.column.as_deref();
    let is_header = |cells: &[&str]| {
        Columns::in_header(cells, wanted, 0).is_some() || LanguageColumns::in_header(cells, 0).is_some()
    };
    let width = match wanted {
        None => Width::One,
        Some("1") => Width::Either,
        Some(_) => Width::Several,
    };
    let rows =
        Rows::delimited(delimited::streamed(input, extension, &Expected { is_header: &is_header, width })?)?;
    Table::of(&rows.top, wanted)?.read(name, rows, output)
}
