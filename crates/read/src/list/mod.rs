//! Lists of terms, seeds and labels.

mod columns;
pub(crate) mod delimited;
mod names;
mod tbx;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use crate::error::{Result, unreadable};
use crate::files::is_stdin;
use crate::sniff::{self, Container};
use crate::unpack::{Budget, Unpacked};
use crate::workbook;
use crate::{Error, Options, decode};

/// What a list is for, which says what its columns mean when it has no header.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    /// Terms alone: candidates, stop words, or a term base to exclude.
    Terms,
    /// Terms with their categories, or without as positive examples. Rejected rows are left out.
    Seeds,
    /// Terms with decisions, and perhaps categories and definitions.
    Labels,
}

/// One entry of a list.
#[non_exhaustive]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The term, with its white space collapsed.
    pub term: String,
    /// Other forms and synonyms.
    pub variants: Vec<String>,
    /// The form that is to be the headword, if the row names one.
    pub preferred: Option<String>,
    /// The category, if the row gives one.
    pub category: Option<String>,
    /// Accepted, rejected or undecided.
    pub decision: Option<bool>,
    /// The definition, if the row gives one.
    pub definition: Option<String>,
    /// The line of the file, or the row of the sheet, from 1.
    pub line: usize,
}

/// A row of a table that has something in it.
pub(crate) struct Record {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// Reads a list in file order, keeping repeated terms. `-` stands for standard input.
pub fn read_list(path: &Path, kind: ListKind, options: &Options) -> std::result::Result<Vec<Row>, Error> {
    read(path, kind, options).map_err(|fault| Error::new(path.display(), fault))
}

fn read(path: &Path, kind: ListKind, options: &Options) -> Result<Vec<Row>> {
    let input: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let budget = Budget::new();
    let unpacked = Unpacked::open(&path.to_string_lossy(), Box::new(budget.earning(input)), &budget, 0)?;
    let extension = unpacked.extension;
    let not_a_list = || unreadable("not a list; save it as UTF-8 text, CSV, XLSX or TBX");
    match unpacked.container {
        Container::Zip if extension == "xlsx" || !sniff::is_packaged(&extension) => {
            return read_workbook(decode::read_all(unpacked.input)?, &budget, kind, options);
        }
        Container::OldOffice => return Err(sniff::old_office(&extension)),
        Container::None => {}
        _ => return Err(not_a_list()),
    }
    let (head, mut input) = sniff::peek(decode::without_bom(unpacked.input))?;
    if sniff::is_binary(&head) {
        return Err(not_a_list());
    }
    let start = head.trim_ascii_start();
    if extension == "tbx"
        || ["<?xml", "<!DOCTYPE", "<martif", "<tbx"].iter().any(|s| start.starts_with(s.as_bytes()))
    {
        return tbx::rows(&mut input, kind, options);
    }
    if start.starts_with(b"{\\rtf") || sniff::is_packaged(&extension) {
        return Err(not_a_list());
    }
    if matches!(&*extension, "json" | "jsonl" | "ttl") {
        return Err(unreadable("JSON and Turtle are not read as a list; save it as TSV, CSV, XLSX or TBX"));
    }
    let records = delimited::records(&decode::text(decode::read_all(input)?)?, &extension, kind)?;
    columns::rows(&records, kind, options)
}

/// Reads the first sheet that has a header and every sheet with the same header or, if none has one, the
/// first sheet.
fn read_workbook(bytes: Vec<u8>, budget: &Budget, kind: ListKind, options: &Options) -> Result<Vec<Row>> {
    let sheets = workbook::sheets(Cursor::new(bytes), budget)?;
    let header = |sheet: &workbook::Sheet| {
        columns::header(&sheet.records, kind).map(|at| sheet.records[at].cells.join("\t").to_lowercase())
    };
    let first = sheets.iter().find_map(header);
    let alike = sheets.iter().filter(|sheet| header(sheet) == first).take(if first.is_some() {
        usize::MAX
    } else {
        1
    });
    Ok(alike.map(|sheet| read_sheet(sheet, kind, options)).collect::<Result<Vec<_>>>()?.concat())
}

fn read_sheet(sheet: &workbook::Sheet, kind: ListKind, options: &Options) -> Result<Vec<Row>> {
    let tidy = |record: &Record| Record {
        line: record.line,
        cells: record.cells.iter().map(|cell| decode::collapse(cell)).collect(),
    };
    let rows = columns::rows(&sheet.records.iter().map(tidy).collect::<Vec<_>>(), kind, options)?;
    match rows.iter().find(|row| row.term == workbook::DATE) {
        Some(row) => Err(unreadable(format!(
            "sheet {:?}, row {}: the term has been turned into a date; format the cell as text and type it again",
            sheet.name, row.line
        ))),
        None => Ok(rows),
    }
}
