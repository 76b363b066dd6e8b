//! PPTX: the slides in the order of the show, and then the speaker's notes.

use std::collections::HashMap;

use super::relations;
use super::style::{Font, Style};
use crate::bytes::package::Package;
use crate::error::Result;
use crate::mark::MarkKind;
use crate::prose::{Element, Flush, Prose};
use crate::xml::{Node, Xml, with_xml};

const PRESENTATION: &str = "ppt/presentation.xml";

pub(crate) fn push(prose: &mut Prose, package: &mut Package, flush: Flush) -> Result {
    let (mut parts, mut notes) = (Vec::new(), Vec::new());
    for slide in slides(package)? {
        let relations = relations::of(package, &slide)?;
        parts.push(slide);
        for relation in relations {
            match relation.kind.as_str() {
                "diagramData" => parts.push(relation.member),
                "notesSlide" => notes.push(relation.member),
                _ => {}
            }
        }
    }
    for part in parts.iter().chain(&notes) {
        with_xml(package.member(part)?, |xml| read_part(prose, xml))?;
        flush(prose)?;
    }
    Ok(())
}

fn slides(package: &mut Package) -> Result<Vec<String>> {
    let mut members: HashMap<_, _> =
        relations::of(package, PRESENTATION)?.into_iter().map(|link| (link.id, link.member)).collect();
    with_xml(package.member(PRESENTATION)?, |xml| {
        let mut slides = Vec::new();
        while xml.next_element()? {
            if xml.name() == "sldId" {
                slides.extend(xml.prefixed_attribute("id").and_then(|id| members.remove(&id)));
            }
        }
        Ok(slides)
    })
}

fn element(name: &str) -> Option<Element> {
    match name {
        "r" => Some(Element::Inline),
        "p" | "sp" => Some(Element::Block),
        "tr" => Some(Element::Row),
        "tc" => Some(Element::Cell),
        _ => None,
    }
}

fn read_part(prose: &mut Prose, xml: &mut Xml) -> Result {
    // Whether the run's font for private characters, which its other characters ignore, is Symbol.
    let mut has_symbols = false;
    while let Some(node) = xml.next()? {
        match (node, element(xml.name())) {
            (Node::Text(text), _) if xml.name() == "t" && has_symbols => push_with_symbols(prose, &text),
            (Node::Text(text), _) if xml.name() == "t" => prose.push(&text),
            (Node::Open, Some(element)) => {
                prose.open(element);
                has_symbols = false;
            }
            (Node::Open, None) if xml.name() == "sym" => has_symbols = xml.has("typeface", &["Symbol"]),
            (Node::Open, None) => apply(prose, xml)?,
            (Node::Close, Some(_)) => prose.close(),
            _ => {}
        }
    }
    Ok(())
}

fn apply(prose: &mut Prose, xml: &mut Xml) -> Result {
    let is_in_run = xml.is_at(&["r", "rPr", xml.name()]);
    match xml.name() {
        "rPr" if xml.is_at(&["r", "rPr"]) => {
            let [is_bold, is_italic] = ["b", "i"].map(|name| Some(xml.has(name, &["1", "true"])));
            let is_raised = xml.attribute("baseline").map(|shift| !shift.starts_with(['-', '0']));
            Style { is_bold, is_italic, is_raised, ..Style::default() }.apply_to_run(prose);
        }
        "latin" if is_in_run => {
            Style { font: xml.attribute("typeface").map(|name| Font::named(&name)), ..Style::default() }
                .apply_to_run(prose)
        }
        "hlinkClick" if is_in_run => prose.mark(MarkKind::Link),
        "br" => prose.boundary(),
        "ph" if xml.has("type", &["ctrTitle"]) => prose.mark(MarkKind::Heading(0)),
        "ph" if xml.has("type", &["title"]) => prose.mark(MarkKind::Heading(1)),
        "ph" if xml.has("type", &["ftr", "hdr", "sldNum", "dt"]) => prose.hide(),
        // A field is a slide number or a date, and a fallback repeats its shape.
        "fld" | "oMath" | "Fallback" => {
            prose.omission();
            xml.skip()?;
        }
        _ => {}
    }
    Ok(())
}

fn push_with_symbols(prose: &mut Prose, text: &str) {
    for character in text.chars() {
        match character {
            '\u{F020}'..='\u{F0FF}' => super::field::push_symbol(prose, Some(character.into())),
            _ => prose.push(character.encode_utf8(&mut [0; 4])),
        }
    }
}
