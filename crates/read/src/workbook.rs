//! The cells of an XLSX workbook.

use std::io::{self, Read, Seek};
use std::ops::RangeInclusive;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use crate::contain::contain;
use crate::decode;
use crate::error::{Result, damaged, unreadable};
use crate::limits::DOCUMENT_BYTES;
use crate::record::Record;
use crate::unpack::Budget;

/// Stands for a date, whose typed form the workbook no longer holds.
pub const DATE: &str = "#DATE";

/// One sheet of a workbook.
pub struct Sheet {
    /// The name on its tab.
    pub name: String,
    /// The rows that have something in them.
    pub records: Vec<Record>,
    /// The blocks of merged cells. Only the first cell of each has the text.
    pub merged: Vec<Merged>,
}

/// A block of cells that shows one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merged {
    /// The rows, from 1, as in [`Record::line`].
    pub lines: RangeInclusive<usize>,
    /// The columns, from 0, as in [`Record::cell`].
    pub columns: RangeInclusive<usize>,
}

impl From<Dimensions> for Merged {
    fn from(Dimensions { start, end }: Dimensions) -> Self {
        Self { lines: start.0 as usize + 1..=end.0 as usize + 1, columns: start.1 as usize..=end.1 as usize }
    }
}

/// The visible sheets that have something in them.
pub(crate) fn sheets(mut input: impl Read + Seek, budget: &Budget) -> Result<Vec<Sheet>> {
    // The library has no limits, and an archive's stated sizes may lie, so measure first.
    let mut archive = zip::ZipArchive::new(&mut input).map_err(|error| damaged("XLSX", error))?;
    if archive.index_for_name("xl/workbook.xml").is_none() {
        return Err(unreadable("not an XLSX workbook; save it as XLSX or CSV"));
    }
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(|error| damaged("XLSX", error))?;
        io::copy(&mut budget.spending(member), &mut io::sink())?;
    }
    input.rewind()?;
    contain(|| read(input)).unwrap_or_else(|| Err(damaged("XLSX", "its cells cannot be read")))
}

fn read(input: impl Read + Seek) -> Result<Vec<Sheet>> {
    let broken = |error: XlsxError| damaged("XLSX", error);
    let mut workbook = Xlsx::new(input).map_err(broken)?;
    let (mut sheets, mut bytes) = (Vec::new(), 0);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        // Cell by cell, since one stray cell in a far corner would make a whole range enormous.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(broken)?;
        let mut records: Vec<Record> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(broken)? {
            let text = text(cell.get_value());
            if text.trim().is_empty() {
                continue;
            }
            let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let mut record =
                records.pop_if(|last| last.line == line).unwrap_or(Record { line, cells: Vec::new() });
            bytes += text.len() + (column + 1).saturating_sub(record.cells.len()) * size_of::<String>();
            if bytes > DOCUMENT_BYTES {
                return Err(decode::too_large());
            }
            record.cells.resize(record.cells.len().max(column + 1), String::new());
            record.cells[column] = text;
            records.push(record);
        }
        drop(cells);
        if !records.is_empty() {
            let merged = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(broken)?;
            sheets.push(Sheet {
                name: sheet.name,
                records,
                merged: merged.into_iter().map(Merged::from).collect(),
            });
        }
    }
    Ok(sheets)
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => DATE.to_owned(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
