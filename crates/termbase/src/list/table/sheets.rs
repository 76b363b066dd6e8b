//! Gets the rows of a text file, or of the right sheets of a workbook.

use termhood_read::plumbing::{
    DATE, Expected, LanguageTag, Merged, Record, Result, Sheet, Width, collapse, delimited_records,
    unreadable,
};

use crate::list::headings::heading;
use crate::list::listed::Listed;
use crate::list::row::ListKind;
use crate::list::table::{asides, header, rows};

/// Far more than any list merges, and few enough that overlapping ranges cannot fill the memory.
const MERGED_BYTES: usize = 1 << 28;

pub(in crate::list) fn of_text(
    text: &str,
    extension: &str,
    kind: ListKind,
    language: Option<&LanguageTag>,
) -> Result<Listed> {
    let is_header = |cells: &[&str]| {
        let headings: Vec<_> = cells.iter().filter_map(|cell| heading(cell, kind)).collect();
        headings.len() > 1 || headings.iter().any(|heading| heading.names_terms())
    };
    let width = match kind {
        ListKind::Terms | ListKind::Known | ListKind::Base => Width::One,
        ListKind::Seeds => Width::Either,
        ListKind::Labels => Width::Several,
    };
    let mut records = delimited_records(text, extension, &Expected { is_header: &is_header, width })?;
    let mut listed = Listed::default();
    prepare(&mut records, kind).into_iter().for_each(|aside| listed.ignore(aside));
    rows::read(&records, rows::Shape::Delimited, kind, language, &mut listed)?;
    rows::finish(&mut listed);
    Ok(listed)
}

/// Reads the first sheet that has a header and every sheet with the same header or, if none has one, the first sheet.
pub(in crate::list) fn of_workbook(
    mut sheets: Vec<Sheet>,
    kind: ListKind,
    language: Option<&LanguageTag>,
) -> Result<Listed> {
    let mut asides = Vec::new();
    for sheet in &mut sheets {
        fill_merged(sheet)?;
        asides.push(prepare(&mut sheet.records, kind));
    }
    let header_of = |sheet: &Sheet| {
        header::find(&sheet.records, kind).map(|at| sheet.records[at].cells.join("\t").to_lowercase())
    };
    let first = sheets.iter().find_map(header_of);
    let mut listed = Listed::default();
    for (n, (sheet, asides)) in sheets.iter().zip(asides).enumerate() {
        if header_of(sheet) != first || (first.is_none() && n > 0) {
            listed.ignore(format!("the sheet `{}`", sheet.name));
            continue;
        }
        asides.into_iter().for_each(|aside| listed.ignore(aside));
        let before = listed.entries.len();
        rows::read(&sheet.records, rows::Shape::Sheet(&sheet.merged), kind, language, &mut listed)?;
        if let Some(entry) = listed.entries[before..].iter().find(|entry| entry.row.term == DATE) {
            return Err(unreadable(format!(
                "sheet {:?}, row {}: the term has been turned into a date; format the cell as text and type it again",
                sheet.name, entry.row.line
            )));
        }
    }
    rows::finish(&mut listed);
    Ok(listed)
}

/// Tidies the cells, and takes out and names the notes beside the table.
fn prepare(records: &mut Vec<Record>, kind: ListKind) -> Vec<String> {
    records.iter_mut().flat_map(|record| &mut record.cells).for_each(|cell| *cell = collapse(cell));
    let asides = asides::remove(records, kind);
    records.retain(|record| record.filled() > 0);
    asides
}

/// A merged cell keeps its value at the top, and means it for every row that it spans.
fn fill_merged(sheet: &mut Sheet) -> Result {
    let mut bytes = 0;
    for Merged { lines, columns } in &sheet.merged {
        let start = sheet.records.partition_point(|record| record.line < *lines.start());
        let Some((top, below)) = sheet.records[start..].split_first_mut() else { continue };
        let (column, value) = (*columns.start(), top.cell(*columns.start()));
        if top.line != *lines.start() || value.is_empty() {
            continue;
        }
        for record in below.iter_mut().take_while(|record| lines.contains(&record.line)) {
            bytes +=
                value.len() + (column + 1).saturating_sub(record.cells.len()).max(1) * size_of::<String>();
            if bytes > MERGED_BYTES {
                let limit = MERGED_BYTES >> 20;
                return Err(unreadable(format!(
                    "its merged cells stand for more than the limit of {limit} MiB; split the workbook"
                )));
            }
            record.cells.resize(record.cells.len().max(column + 1), String::new());
            record.cells[column] = value.to_owned();
        }
    }
    Ok(())
}
