//! What the values of a column look like, for when its name does not say what it holds.

use std::collections::HashSet;

use termhood_read::plumbing::Record;

use crate::list::words::{decision, status};

pub(super) fn values(body: &[Record], column: usize) -> impl Iterator<Item = &str> {
    body.iter().map(move |record| record.cell(column)).filter(|cell| !cell.is_empty())
}

pub(super) fn distinct(body: &[Record], column: usize) -> usize {
    values(body, column).collect::<HashSet<_>>().len()
}

pub(super) fn has_words(body: &[Record], column: usize) -> bool {
    values(body, column).any(|cell| cell.chars().any(char::is_alphabetic))
}

/// Whether a column counts the rows, perhaps under a header that is not known.
pub(super) fn is_numbering(body: &[Record], column: usize) -> bool {
    body.len() > 2 && values(&body[1..], column).all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn has_decisions(body: &[Record], column: usize) -> bool {
    mostly(body, column, |cell| decision(cell).is_some() || status(cell).is_some())
}

pub(super) fn has_statuses(body: &[Record], column: usize) -> bool {
    mostly(body, column, |cell| status(cell).is_some())
}

fn mostly(body: &[Record], column: usize, test: impl Fn(&str) -> bool) -> bool {
    values(body, column).filter(|cell| test(cell)).count() * 2 > values(body, column).count()
}

/// The median number of cells in a row, and at least two.
pub(super) fn usual_width(body: &[Record]) -> usize {
    let mut widths: Vec<_> = body.iter().map(|record| record.cells.len()).collect();
    widths.sort_unstable();
    widths[widths.len() / 2].max(2)
}
