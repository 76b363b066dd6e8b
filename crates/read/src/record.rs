//! A row of a sheet or of delimited text.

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
