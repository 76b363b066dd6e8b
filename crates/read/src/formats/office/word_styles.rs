//! The styles of a DOCX file, and the properties of its paragraphs and runs.

use super::style::{Font, Purpose, Style, Styles};
use crate::error::Result;
use crate::mark::MarkKind;
use crate::xml::{Node, Xml};

/// The outline level, from 0, that stands for body text.
const BODY_LEVEL: u8 = 9;

/// Reads `styles.xml`. A style's id is in the author's language, but its name says what it is.
pub(super) fn read(xml: &mut Xml) -> Result<Styles> {
    let mut styles = Styles::default();
    while xml.next_element()? {
        let Some(id) = xml.attribute("styleId") else { continue };
        let (depth, mut named, mut style, mut base) =
            (xml.path.len(), Style::default(), Style::default(), None);
        while let Some(node) = xml.next_within(depth)? {
            match (node, xml.name()) {
                (Node::Open, "name") => named = Style::named(&value(xml)),
                (Node::Open, "basedOn") => base = Some(value(xml)),
                (Node::Open, "pPr" | "rPr") => style = properties(xml, &Styles::default())?.over(style),
                _ => {}
            }
        }
        styles.insert(id, named.over(style), base);
    }
    Ok(styles)
}

/// Reads the `pPr` or `rPr` that has just opened.
pub(super) fn properties(xml: &mut Xml, styles: &Styles) -> Result<Style> {
    let (depth, mut own, mut named) = (xml.path.len(), Style::default(), Style::default());
    while let Some(node) = xml.next_within(depth)? {
        if !matches!(node, Node::Open) {
            continue;
        }
        let is_on = || Some(!xml.has("val", &["0", "false", "off"]));
        match xml.name() {
            "pStyle" | "rStyle" => named = styles.get(&value(xml)),
            "outlineLvl" => {
                let level = value(xml).parse().ok().filter(|&level: &u8| level < BODY_LEVEL);
                own.purpose = level.map(|level| Purpose::Marked(MarkKind::Heading(level + 1)));
            }
            "b" => own.is_bold = is_on(),
            "i" => own.is_italic = is_on(),
            "vanish" => own.is_hidden = is_on(),
            "vertAlign" => own.is_raised = Some(value(xml) == "superscript"),
            "rFonts" => {
                own.font =
                    xml.attribute("ascii").or_else(|| xml.attribute("hAnsi")).map(|name| Font::named(&name))
            }
            _ => {}
        }
        // Inside lie the properties before a tracked change, and those of the paragraph's end mark.
        xml.skip()?;
    }
    Ok(Style { purpose: named.purpose.or(own.purpose), ..own.over(named) })
}

fn value(xml: &Xml) -> String {
    xml.attribute("val").unwrap_or_default()
}
