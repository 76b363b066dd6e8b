//! TSV for scripts, and CSV for spreadsheets.

use std::io::{self, Write};

use crate::rows::{Rows, Value};

pub(super) fn write_tsv(rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    let mut text = Vec::new();
    for line in rows.lines() {
        text.clear();
        for (n, value) in line.enumerate() {
            if n > 0 {
                text.push(b'\t');
            }
            write!(text, "{value}")?;
        }
        text.push(b'\n');
        out.write_all(&text)?;
    }
    Ok(())
}

pub(super) fn write_csv(rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    // Without the byte order mark Excel reads a legacy code page.
    out.write_all("\u{FEFF}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    for line in rows.lines() {
        writer.write_record(line.map(guarded)).map_err(io_error)?;
    }
    writer.flush()
}

/// Keeps the kind of a failure to write, which the library's own conversion loses.
pub(super) fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// Keeps a spreadsheet from running text as a formula. An apostrophe is guarded too, so that a reader can
/// always take one off.
fn guarded(value: Value) -> String {
    let is_number = match value {
        Value::Number(number) => number.is_finite(),
        _ => value.kind().is_numeric(),
    };
    let text = value.text();
    let text = text.trim();
    if !is_number && text.starts_with(['=', '+', '-', '@', '\'']) { format!("'{text}") } else { text.into() }
}
