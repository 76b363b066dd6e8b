//! Lists of terms, seeds and labels.

mod columns;
pub(crate) mod delimited;
mod names;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Result, unreadable};
use crate::files::is_stdin;
use crate::formats::{extension, text::is_binary};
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
    let bytes = decode::read_all(decode::without_bom(input))?;
    if is_binary(&bytes) {
        return Err(unreadable("not a list; save it as UTF-8 text, CSV, XLSX or TBX"));
    }
    let records = delimited::records(&decode::text(bytes)?, &extension(&path.to_string_lossy()), kind)?;
    columns::rows(&records, kind, options)
}
