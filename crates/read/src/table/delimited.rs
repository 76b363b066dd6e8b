//! Splits CSV, TSV and the like into rows of cells.

use std::io::{BufRead, Read};

use super::quotes::Quotes;
use super::record::Record;
use super::separator::{self, Expected, NONE};
use crate::bytes::decode::{Stream, collapse, with_line_feeds};
use crate::error::{Result, over_limit, too_large, unreadable};
use crate::limits::{COLUMNS, DOCUMENT_BYTES};

/// A last row added to every file. If it does not come out as a row, a quotation mark was left open.
const END: &str = "\u{4}";

/// The rows of a table of any size, with their cells as they are.
pub(crate) fn streamed<'a>(
    input: &'a mut dyn BufRead,
    extension: &str,
    expected: &Expected,
) -> Result<impl Iterator<Item = Result<Record>> + use<'a>> {
    let mut input = Stream::new(input, None);
    let sample = String::from_utf8_lossy(input.fill_buf()?).into_owned();
    let declared = sample.lines().next().and_then(separator::declared);
    let separator = declared.unwrap_or_else(|| separator::find(&sample, extension, expected));
    let is_quoted = || {
        let quotes = Quotes::of(&sample, separator);
        quotes.needed > quotes.inside || (quotes.on_every_line && quotes.inside == 0)
    };
    let quoting = extension == "csv" || is_quoted();
    Ok(records(input, separator, quoting).skip(usize::from(declared.is_some())))
}

/// The rows of a list, with white space collapsed in each cell.
pub fn delimited_records(text: &str, extension: &str, expected: &Expected) -> Result<Vec<Record>> {
    let from_windows = text.contains('\r');
    let text = with_line_feeds(text.replace(['\u{FEFF}', '\u{1A}', '\0'], ""));
    // A table copied from a chat or a README may still be in its code fence.
    let fenced = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("\n```"));
    let text = fenced.map_or(text.as_str(), |rest| rest.trim_start_matches(char::is_alphabetic));
    let declared = text.lines().next().and_then(separator::declared);
    // The line break stays, so that lines keep their numbers.
    let text = if declared.is_some() { &text[text.find('\n').unwrap_or(text.len())..] } else { text };
    let separator = declared.unwrap_or_else(|| separator::find(text, extension, expected));
    let is_csv = separator != b'\t' && (separator != NONE || extension == "csv");
    let quotes = Quotes::of(text, separator);
    let quoting = match quotes.broken_line {
        Some(line) if is_csv && quotes.needed > 0 => {
            return Err(unreadable(format!(
                "line {line}: a quotation mark opens a cell but does not close it; \
                 put the cell in quotation marks and double those inside"
            )));
        }
        Some(_) => false,
        None if is_csv => true,
        None if text.starts_with("term\tscore\t") && !from_windows => false,
        None => quotes.inside == 0 && (quotes.needed > 0 || (separator != NONE && quotes.on_every_line)),
    };
    let mut rows = records(text.as_bytes(), separator, quoting).collect::<Result<Vec<_>>>()?;
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        // The parser leaves the marks on a quoted cell that follows a space.
        let quoted = cell.strip_prefix(" \"").and_then(|cell| cell.trim_end().strip_suffix('"'));
        *cell = collapse(quoted.filter(|_| quoting).unwrap_or(cell));
        if is_csv {
            unguard(cell);
        }
    }
    rows.retain(|row| row.filled() > 0);
    Ok(rows)
}

/// Removes the apostrophe that keeps a spreadsheet from taking a cell for a formula.
fn unguard(cell: &mut String) {
    if cell.strip_prefix('\'').is_some_and(|rest| rest.starts_with(['=', '+', '-', '@', '\''])) {
        cell.remove(0);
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
            _ => too_large(),
        })?;
        if parser.get_ref().limit() == 0 {
            return Err(too_large());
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
            return Err(over_limit(format!("line {}: over the limit of {COLUMNS} columns", line - 1)));
        }
        if !row.as_slice().trim().is_empty() {
            return Ok(Some(Record { line: line - 1, cells: row.iter().map(str::to_owned).collect() }));
        }
    };
    std::iter::from_fn(move || next().transpose())
}
