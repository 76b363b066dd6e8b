//! Picks the writer for rows and columns.

use std::io::Write;

use crate::error::Error;
use crate::format::Format;
use crate::rows::Rows;
use crate::writers::{delimited, json_lines, parquet, terminal, xlsx};

pub(crate) fn write(rows: &Rows, format: Format, out: &mut (dyn Write + Send)) -> Result<(), Error> {
    match format {
        Format::Terminal => terminal::write(rows, out)?,
        Format::Tsv => delimited::write_tsv(rows, out)?,
        Format::Csv => delimited::write_csv(rows, out)?,
        Format::JsonLines => json_lines::write(rows, out)?,
        Format::Xlsx => xlsx::write(rows, out)?,
        Format::Parquet => parquet::write(rows, out)?,
        _ => return Err(Error::NotTabular(format)),
    }
    Ok(())
}
