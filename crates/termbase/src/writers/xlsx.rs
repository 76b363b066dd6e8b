//! An Excel workbook with typed cells, a frozen header and filters.

use std::fmt;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rust_xlsxwriter::{
    Color, DataValidation, DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use crate::error::Error;
use crate::rows::{Rows, Value};
use crate::text::{one_line, rounded};

/// Excel's limits. The header takes one of its 1,048,576 rows, and it counts UTF-16 units.
const MAX_ROWS: usize = 1_048_575;
const MAX_COLUMNS: usize = 16_384;
const MAX_CELL: usize = 32_767;

/// Rows from which the columns' widths are judged.
const SAMPLE: usize = 500;

/// Widths in characters: around a cell's text, beside a header, and of the widest columns.
const CELL_PADDING: usize = 2;
const FILTER_BUTTON: usize = 5;
const MAX_WIDTH: usize = 60;
const MAX_WRAPPED_WIDTH: usize = 32;
const HEADER_COLOUR: Color = Color::RGB(0x1F_4E_5F);

/// Upper bounds on the XML around a cell, its share of the row's included, and on one escaped character.
const CELL_MARKUP: usize = 112;
const ESCAPE_BYTES: usize = 6;

pub(super) fn write(rows: &Rows, out: &mut dyn Write) -> Result<(), Error> {
    check_limits(rows)
        .map_err(|limit| Error::DoesNotFit(format!("{limit}; write TSV or Parquet instead")))?;
    check_temporary_space(rows)?;
    // Another program may still take the space meanwhile.
    let built = catch_unwind(AssertUnwindSafe(|| workbook(rows)));
    let bytes = built.map_err(|_| no_temporary_file("it could not be written"))?.map_err(io::Error::other)?;
    Ok(out.write_all(&bytes)?)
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
            let (name, row) = (&column.name, row + 2);
            return Err(format!(
                "an Excel cell holds {MAX_CELL} characters, and the {name} in row {row} has more"
            ));
        }
    }
    Ok(())
}

/// The library streams rows to a temporary file, and panics if it cannot. So first try that there is room.
fn check_temporary_space(rows: &Rows) -> io::Result<()> {
    let cell_bytes = |value: Value| {
        let text = value.text();
        CELL_MARKUP + text.len() + ESCAPE_BYTES * text.matches(['&', '<', '>', '_']).count()
    };
    let needed: usize = rows.lines().flatten().map(cell_bytes).sum();
    let trial = || io::copy(&mut io::repeat(0).take(needed as u64), &mut tempfile::tempfile()?);
    trial().map(drop).map_err(no_temporary_file)
}

fn no_temporary_file(cause: impl fmt::Display) -> io::Error {
    let folder = std::env::temp_dir();
    io::Error::other(format!(
        "a workbook needs a temporary file in {}: {cause}; free some space there, or set TMPDIR to another folder",
        folder.display()
    ))
}

struct Styles {
    header: Format,
    text: Format,
    number: Format,
}

impl Styles {
    fn of(rows: &Rows) -> Self {
        // The text format keeps OCT4 from turning into a date when someone edits the cell.
        let plain = Self {
            header: Format::new().set_bold(),
            text: Format::new().set_num_format("@"),
            number: Format::new(),
        };
        if !rows.is_styled {
            return plain;
        }
        Self {
            header: plain.header.set_background_color(HEADER_COLOUR).set_font_color(Color::White),
            text: plain.text.set_text_wrap().set_align(FormatAlign::Top),
            number: plain.number.set_align(FormatAlign::Top),
        }
    }
}

fn workbook(rows: &Rows) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // The default is the time of writing, which would change the bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    let sheet = workbook.add_worksheet_with_constant_memory()?;
    sheet.set_name(rows.title)?.set_freeze_panes(1, 1)?;
    sheet.autofilter(0, 0, rows.len as u32, rows.columns.len().saturating_sub(1) as u16)?;
    let styles = Styles::of(rows);
    write_header(sheet, rows, &styles)?;
    write_body(sheet, rows, &styles)?;
    workbook.save_to_buffer()
}

fn write_header(sheet: &mut Worksheet, rows: &Rows, styles: &Styles) -> Result<(), XlsxError> {
    for (x, column) in (0..).zip(&rows.columns) {
        let widest = (0..rows.len.min(SAMPLE)).map(|row| column.get(row).text().width()).max().unwrap_or(0);
        let width = (widest + CELL_PADDING).max(column.name.width() + FILTER_BUTTON);
        let most = if rows.is_styled && !column.is_prose { MAX_WRAPPED_WIDTH } else { MAX_WIDTH };
        sheet.set_column_width(x, width.min(most) as f64)?;
        if !column.kind.is_numeric() {
            sheet.set_column_format(x, &styles.text)?;
        }
        if !column.choices.is_empty() && rows.len > 0 {
            let choices = DataValidation::new().allow_list_strings(column.choices)?;
            sheet.add_data_validation(1, x, rows.len as u32, x, &choices)?;
        }
        sheet.write_string_with_format(0, x, one_line(&column.name), &styles.header)?;
    }
    Ok(())
}

fn write_body(sheet: &mut Worksheet, rows: &Rows, styles: &Styles) -> Result<(), XlsxError> {
    for (y, row) in (1..).zip(0..rows.len) {
        for (x, value) in (0..).zip(rows.row(row)).filter(|(_, value)| !value.is_blank()) {
            match value {
                Value::Integer(integer) => {
                    sheet.write_number_with_format(y, x, integer as f64, &styles.number)
                }
                Value::Number(number) if number.is_finite() => {
                    sheet.write_number_with_format(y, x, rounded(number), &styles.number)
                }
                _ => sheet.write_string_with_format(y, x, value.text(), &styles.text),
            }?;
        }
    }
    Ok(())
}
