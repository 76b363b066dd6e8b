//! Markdown, by way of HTML, which it may also contain.

use pulldown_cmark::{Event, Options, Parser};

use super::html;
use crate::document::Document;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_DEFINITION_LIST)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS);

pub(super) fn document(id: &str, source: &str) -> Document {
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, Parser::new_ext(source, EXTENSIONS).map(with_prices));
    html::document(id, &page)
}

/// What lies between two prices, as in `$5 a month, or US$50`, is no formula.
fn with_prices(event: Event) -> Event {
    match event {
        Event::InlineMath(text)
            if text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(['\\', '^', '_', '=']) =>
        {
            Event::Text(format!("${text}$").into())
        }
        other => other,
    }
}
