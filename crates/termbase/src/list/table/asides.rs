//! Notes that someone has typed beside a table, past an empty column.

use termhood_read::plumbing::{HEADER_LINES, Record};

use crate::list::headings::heading;
use crate::list::row::ListKind;
use crate::list::words::decision;

/// A column of the table is filled in more than one row of this many.
const SPARSE: usize = 3;

/// Takes the notes out, and names them.
pub(super) fn remove(records: &mut [Record], kind: ListKind) -> Vec<String> {
    let mut filled = vec![0; records.iter().map(|record| record.cells.len()).max().unwrap_or(0)];
    for record in &*records {
        record
            .cells
            .iter()
            .zip(&mut filled)
            .for_each(|(cell, count)| *count += usize::from(!cell.is_empty()));
    }
    let is_dense = |count: usize| count > 1 && count * SPARSE > records.len();
    let Some(last_dense) = filled.iter().rposition(|&count| is_dense(count)) else { return Vec::new() };
    let Some(gap) = (last_dense..filled.len()).find(|&column| filled[column] == 0) else { return Vec::new() };

    let beside = |record: &Record| {
        record.cells.iter().skip(gap).filter(|cell| !cell.is_empty()).cloned().collect::<Vec<_>>()
    };
    let has_header =
        records.iter().take(HEADER_LINES).flat_map(beside).any(|cell| heading(&cell, kind).is_some());
    if has_header || records.iter().flat_map(beside).any(|cell| decision(&cell).is_some()) {
        return Vec::new();
    }
    let mut named = Vec::new();
    for record in records {
        named.extend((!beside(record).is_empty()).then(|| note_in(record.line)));
        record.cells.truncate(gap);
    }
    named
}

pub(super) fn note_in(line: usize) -> String {
    format!("the text beside the table in row {line}")
}
