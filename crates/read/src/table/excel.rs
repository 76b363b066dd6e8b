//! The visible sheets of XLSX and XLS workbooks.

use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx};

use super::sheet::{DATE, Merged, Sheet, Sheets, too_many_cells};
use crate::bytes::contain::contain;
use crate::bytes::package::Package;
use crate::error::{Result, damaged, encrypted};
use crate::limits::DOCUMENT_BYTES;

/// The member that every XLSX file has.
pub(crate) const WORKBOOK: &str = "xl/workbook.xml";

pub(crate) fn xlsx(package: Package) -> Result<Vec<Sheet>> {
    let input = package.into_measured()?;
    let broken = |error| damaged("XLSX", error);
    contain("XLSX", || {
        let (mut workbook, mut sheets) = (Xlsx::new(input).map_err(broken)?, Sheets::default());
        for name in visible(workbook.sheets_metadata()) {
            sheets.start(name.clone());
            sheets.merge(workbook.merge_cells_by_sheet_name(&name).map_err(broken)?.into_iter().map(merged));
            // Cell by cell, since one stray cell in a far corner would make a whole range enormous.
            let mut cells = workbook.worksheet_cells_reader(&name).map_err(broken)?;
            while let Some(cell) = cells.next_cell().map_err(broken)? {
                let (row, column) = cell.get_position();
                sheets.set(row as usize + 1, column as usize, &text(cell.get_value().clone().into()))?;
            }
        }
        Ok(sheets.finish())
    })
}

pub(crate) fn xls(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let broken = |error| match error {
        XlsError::Password => encrypted(),
        XlsError::CellLimitExceeded { .. } => too_many_cells(),
        error => damaged("XLS", error),
    };
    let mut options = XlsOptions::default();
    options.max_cells = DOCUMENT_BYTES / size_of::<Data>();
    contain("XLS", || {
        let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(broken)?;
        let mut sheets = Sheets::default();
        for name in visible(workbook.sheets_metadata()) {
            sheets.start(name.clone());
            sheets.merge(workbook.merge_cells_by_sheet_name(&name).map_err(broken)?.into_iter().map(merged));
            let range = workbook.worksheet_range(&name).map_err(broken)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheets.set(top as usize + row + 1, left as usize + column, &text(value.clone()))?;
            }
        }
        Ok(sheets.finish())
    })
}

fn visible(sheets: &[calamine::Sheet]) -> Vec<String> {
    let shown = sheets
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    shown.map(|sheet| sheet.name.clone()).collect()
}

fn merged(Dimensions { start, end }: Dimensions) -> Merged {
    Merged { lines: start.0 as usize + 1..=end.0 as usize + 1, columns: start.1 as usize..=end.1 as usize }
}

fn text(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => DATE.to_owned(),
        other => other.to_string(),
    }
}
