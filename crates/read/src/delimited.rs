//! Splits a text list into cells, working out its separator and quoting.
//!
//! A general sniffer does not do here: terms hold commas and lone quotation marks, and most lists have one
//! column.

use crate::decode::collapse;
use crate::error::{Result, unreadable};
use crate::record::{HEADER_LINES, Record};

pub(crate) const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// Stands for the separator of a list with one column.
pub(crate) const NONE: u8 = 0x1F;

/// What the caller knows of a table before it is split.
pub struct Expected<'a> {
    /// Whether the cells of a line, which may be just one, are a header.
    pub is_header: &'a dyn Fn(&[&str]) -> bool,
    /// How many columns to expect where there is no header.
    pub width: Width,
}

/// How many columns a table is likely to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Usually one, so that commas belong to the text unless the file is a CSV file.
    One,
    /// One or more.
    Either,
    /// At least two.
    Several,
}

/// The separator that Excel's `sep=;` line declares.
pub(crate) fn declared_separator(line: &str) -> Option<u8> {
    match line.trim_start_matches('"').to_ascii_lowercase().strip_prefix("sep=")?.as_bytes() {
        [separator, ..] if separator.is_ascii() => Some(*separator),
        _ => None,
    }
}

/// The rows of a list, with white space collapsed in each cell.
pub fn delimited_records(text: &str, extension: &str, expected: &Expected) -> Result<Vec<Record>> {
    let from_windows = text.contains('\r');
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{FEFF}', '\u{1A}'], "");
    // A table copied from a chat or a README may still be in its code fence.
    let fenced = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("\n```"));
    let text = fenced.map_or(text.as_str(), |rest| rest.trim_start_matches(char::is_alphabetic));
    let declared = text.lines().next().and_then(declared_separator);
    // The line break stays, so that lines keep their numbers.
    let text = if declared.is_some() { &text[text.find('\n').unwrap_or(text.len())..] } else { text };
    let separator = declared.unwrap_or_else(|| separator(text, extension, expected));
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
    let mut records = split(text, separator, quoting);
    if is_csv {
        records.iter_mut().flat_map(|record| &mut record.cells).for_each(unguard);
    }
    Ok(records)
}

fn split(text: &str, separator: u8, quoting: bool) -> Vec<Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).quoting(quoting);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten().map(|record| {
        // The position is from before the blank lines that the parser passed over.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().map(|cell| {
            // The parser leaves the marks on a quoted cell that follows a space.
            let quoted = cell.strip_prefix(" \"").and_then(|cell| cell.trim_end().strip_suffix('"'));
            collapse(quoted.filter(|_| quoting).unwrap_or(cell))
        });
        Record { line: line + blank, cells: cells.collect() }
    });
    records.filter(|record| record.filled() > 0).collect()
}

/// Removes the apostrophe that keeps a spreadsheet from taking a cell for a formula.
fn unguard(cell: &mut String) {
    if cell.strip_prefix('\'').is_some_and(|rest| rest.starts_with(['=', '+', '-', '@', '\''])) {
        cell.remove(0);
    }
}

fn separator(text: &str, extension: &str, expected: &Expected) -> u8 {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(10_000).collect();
    let names_columns = |line: &str, separator: u8| {
        let cells: Vec<_> = line.split(char::from(separator)).collect();
        cells.len() > 1 && (expected.is_header)(&cells)
    };
    let lines_with = |separator: u8| lines.iter().filter(|line| separates(line, separator)).count();
    let shared = |separator: u8| lines_with(separator) * 2 >= lines.len();
    let could_be = SEPARATORS.into_iter().filter(|&s| s == b'\t' || extension == "csv" || shared(s));
    let could_be: Vec<_> = could_be.collect();
    let in_header = |line: &&str| could_be.iter().copied().find(|&separator| names_columns(line, separator));
    if let Some(separator) = lines.iter().take(HEADER_LINES).find_map(in_header) {
        return separator;
    }
    if lines.iter().any(|line| line.trim().contains('\t')) {
        return b'\t';
    }
    let has_one_column = lines.first().is_some_and(|line| (expected.is_header)(&[line]));
    if has_one_column || (expected.width == Width::One && extension != "csv") {
        return NONE;
    }
    // Of equals the last wins, and a semicolon on every line is less likely to be chance than a comma.
    let best = [b',', b'|', b';'].into_iter().max_by_key(|&separator| lines_with(separator)).unwrap_or(NONE);
    let found = lines_with(best);
    let enough = match expected.width {
        Width::One => found * 4 >= lines.len() * 3,
        Width::Either => shared(best),
        Width::Several => true,
    };
    if found > 0 && enough { best } else { NONE }
}

/// Whether a line has the separator outside quotation marks, and not as in `1,4-dioxane`.
fn separates(line: &str, separator: u8) -> bool {
    line.split('"').step_by(2).any(|outside| {
        let bytes = outside.as_bytes();
        memchr::memchr_iter(separator, bytes).any(|at| {
            let is_locant = at > 0
                && bytes[at - 1].is_ascii_digit()
                && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
                && bytes[at..].iter().take(24).any(|&byte| byte == b'-');
            separator != b',' || !is_locant
        })
    })
}

/// Whether the start of a tab-separated table shows a spreadsheet's quoting.
pub(crate) fn is_quoted(sample: &str) -> bool {
    let quotes = Quotes::of(sample, b'\t');
    quotes.needed > quotes.inside || (quotes.on_every_line && quotes.inside == 0)
}

/// How a file uses quotation marks, which tells a spreadsheet's quoting from marks that belong to terms.
#[derive(Default)]
struct Quotes {
    /// The first line on which a cell starts with a mark but does not end with its partner.
    broken_line: Option<usize>,
    /// Quoted cells that hold a character that makes a spreadsheet quote them.
    needed: usize,
    /// Unquoted cells that hold a mark, which a spreadsheet would not write.
    inside: usize,
    on_every_line: bool,
}

impl Quotes {
    fn of(text: &str, separator: u8) -> Self {
        let ends = [char::from(separator), '\n'];
        let on_every_line = text.lines().all(|line| line.trim().is_empty() || line.contains('"'));
        let mut quotes = Self { on_every_line, ..Self::default() };
        let mut rest = text;
        while !rest.is_empty() {
            let quoted = rest.strip_prefix('"').map(|inner| {
                closing_quote(inner)
                    .map(|end| (&inner[..end], inner[end + 1..].trim_start_matches(' ')))
                    .filter(|(_, after)| after.is_empty() || after.starts_with(ends))
            });
            if let Some(Some((cell, after))) = quoted {
                quotes.needed +=
                    usize::from(cell.contains([',', ';', '"']) || (separator != NONE && cell.contains('\n')));
                // Two lone marks in an unquoted file look like one cell that spans rows.
                quotes.inside += usize::from(cell.contains('\t'));
                rest = after;
            } else if quoted.is_some() && quotes.broken_line.is_none() {
                quotes.broken_line = Some(text[..text.len() - rest.len()].matches('\n').count() + 1);
            }
            let (cell, after) = rest.split_once(ends).unwrap_or((rest, ""));
            quotes.inside += usize::from(cell.contains('"'));
            rest = after;
        }
        quotes
    }
}

fn closing_quote(inner: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + inner[from..].find('"')?;
        if !inner[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}
