//! CSV, TSV and XLSX: a document for each row, from one column.

use std::io::{BufRead, Read};

use super::json::{ID_FIELDS, SUMMARY_FIELDS, TEXT_FIELDS};
use crate::Document;
use crate::decode::{self, Stream};
use crate::delimited::{NONE, SEPARATORS, declared_separator, is_quoted};
use crate::error::{Result, unreadable};
use crate::limits::{COLUMNS, DOCUMENT_BYTES};
use crate::reader::Reader;
use crate::record::{HEADER_LINES, Record};
use crate::workbook::Sheet;

/// A last row added to every file. If it does not come out as a row, a quotation mark was left open.
const END: &str = "\u{4}";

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

    fn emit(&self, name: &str, record: &Record, reader: &mut Reader) -> Result {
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
        reader.emit(Document::new(id, cells.join("\n\n")))
    }
}

/// Reads every sheet that has the column.
pub(super) fn read_sheets(name: &str, sheets: Vec<Sheet>, reader: &mut Reader) -> Result {
    let wanted = reader.options.column.as_deref();
    let found: Vec<_> = sheets
        .iter()
        .map(|sheet| Columns::find(&sheet.records[..sheet.records.len().min(HEADER_LINES)], wanted))
        .collect();
    if found.iter().all(Result::is_err) {
        return found.into_iter().next().transpose().map(drop);
    }
    let has_header = found.iter().flatten().any(|columns| columns.header_rows > 0);
    for (sheet, columns) in sheets.iter().zip(found) {
        let Some(columns) = columns.ok().filter(|columns| columns.header_rows > 0 || !has_header) else {
            continue;
        };
        let name = if sheets.len() > 1 { format!("{name}/{}", sheet.name) } else { name.to_owned() };
        sheet.records[columns.header_rows..]
            .iter()
            .try_for_each(|record| columns.emit(&name, record, reader))?;
    }
    Ok(())
}

pub(crate) fn read_delimited(
    name: &str,
    extension: &str,
    input: &mut dyn BufRead,
    reader: &mut Reader,
) -> Result {
    let wanted = reader.options.column.as_deref();
    let mut input = Stream::new(input, None);
    let sample = String::from_utf8_lossy(input.fill_buf()?).into_owned();
    let declared = sample.lines().next().and_then(declared_separator);
    let separator = declared.unwrap_or_else(|| separator(&sample, extension, wanted));
    let quoting = extension == "csv" || is_quoted(&sample);
    let mut records = records(input, separator, quoting).skip(usize::from(declared.is_some()));
    let top = records.by_ref().take(HEADER_LINES).collect::<Result<Vec<_>>>()?;
    let columns = Columns::find(&top, wanted)?;
    let width = columns.header_rows.checked_sub(1).map_or(usize::MAX, |header| top[header].cells.len());
    for record in top.into_iter().skip(columns.header_rows).map(Ok).chain(records) {
        let record = record?;
        if record.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            return Err(unreadable(format!(
                "line {}: more than the header's {width} columns; put quotation marks around a cell that holds the separator",
                record.line
            )));
        }
        columns.emit(name, &record, reader)?;
    }
    Ok(())
}

/// The separator that lays bare the header, or else the one that gives the most regular rows.
fn separator(sample: &str, extension: &str, wanted: Option<&str>) -> u8 {
    let top =
        |separator| records(sample.as_bytes(), separator, true).take(HEADER_LINES).map_while(Result::ok);
    let has_header =
        |separator| top(separator).any(|record| Columns::in_header(&record.cells, wanted, 0).is_some());
    if top(NONE).next().is_some_and(|first| Columns::in_header(&first.cells, wanted, 0).is_some()) {
        return NONE;
    }
    let header_width = |separator| {
        let headers = top(separator).filter(|record| Columns::in_header(&record.cells, wanted, 0).is_some());
        headers.map(|record| record.cells.len()).max()
    };
    if let Some(separator) = SEPARATORS.into_iter().find(|&separator| header_width(separator) > Some(1)) {
        return separator;
    }
    let is_regular = |&separator: &u8| {
        let widths: Vec<_> = top(separator).map(|record| record.cells.len()).collect();
        let last = widths.last().copied().unwrap_or(1);
        last > 1 && widths.iter().filter(|&&width| width == last).count() * 3 > widths.len() * 2
    };
    match extension {
        _ if has_header(NONE) => NONE,
        "csv" => SEPARATORS.into_iter().find(is_regular).unwrap_or(NONE),
        _ => b'\t',
    }
}

/// The rows that have something in them.
fn records(input: impl Read, separator: u8, quoting: bool) -> impl Iterator<Item = Result<Record>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).quoting(quoting);
    let mut parser = builder.from_reader(input.chain(&b"\n"[..]).chain(END.as_bytes()).take(0));
    let mut row = csv::StringRecord::new();
    let mut next = move || loop {
        parser.get_mut().set_limit(DOCUMENT_BYTES as u64);
        let more = parser.read_record(&mut row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            _ => decode::too_large(),
        })?;
        if parser.get_ref().limit() == 0 {
            return Err(decode::too_large());
        }
        if !more || row.as_slice() == END {
            return Ok(None);
        }
        // Counted back from the row's end, since its stated start lies before any blank lines.
        let line = parser.position().line() as usize - row.as_slice().matches('\n').count();
        if row.as_slice().ends_with(END) {
            return Err(unreadable(format!(
                "line {line}: a quotation mark opens a cell that never ends; close it"
            )));
        }
        if row.len() > COLUMNS {
            return Err(unreadable(format!("line {}: over the limit of {COLUMNS} columns", line - 1)));
        }
        if !row.as_slice().trim().is_empty() {
            return Ok(Some(Record { line: line - 1, cells: row.iter().map(str::to_owned).collect() }));
        }
    };
    std::iter::from_fn(move || next().transpose())
}
