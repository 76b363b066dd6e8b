//! Tells which kind of file holds a list, and reads it.

use std::path::Path;

use termhood_read::plumbing::{
    DATE, Expected, Record, Result, Sheet, Source, Width, collapse, delimited_records, read_text, unreadable,
    with_source,
};
use termhood_read::{Error, Options};

use super::names::{Role, role};
use super::row::{ListKind, Row};
use super::{columns, tbx};

/// Reads a list in file order, keeping repeated terms. `-` stands for standard input.
pub fn read_list(path: &Path, kind: ListKind, options: &Options) -> std::result::Result<Vec<Row>, Error> {
    with_source(path, |source| match source {
        Source::Workbook(sheets) => read_workbook(&sheets, kind, options),
        Source::Text { extension, head, input } if extension == "tbx" || is_xml(head) => {
            tbx::rows(input, kind, options)
        }
        Source::Text { extension: "json" | "jsonl" | "ttl", .. } => {
            Err(unreadable("JSON and Turtle are not read as a list; save it as TSV, CSV, XLSX or TBX"))
        }
        Source::Text { extension, input, .. } => {
            columns::rows(&records(&read_text(input)?, extension, kind)?, kind, options)
        }
        Source::Other => Err(unreadable("not a list; save it as UTF-8 text, CSV, XLSX or TBX")),
    })
}

fn is_xml(head: &[u8]) -> bool {
    let start = head.trim_ascii_start();
    ["<?xml", "<!DOCTYPE", "<martif", "<tbx"].iter().any(|opening| start.starts_with(opening.as_bytes()))
}

fn records(text: &str, extension: &str, kind: ListKind) -> Result<Vec<Record>> {
    let is_header = |cells: &[&str]| {
        let roles: Vec<_> = cells.iter().filter_map(|cell| role(cell, kind)).collect();
        roles.contains(&Role::Term) || roles.len() > 1
    };
    let width = match kind {
        ListKind::Terms => Width::One,
        ListKind::Seeds => Width::Either,
        ListKind::Labels => Width::Several,
    };
    delimited_records(text, extension, &Expected { is_header: &is_header, width })
}

/// Reads the first sheet that has a header and every sheet with the same header or, if none has one, the
/// first sheet.
fn read_workbook(sheets: &[Sheet], kind: ListKind, options: &Options) -> Result<Vec<Row>> {
    let header = |sheet: &Sheet| {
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

fn read_sheet(sheet: &Sheet, kind: ListKind, options: &Options) -> Result<Vec<Row>> {
    let tidy = |record: &Record| Record {
        line: record.line,
        cells: record.cells.iter().map(|cell| collapse(cell)).collect(),
    };
    let rows = columns::rows(&sheet.records.iter().map(tidy).collect::<Vec<_>>(), kind, options)?;
    match rows.iter().find(|row| row.term == DATE) {
        Some(row) => Err(unreadable(format!(
            "sheet {:?}, row {}: the term has been turned into a date; format the cell as text and type it again",
            sheet.name, row.line
        ))),
        None => Ok(rows),
    }
}
