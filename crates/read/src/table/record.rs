//! A row of a sheet or of delimited text.

use crate::error::{Result, unreadable};

/// How many rows at the top of a table are searched for its header.
pub const HEADER_LINES: usize = 12;

/// A row of a table that has something in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The line of the file, or the row of the sheet, from 1.
    pub line: usize,
    /// The cells, from the first column.
    pub cells: Vec<String>,
}

impl Record {
    /// The text of a cell, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// How many cells have text.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// A table whose top rows have been read, so that its header can be found before the rest streams past.
pub(crate) struct Rows<'a> {
    pub top: Vec<Record>,
    rest: Box<dyn Iterator<Item = Result<Record>> + 'a>,
    /// Whether a row wider than the header shows a separator that should have been quoted.
    is_delimited: bool,
}

impl<'a> Rows<'a> {
    pub fn delimited(mut records: impl Iterator<Item = Result<Record>> + 'a) -> Result<Self> {
        let top = records.by_ref().take(HEADER_LINES).collect::<Result<_>>()?;
        Ok(Self { top, rest: Box::new(records), is_delimited: true })
    }

    pub fn of_sheet(mut records: Vec<Record>) -> Self {
        let rest = records.split_off(records.len().min(HEADER_LINES));
        Self { top: records, rest: Box::new(rest.into_iter().map(Ok)), is_delimited: false }
    }

    /// Visits each row under the header.
    pub fn each(self, header_rows: usize, mut visit: impl FnMut(&Record) -> Result) -> Result {
        let header = header_rows.checked_sub(1).filter(|_| self.is_delimited);
        let width = header.map_or(usize::MAX, |header| self.top[header].cells.len());
        for record in self.top.into_iter().skip(header_rows).map(Ok).chain(self.rest) {
            let record = record?;
            if record.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                return Err(unreadable(format!(
                    "line {}: more than the header's {width} columns; put quotation marks around a cell that holds the separator",
                    record.line
                )));
            }
            visit(&record)?;
        }
        Ok(())
    }
}
