//! Plain tables, for results that are not concepts.

use std::io::Write;
use std::path::Path;

use crate::cell::Cell;
use crate::error::Error;
use crate::format::Format;
use crate::rows::{Column, Rows};
use crate::save::{buffered, save};
use crate::writers::tabular;

/// Rows under named columns: a concordance, an evaluation or a list of scores.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    columns: Vec<String>,
    right_aligned: Vec<String>,
    prose: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Starts a table with no rows.
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            columns: columns.into_iter().map(Into::into).collect(),
            right_aligned: Vec::new(),
            prose: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// Sets a column of text flush right on a terminal, as a concordance's left context should be.
    #[must_use]
    pub fn align_right(mut self, column: &str) -> Self {
        self.right_aligned.push(column.into());
        self
    }

    /// Names the columns of sentences, which a workbook wraps and a terminal cuts short.
    #[must_use]
    pub fn for_reading(mut self, sentences: &[&str]) -> Self {
        self.prose.extend(sentences.iter().map(|&name| name.to_owned()));
        self
    }

    /// Adds a row. A short one ends in empty cells.
    ///
    /// # Panics
    ///
    /// If the row has more cells than the table has columns.
    pub fn push(&mut self, row: Vec<Cell>) {
        assert!(row.len() <= self.columns.len(), "the row has more cells than the table has columns");
        self.rows.push(row);
    }

    /// The columns' names.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The rows, as they were pushed.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// Writes the table in a [tabular](Format::is_tabular) format. `out` need not be buffered.
    pub fn write(&self, format: Format, out: impl Write + Send) -> Result<(), Error> {
        buffered(out, |out| tabular::write(&self.view(), format, out))
    }

    /// Saves the table as [`save_atomically`](crate::save_atomically) does.
    pub fn save(&self, format: Format, path: &Path) -> Result<(), Error> {
        save(path, |out| tabular::write(&self.view(), format, out))
    }

    fn view(&self) -> Rows<'_> {
        let columns = self.columns.iter().enumerate().map(|(n, name)| {
            let mut column = Column::of_cells(name, self.rows.len(), move |row| self.rows[row].get(n));
            column.right_aligned |= self.right_aligned.contains(name);
            column.is_prose = self.prose.contains(name);
            column
        });
        Rows {
            title: "Results",
            columns: columns.collect(),
            len: self.rows.len(),
            is_styled: !self.prose.is_empty(),
        }
    }
}
