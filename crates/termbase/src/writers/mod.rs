//! One writer for each format. All are given a buffered output.

mod delimited;
mod json_lines;
mod parquet;
pub(crate) mod skos;
pub(crate) mod tbx;
mod terminal;
pub(crate) mod word2vec;
mod xlsx;

use std::io::Write;

use crate::rows::Rows;
use crate::{Error, Format};

pub(crate) fn write_rows(rows: &Rows, format: Format, out: &mut (dyn Write + Send)) -> Result<(), Error> {
    match format {
        Format::Terminal => terminal::write(rows, out)?,
        Format::Tsv => delimited::write_tsv(rows, out)?,
        Format::Csv => delimited::write_csv(rows, out)?,
        Format::JsonLines => json_lines::write(rows, out)?,
        Format::Xlsx => xlsx::write(rows, out)?,
        Format::Parquet => parquet::write(rows, out)?,
        Format::Tbx2 | Format::Tbx3 | Format::Skos | Format::Word2Vec => {
            return Err(Error::NotTabular(format));
        }
    }
    Ok(())
}
