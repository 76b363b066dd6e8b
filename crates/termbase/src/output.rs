//! Sends a term base or a report to the writer of a format.

use std::io::Write;
use std::path::Path;

use crate::columns;
use crate::error::Error;
use crate::findings::{Excerpt, Finding, Report};
use crate::format::Format;
use crate::model::terminology::Terminology;
use crate::rows::Value;
use crate::save::{buffered, save};
use crate::table::Table;
use crate::writers::delivery::Delivery;
use crate::writers::{html, pairs, skos, tabular, tbx, word2vec};

impl Terminology {
    /// Writes the term base. `out` need not be buffered.
    pub fn write(&self, format: Format, out: impl Write + Send) -> Result<(), Error> {
        buffered(out, |out| self.write_buffered(format, out))
    }

    /// Saves the term base as [`save_atomically`](crate::save_atomically) does.
    pub fn save(&self, format: Format, path: &Path) -> Result<(), Error> {
        save(path, |out| self.write_buffered(format, out))
    }

    /// The columns that a TSV file of it has: each name, with a value for each concept.
    pub fn cells(&self) -> Vec<(String, Vec<Value<'_>>)> {
        let rows = columns::view(self, Format::Tsv);
        let columns = rows.columns.iter();
        columns
            .map(|column| (column.name.to_string(), (0..rows.len).map(|row| column.get(row)).collect()))
            .collect()
    }

    fn write_buffered(&self, format: Format, out: &mut (dyn Write + Send)) -> Result<(), Error> {
        let delivery = || Delivery::new(self);
        match format {
            Format::Tbx2 => tbx::write(&delivery(), &tbx::VERSION_2, out),
            Format::Tbx3 => tbx::write(&delivery(), &tbx::VERSION_3, out),
            Format::Skos => skos::write(&delivery(), out),
            Format::Word2Vec => word2vec::write(&delivery(), out),
            Format::Html => html::glossary::write(&delivery(), out),
            Format::OmegaT => pairs::write_omegat(&delivery(), out),
            Format::Weblate => pairs::write_weblate(&delivery(), out),
            Format::Pairs => pairs::write_for_machines(&delivery(), out),
            _ => tabular::write(&columns::view(self, format), format, out),
        }
    }
}

impl Report {
    /// The columns of `termhood check`.
    pub fn table(&self) -> Table {
        let fixed = ["term", "finding", "found", "expected", "document", "place", "text"];
        let mut table = Table::new(fixed.into_iter().chain(["source_text", "found_count", "expected_count"]));
        for finding in &self.findings {
            let Finding { term, expected, document, place, text, counts, .. } = finding;
            table.push(vec![
                term.into(),
                finding.kind.name().into(),
                (&text.found).into(),
                expected.into(),
                document.into(),
                place.into(),
                text.text().into(),
                finding.source_text.as_ref().map(Excerpt::text).into(),
                counts.map(|(found, _)| found).into(),
                counts.map(|(_, expected)| expected).into(),
            ]);
        }
        table.for_reading(&["text", "source_text"])
    }

    /// Writes the report as HTML, or in a [tabular](Format::is_tabular) format. `out` need not be buffered.
    pub fn write(&self, format: Format, out: impl Write + Send) -> Result<(), Error> {
        match format {
            Format::Html => buffered(out, |out| Ok(html::report::write(self, out)?)),
            _ => self.table().write(format, out),
        }
    }

    /// Saves the report as [`save_atomically`](crate::save_atomically) does.
    pub fn save(&self, format: Format, path: &Path) -> Result<(), Error> {
        save(path, |out| self.write(format, out))
    }
}
