//! The sheets of a workbook, whatever its format.

use std::ops::RangeInclusive;

use super::record::{HEADER_LINES, Record};
use crate::error::{Fault, Result, over_limit};
use crate::limits::{COLUMNS, DOCUMENT_BYTES};

/// Stands for a date, whose typed form the workbook no longer holds.
pub const DATE: &str = "#DATE";

/// One sheet of a workbook.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The name on its tab.
    pub name: String,
    /// The rows that have something in them.
    pub records: Vec<Record>,
    /// The blocks of merged cells. Only the first cell of each has the text.
    pub merged: Vec<Merged>,
}

impl Sheet {
    /// The rows among which a header may lie.
    pub fn top(&self) -> &[Record] {
        &self.records[..self.records.len().min(HEADER_LINES)]
    }
}

/// A block of cells that shows one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merged {
    /// The rows, from 1, as in [`Record::line`].
    pub lines: RangeInclusive<usize>,
    /// The columns, from 0, as in [`Record::cell`].
    pub columns: RangeInclusive<usize>,
}

/// Gathers the cells of a workbook, within the limit of memory.
#[derive(Default)]
pub(super) struct Sheets {
    sheets: Vec<Sheet>,
    bytes: usize,
}

impl Sheets {
    pub fn start(&mut self, name: String) {
        self.sheets.push(Sheet { name, ..Sheet::default() });
    }

    /// Sets a cell of the last sheet. Rows come in order.
    pub fn set(&mut self, line: usize, column: usize, text: &str) -> Result {
        let Some(sheet) = self.sheets.last_mut().filter(|_| !text.trim().is_empty()) else { return Ok(()) };
        if column >= COLUMNS {
            return Err(over_limit(format!("row {line}: over the limit of {COLUMNS} columns")));
        }
        let mut record =
            sheet.records.pop_if(|last| last.line == line).unwrap_or(Record { line, cells: Vec::new() });
        self.bytes += text.len() + (column + 1).saturating_sub(record.cells.len()) * size_of::<String>();
        self.bytes += if record.cells.is_empty() { size_of::<Record>() } else { 0 };
        if self.bytes > DOCUMENT_BYTES {
            return Err(too_many_cells());
        }
        record.cells.resize(record.cells.len().max(column + 1), String::new());
        text.clone_into(&mut record.cells[column]);
        sheet.records.push(record);
        Ok(())
    }

    pub fn merge(&mut self, blocks: impl IntoIterator<Item = Merged>) {
        if let Some(sheet) = self.sheets.last_mut() {
            sheet.merged.extend(blocks);
        }
    }

    /// The sheets that have something in them.
    pub fn finish(mut self) -> Vec<Sheet> {
        self.sheets.retain(|sheet| !sheet.records.is_empty());
        self.sheets
    }
}

pub(super) fn too_many_cells() -> Fault {
    over_limit(format!("its cells take over the limit of {} MiB; save it as CSV", DOCUMENT_BYTES >> 20))
}
