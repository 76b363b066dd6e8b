//! Markdown, by way of HTML, which it may also contain.

use pulldown_cmark::{Options, Parser};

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
    pulldown_cmark::html::push_html(&mut page, Parser::new_ext(source, EXTENSIONS));
    html::document(id, &page)
}
