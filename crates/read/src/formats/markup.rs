//! XML documents: chooses a reader by the root element, and reads JATS and unknown kinds itself.

use std::io::BufRead;

use super::{pubmed, translation};
use crate::error::{Result, unreadable};
use crate::prose::Prose;
use crate::reader::Reader;
use crate::xml::{Node, Xml};

/// The elements of JATS, DocBook, DITA and TEI that a term may run through.
const INLINE: [&str; 30] = [
    "italic",
    "bold",
    "sub",
    "sup",
    "sc",
    "underline",
    "overline",
    "monospace",
    "roman",
    "sans-serif",
    "named-content",
    "styled-content",
    "abbrev",
    "ext-link",
    "emphasis",
    "subscript",
    "superscript",
    "literal",
    "acronym",
    "phrase",
    "link",
    "hi",
    "i",
    "b",
    "u",
    "em",
    "strong",
    "span",
    "ph",
    "cons",
];

/// The elements that are boundaries even in the middle of a paragraph.
const BLOCKS: [&str; 13] = [
    "p",
    "para",
    "title",
    "label",
    "caption",
    "list-item",
    "listitem",
    "li",
    "item",
    "td",
    "th",
    "entry",
    "break",
];

/// What a JATS article holds besides its own prose.
const NOT_PROSE: [&str; 22] = [
    "journal-meta",
    "ref-list",
    "ack",
    "fn-group",
    "sub-article",
    "response",
    "xref",
    "label",
    "object-id",
    "math",
    "tex-math",
    "disp-formula",
    "inline-formula",
    "permissions",
    "element-citation",
    "mixed-citation",
    "bibliography",
    "teiHeader",
    "programlisting",
    "code",
    "alt-title",
    "trans-title-group",
];

pub(crate) fn read(name: &str, input: &mut dyn BufRead, reader: &mut Reader) -> Result {
    let mut xml = Xml::new(input)?;
    match xml.name() {
        "PubmedArticleSet" => pubmed::read(name, &mut xml, reader),
        "tmx" => translation::read_tmx(name, &mut xml, reader),
        "xliff" => translation::read_xliff(name, &mut xml, reader),
        "martif" | "tbx" => {
            Err(unreadable("a term base, not a document; give it as a list of terms or seeds"))
        }
        "pmc-articleset" => read_article_set(name, &mut xml, reader),
        _ => read_element(name, &mut xml, reader),
    }
}

fn read_article_set(name: &str, xml: &mut Xml, reader: &mut Reader) -> Result {
    let mut number = 0;
    while let Some(node) = xml.next()? {
        if matches!(node, Node::Open) && xml.name() == "article" {
            number += 1;
            read_element(&format!("{name}:{number}"), xml, reader)?;
        }
    }
    Ok(())
}

/// Reads the element that has just opened as one document.
fn read_element(id: &str, xml: &mut Xml, reader: &mut Reader) -> Result {
    let mut prose = Prose::default();
    // For each open element, whether it has text of its own: an unknown element amid text is inline.
    let mut has_text = vec![false];
    while let Some(node) = xml.next()? {
        let name = xml.name();
        let is_inline = |has_text: &[bool]| {
            INLINE.contains(&name) || (has_text.last() == Some(&true) && !BLOCKS.contains(&name))
        };
        match node {
            Node::Open if is_left_out(xml) => {
                // The words on either side of a citation or formula are not neighbours.
                if is_inline(&has_text) {
                    prose.push(" … ")
                } else {
                    prose.boundary()
                }
                xml.skip()?;
            }
            Node::Open => {
                if !is_inline(&has_text) {
                    prose.boundary();
                }
                has_text.push(false);
            }
            // The label of a link that is left out, under every figure of some journals.
            Node::Text(text) if text.trim() == "DOI:" => {}
            Node::Text(text) => {
                if let Some(has_text) = has_text.last_mut() {
                    *has_text |= !text.trim().is_empty();
                }
                prose.push(&text);
            }
            Node::Close => {
                has_text.pop();
                if has_text.is_empty() {
                    break;
                }
                if !is_inline(&has_text) {
                    prose.boundary();
                }
            }
        }
        prose.flush(id, reader)?;
    }
    prose.finish(id, reader)
}

fn is_left_out(xml: &Xml) -> bool {
    let name = xml.name();
    NOT_PROSE.contains(&name)
        || (xml.is_at(&["article-meta", name]) && !matches!(name, "title-group" | "abstract" | "kwd-group"))
        || (name == "ext-link" && xml.attribute("ext-link-type").is_some_and(|kind| kind == "doi"))
}
