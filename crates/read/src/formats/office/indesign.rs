//! InDesign's IDML: each story, without those of the master pages, which hold the running headers.

use std::collections::HashSet;

use super::style::{Font, Style};
use crate::bytes::package::{Package, resolve};
use crate::error::Result;
use crate::mark::MarkKind;
use crate::prose::{Element, Flush, Prose};
use crate::xml::{Node, Xml, with_xml};

/// What InDesign puts for a forced line break, which only wraps, and for a paragraph's end and a tab.
const LINE_BREAK: char = '\u{2028}';
const BOUNDARIES: [char; 2] = ['\u{2029}', '\t'];

pub(crate) fn push(prose: &mut Prose, package: &mut Package, flush: Flush) -> Result {
    let parts = with_xml(package.member("designmap.xml")?, |xml| values(xml, "src"))?;
    let members = |kind: &'static str| {
        parts.iter().filter(move |(element, _)| element == kind).map(|(_, link)| resolve("", link))
    };
    let mut passed_over = HashSet::new();
    for master in members("MasterSpread") {
        let frames = with_xml(package.member(&master)?, |xml| values(xml, "ParentStory"))?;
        passed_over.extend(frames.into_iter().map(|(_, story)| story));
    }
    for story in members("Story") {
        with_xml(package.member(&story)?, |xml| read_story(prose, xml, &passed_over))?;
        flush(prose)?;
    }
    Ok(())
}

/// The name of each element that has this attribute, and its value.
fn values(xml: &mut Xml, attribute: &str) -> Result<Vec<(String, String)>> {
    let mut found = Vec::new();
    while xml.next_element()? {
        found.extend(xml.attribute(attribute).map(|value| (xml.name().to_owned(), value)));
    }
    Ok(found)
}

fn element(name: &str) -> Option<Element> {
    match name {
        "CharacterStyleRange" | "HyperlinkTextSource" | "CrossReferenceSource" => Some(Element::Inline),
        "ParagraphStyleRange" | "Cell" => Some(Element::Block),
        "Footnote" => Some(Element::Note),
        _ => None,
    }
}

fn read_story(prose: &mut Prose, xml: &mut Xml, passed_over: &HashSet<String>) -> Result {
    while let Some(node) = xml.next()? {
        match node {
            Node::Text(text) if xml.name() == "Content" => {
                prose.push_paragraphs(
                    &text.replace(LINE_BREAK, " ").replace(BOUNDARIES, "\n\n").replace('\u{FEFF}', ""),
                );
            }
            Node::Open
                if xml.name() == "Story"
                    && xml.attribute("Self").is_some_and(|id| passed_over.contains(&id)) =>
            {
                xml.skip()?
            }
            Node::Open => open(prose, xml)?,
            Node::Close if element(xml.name()).is_some() => prose.close(),
            _ => {}
        }
    }
    Ok(())
}

fn open(prose: &mut Prose, xml: &mut Xml) -> Result {
    if let Some(element) = element(xml.name()) {
        prose.open(element);
    }
    match xml.name() {
        "ParagraphStyleRange" => named_style(xml, "AppliedParagraphStyle").apply_to_paragraph(prose),
        "CharacterStyleRange" => {
            let face = xml.attribute("FontStyle");
            let [is_bold, is_italic] =
                ["Bold", "Italic"].map(|word| face.as_ref().map(|face| face.contains(word)));
            let is_raised = xml.attribute("Position").map(|position| position.ends_with("Superscript"));
            let own = Style { is_bold, is_italic, is_raised, ..Style::default() };
            own.over(named_style(xml, "AppliedCharacterStyle")).apply_to_run(prose);
        }
        "AppliedFont" if xml.is_at(&["CharacterStyleRange", "Properties", "AppliedFont"]) => {
            Style { font: Some(Font::named(&xml.text()?)), ..Style::default() }.apply_to_run(prose);
        }
        "HyperlinkTextSource" | "CrossReferenceSource" => prose.mark(MarkKind::Link),
        // A cell's name is its column and row, from 0.
        "Cell" => {
            let column = xml.attribute("Name").and_then(|name| name.split(':').next()?.parse::<u16>().ok());
            prose.mark(MarkKind::Cell(column.unwrap_or_default().saturating_add(1)));
        }
        "Br" => prose.boundary(),
        "TextVariableInstance" => prose.omission(),
        "Change" if xml.has("ChangeType", &["DeletedText"]) => xml.skip()?,
        "Note" | "HiddenText" => xml.skip()?,
        _ => {}
    }
    Ok(())
}

/// A style is named as in `ParagraphStyle/Group%3aHeading 1`.
fn named_style(xml: &Xml, attribute: &str) -> Style {
    let path = xml.attribute(attribute).unwrap_or_default().replace("%3a", "/");
    let name = path.rsplit('/').next().unwrap_or_default();
    Style { is_raised: name.eq_ignore_ascii_case("superscript").then_some(true), ..Style::named(name) }
}
