//! An Excel workbook with typed cells, a frozen header and filters.

use std::io::{self, Write};

use rust_xlsxwriter::{DataValidation, DocProperties, ExcelDateTime, Format, Workbook, XlsxError};
use unicode_width::UnicodeWidthStr;

use crate::Error;
use crate::rows::{Rows, Value};
use crate::text::rounded;

/// Excel's limits. The header takes one of its 1,048,576 rows, and it counts UTF-16 units.
const MAX_ROWS: usize = 1_048_575;
const MAX_COLUMNS: usize = 16_384;
const MAX_CELL: usize = 32_767;

/// Rows from which the columns' widths are judged.
const SAMPLE: usize = 500;

pub(super) fn write(rows: &Rows, out: &mut dyn Write) -> Result<(), Error> {
    check_limits(rows)
        .map_err(|limit| Error::DoesNotFit(format!("{limit}; write TSV or Parquet instead")))?;
    Ok(out.write_all(&workbook(rows).map_err(io::Error::other)?)?)
}

fn check_limits(rows: &Rows) -> Result<(), String> {
    if rows.len > MAX_ROWS {
        return Err(format!("Excel holds {MAX_ROWS} rows under a header, and there are {}", rows.len));
    }
    if rows.columns.len() > MAX_COLUMNS {
        return Err(format!("Excel holds {MAX_COLUMNS} columns, and there are {}", rows.columns.len()));
    }
    for column in rows.columns.iter().filter(|column| !column.kind.is_numeric()) {
        let overflows = |text: &str| text.len() > MAX_CELL && text.encode_utf16().count() > MAX_CELL;
        if let Some(row) = (0..rows.len).find(|&row| overflows(&column.get(row).text())) {
            let (name, row) = (column.name, row + 2);
            return Err(format!(
                "an Excel cell holds {MAX_CELL} characters, and the {name} in row {row} has more"
            ));
        }
    }
    Ok(())
}

fn workbook(rows: &Rows) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // The default is the time of writing, which would change the bytes.
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let sheet = workbook.add_worksheet_with_constant_memory()?;
    sheet.set_name(rows.title)?.set_freeze_panes(1, 1)?;
    sheet.autofilter(0, 0, rows.len as u32, rows.columns.len().saturating_sub(1) as u16)?;

    // The text format keeps OCT4 from turning into a date when someone edits the cell.
    let (header, text, general) =
        (Format::new().set_bold(), Format::new().set_num_format("@"), Format::new());
    for (x, column) in (0..).zip(&rows.columns) {
        let widest = (0..rows.len.min(SAMPLE)).map(|row| column.get(row).text().width()).max().unwrap_or(0);
        // The header needs room for its filter button.
        sheet.set_column_width(x, (widest + 2).max(column.name.width() + 5).min(60) as f64)?;
        if !column.kind.is_numeric() {
            sheet.set_column_format(x, &text)?;
        }
        if !column.choices.is_empty() && rows.len > 0 {
            let choices = DataValidation::new().allow_list_strings(column.choices)?;
            sheet.add_data_validation(1, x, rows.len as u32, x, &choices)?;
        }
        sheet.write_string_with_format(0, x, Value::Text(column.name).text(), &header)?;
    }
    for (y, row) in (1..).zip(0..rows.len) {
        for (x, value) in (0..).zip(rows.row(row)) {
            match value {
                Value::Empty | Value::List([]) => continue,
                Value::Integer(integer) => sheet.write_number_with_format(y, x, integer as f64, &general),
                Value::Number(number) if number.is_finite() => {
                    sheet.write_number_with_format(y, x, rounded(number), &general)
                }
                _ => sheet.write_string_with_format(y, x, value.text(), &text),
            }?;
        }
    }
    workbook.save_to_buffer()
}
