//! ODT and ODP, packed or flat, without running headers, deleted text and generated lists.

use super::style::{Font, Style, Styles};
use crate::bytes::package::Package;
use crate::content::OPEN_DOCUMENT_TEXT;
use crate::error::Result;
use crate::mark::MarkKind;
use crate::prose::{Element, Flush, Prose};
use crate::xml::{Node, Xml, with_xml};

const STYLES: &str = "styles.xml";

const LEFT_OUT: [&str; 21] = [
    "master-styles",
    "meta",
    "settings",
    "tracked-changes",
    "annotation",
    "note-citation",
    "ruby-text",
    "page-number",
    "binary-data",
    "title",
    "desc",
    "table-of-content",
    "alphabetical-index",
    "illustration-index",
    "table-index",
    "bibliography",
    "hidden-text",
    "hidden-paragraph",
    "note-ref",
    "number",
    "object",
];

#[derive(Default)]
struct Reading {
    styles: Styles,
    /// The words between the start and the end of a mark for the index.
    indexed: Option<String>,
}

pub(crate) fn push(prose: &mut Prose, package: &mut Package, flush: Flush) -> Result {
    let mut reading = Reading::default();
    for part in [STYLES, OPEN_DOCUMENT_TEXT] {
        if package.has(part) {
            with_xml(package.member(part)?, |xml| reading.read(prose, xml, flush))?;
        }
    }
    Ok(())
}

/// Reads a document that is one XML file.
pub(crate) fn push_flat(prose: &mut Prose, xml: &mut Xml) -> Result {
    Reading::default().read(prose, xml, &mut |_| Ok(()))
}

fn is_in_paragraph(xml: &Xml) -> bool {
    xml.path.iter().any(|open| open == "p" || open == "h")
}

fn element(xml: &Xml) -> Option<Element> {
    match xml.name() {
        "span" | "a" => Some(Element::Inline),
        "frame" | "note" | "custom-shape" if is_in_paragraph(xml) => Some(Element::Note),
        "p" | "h" | "frame" | "section" => Some(Element::Block),
        "table-row" => Some(Element::Row),
        "table-cell" | "covered-table-cell" => Some(Element::Cell),
        _ => None,
    }
}

impl Reading {
    fn read(&mut self, prose: &mut Prose, xml: &mut Xml, flush: Flush) -> Result {
        while let Some(node) = xml.next()? {
            match node {
                Node::Text(text) if is_in_paragraph(xml) => {
                    prose.push(&text);
                    self.indexed.iter_mut().for_each(|words| words.push_str(&text));
                }
                Node::Open if LEFT_OUT.contains(&xml.name()) => xml.skip()?,
                Node::Open if xml.name() == "style" => self.read_style(xml)?,
                Node::Open => self.open(prose, xml)?,
                Node::Close if element(xml).is_some() => {
                    prose.close();
                    flush(prose)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn open(&mut self, prose: &mut Prose, xml: &mut Xml) -> Result {
        if let Some(element) = element(xml) {
            prose.open(element);
        }
        let style = || self.styles.get(&xml.attribute("style-name").unwrap_or_default());
        match xml.name() {
            "h" => prose.mark(MarkKind::Heading(
                xml.attribute("outline-level").and_then(|level| level.parse().ok()).unwrap_or(1),
            )),
            "p" => style().apply_to_paragraph(prose),
            "span" => style().apply_to_run(prose),
            "a" => prose.mark(MarkKind::Link),
            "section" if xml.has("display", &["none"]) => prose.hide(),
            "frame" if xml.has("class", &["title"]) => prose.mark(MarkKind::Heading(1)),
            "frame" if xml.has("class", &["header", "footer", "date-time", "page-number"]) => prose.hide(),
            "tab" | "line-break" => prose.boundary(),
            "s" => prose.push(" "),
            "alphabetical-index-mark" => {
                prose.add_index_term(&xml.attribute("string-value").unwrap_or_default())
            }
            "alphabetical-index-mark-start" => self.indexed = Some(String::new()),
            "alphabetical-index-mark-end" => prose.add_index_term(&self.indexed.take().unwrap_or_default()),
            "bibliography-mark" => {
                prose.omission();
                xml.skip()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_style(&mut self, xml: &mut Xml) -> Result {
        let (id, base) = (xml.attribute("name").unwrap_or_default(), xml.attribute("parent-style-name"));
        let (depth, mut style) = (xml.path.len(), Style::named(&id));
        while let Some(node) = xml.next_within(depth)? {
            if matches!(node, Node::Open) && xml.name() == "text-properties" {
                // A font that is declared twice has a number after its name.
                let font = xml.attribute("font-name").or_else(|| xml.attribute("font-family"));
                style.font =
                    font.map(|name| Font::named(name.trim_end_matches(|c: char| c.is_ascii_digit())));
                style.is_bold = xml.attribute("font-weight").map(|weight| weight == "bold");
                style.is_italic = xml.attribute("font-style").map(|slant| slant != "normal");
                style.is_raised = xml
                    .attribute("text-position")
                    .map(|at| !at.starts_with(['-', '0']) && !at.starts_with("sub"));
                style.is_hidden = xml.attribute("display").map(|display| display == "none");
            }
        }
        self.styles.insert(id, style, base);
        Ok(())
    }
}
