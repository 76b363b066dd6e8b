//! Reads the segment pairs of a part.

use std::cell::RefCell;
use std::ops::ControlFlow;

use crate::bytes::sniff::Layout;
use crate::content::Content;
use crate::error::{Error, Result, Warning};
use crate::formats::table::names_documents;
use crate::language::LanguageTag;
use crate::options::Options;
use crate::output::Output;
use crate::part::Part;
use crate::segments::columns::LanguageColumns;
use crate::segments::format::Units;
use crate::segments::pairing::{self, Direction, Pair};
use crate::table::delimited;
use crate::table::record::Rows;
use crate::table::separator::{Expected, Width};
use crate::table::sheet::Sheet;
use crate::xml::Xml;

/// The files of a part that gave no pairs.
#[non_exhaustive]
#[derive(Clone, Debug, Default)]
pub struct Unpaired {
    /// Files that could not be read, and translation files with nothing in the two languages.
    pub warnings: Vec<Warning>,
    /// Files in one language, such as a PDF or a table of documents.
    pub monolingual: Vec<String>,
}

/// Gives `sink` each segment pair of the part's translation files in turn, until it breaks.
///
/// Without a `target`, each file's first language other than `source` is taken.
pub fn read_pairs(
    part: &Part,
    source: &str,
    target: Option<&str>,
    options: &Options,
    sink: &mut dyn FnMut(Pair) -> ControlFlow<()>,
) -> std::result::Result<Unpaired, Error> {
    let direction = Direction { source: LanguageTag::new(source), target: target.map(LanguageTag::new) };
    let monolingual = RefCell::new(Vec::new());
    let read = |name: &str, content: Content, output: &mut Output<Pair>| {
        if !read_content(name, content, &direction, output)? {
            monolingual.borrow_mut().push(name.to_owned());
        }
        Ok(())
    };
    let warnings = part.walk(&read, Output::new(options, sink))?;
    Ok(Unpaired { warnings, monolingual: monolingual.into_inner() })
}

/// Reads the content if it is bilingual, and says whether it is.
fn read_content(
    name: &str,
    content: Content,
    direction: &Direction,
    output: &mut Output<Pair>,
) -> Result<bool> {
    let mut read_units =
        |units: Units| pairing::read(name, direction, output, |visit| units.read(visit)).map(|()| true);
    match content {
        Content::Text { layout: Layout::Xml, input, .. } => {
            Units::in_xml(&mut Xml::new(input)?).map_or(Ok(false), read_units)
        }
        Content::Text { layout: Layout::Gettext, input, .. } => read_units(Units::Gettext(input)),
        Content::Text { layout: Layout::Table, extension, input } => {
            let is_header =
                |cells: &[&str]| LanguageColumns::in_header(cells, 0).is_some() || names_documents(cells);
            let records = delimited::streamed(
                input,
                extension,
                &Expected { is_header: &is_header, width: Width::Either },
            )?;
            read_table(name, Rows::delimited(records)?, direction, output)
        }
        Content::Workbook(sheets) => {
            let (mut is_bilingual, has_several) = (false, sheets.len() > 1);
            // Beside a sheet with a header, one without holds notes.
            let has_header = |sheet: &Sheet| LanguageColumns::under_header(sheet.top()).is_some();
            let needs_header = sheets.iter().any(has_header);
            for sheet in sheets.into_iter().filter(|sheet| !needs_header || has_header(sheet)) {
                let name = if has_several { format!("{name}/{}", sheet.name) } else { name.to_owned() };
                let rows = Rows::of_sheet(sheet.records);
                output.file(&name, |output| {
                    read_table(&name, rows, direction, output).map(|is_read| is_bilingual |= is_read)
                })?;
            }
            Ok(is_bilingual || needs_header)
        }
        _ => Ok(false),
    }
}

fn read_table(name: &str, rows: Rows, direction: &Direction, output: &mut Output<Pair>) -> Result<bool> {
    let is_monolingual = rows.top.iter().any(|record| names_documents(&record.cells));
    let unnamed = || LanguageColumns::without_header(&rows.top).filter(|_| !is_monolingual);
    let Some(columns) = LanguageColumns::under_header(&rows.top).or_else(unnamed) else { return Ok(false) };
    if columns.header_rows == 0 {
        let source = &direction.source;
        output.warn(
            name,
            format!(
                "no header, so the first column is taken for {source}; name the languages above the columns"
            ),
        )?;
    }
    pairing::read(name, direction, output, |visit| {
        rows.each(columns.header_rows, |record| columns.visit(record, visit))
    })?;
    Ok(true)
}
