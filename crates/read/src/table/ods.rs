//! The visible sheets of an OpenDocument spreadsheet. calamine does not give its merged cells.

use std::collections::HashSet;

use super::sheet::{DATE, Merged, Sheet, Sheets};
use crate::error::Result;
use crate::xml::{Node, Xml};

/// A cell that has text, and the columns that it fills.
struct Cell {
    columns: std::ops::Range<usize>,
    text: String,
}

/// Reads `content.xml`.
pub(crate) fn sheets(xml: &mut Xml) -> Result<Vec<Sheet>> {
    let (mut sheets, mut line) = (Sheets::default(), 1_usize);
    let (mut style, mut hidden_styles) = (None, HashSet::new());
    while xml.next_element()? {
        match xml.name() {
            "style" => style = xml.attribute("name"),
            "table-properties" if xml.has("display", &["false"]) => hidden_styles.extend(style.take()),
            "table" if xml.attribute("style-name").is_some_and(|style| hidden_styles.contains(&style)) => {
                xml.skip()?
            }
            "table" => {
                sheets.start(xml.attribute("name").unwrap_or_default());
                line = 1;
            }
            "table-row" => {
                let next_line = line.saturating_add(count(xml, "number-rows-repeated"));
                let cells = row(xml, line, &mut sheets)?;
                // A sheet ends with one empty row that is repeated a million times.
                for line in (line..next_line).take_while(|_| !cells.is_empty()) {
                    for cell in &cells {
                        cell.columns.clone().try_for_each(|column| sheets.set(line, column, &cell.text))?;
                    }
                }
                line = next_line;
            }
            "tracked-changes" | "shapes" => xml.skip()?,
            _ => {}
        }
    }
    Ok(sheets.finish())
}

fn count(xml: &Xml, attribute: &str) -> usize {
    xml.attribute(attribute).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1).max(1) as usize
}

fn row(xml: &mut Xml, line: usize, sheets: &mut Sheets) -> Result<Vec<Cell>> {
    let (depth, mut cells, mut column) = (xml.path.len(), Vec::new(), 0);
    while let Some(node) = xml.next_within(depth)? {
        if !matches!(node, Node::Open) {
            continue;
        }
        let columns = column..column + count(xml, "number-columns-repeated");
        let (height, width) = (count(xml, "number-rows-spanned"), count(xml, "number-columns-spanned"));
        if height > 1 || width > 1 {
            sheets.merge([Merged { lines: line..=line + height - 1, columns: column..=column + width - 1 }]);
        }
        let (is_covered, is_date) = (xml.name() != "table-cell", xml.has("value-type", &["date", "time"]));
        let text = text(xml)?;
        column = columns.end;
        if !is_covered && !text.trim().is_empty() {
            cells.push(Cell { columns, text: if is_date { DATE.to_owned() } else { text } });
        }
    }
    Ok(cells)
}

fn text(xml: &mut Xml) -> Result<String> {
    let (mut text, mut paragraphs) = (String::new(), 0);
    xml.inside(|within, piece| match within {
        [paragraph] if paragraph == "p" && piece.is_empty() => {
            text.push_str(if paragraphs > 0 { "\n" } else { "" });
            paragraphs += 1;
        }
        [paragraph, .., last] if paragraph == "p" && matches!(last.as_str(), "s" | "tab" | "line-break") => {
            text.push(' ')
        }
        [paragraph, ..] if paragraph == "p" => text.push_str(piece),
        _ => {}
    })?;
    Ok(text)
}
