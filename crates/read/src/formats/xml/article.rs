//! The prose of JATS, DocBook, DITA, TEI and unknown kinds of XML.

use super::vocabulary::{self, Role};
use crate::error::Result;
use crate::output::Output;
use crate::prose::{Element, Prose};
use crate::xml::{Node, Xml};

#[derive(Default)]
struct Open {
    /// Whether an unknown element inside it is inline.
    holds_phrases: bool,
    /// Whether it is still empty, and stands for words that are kept elsewhere.
    is_bare_reference: bool,
}

/// Reads PubMed Central's file of many articles.
pub(crate) fn read_set(name: &str, xml: &mut Xml, output: &mut Output) -> Result {
    let mut number = 0;
    while xml.next_element()? {
        if xml.name() == "article" {
            number += 1;
            read(&format!("{name}:{number}"), xml, output)?;
        }
    }
    Ok(())
}

/// Reads the element that has just opened as one document.
pub(crate) fn read(id: &str, xml: &mut Xml, output: &mut Output) -> Result {
    let (mut prose, depth, mut open) = (Prose::default(), xml.path.len(), vec![Open::default()]);
    while let Some(node) = xml.next_within(depth)? {
        let Some(innermost) = open.last_mut() else { break };
        match node {
            Node::Open => {
                innermost.is_bare_reference = false;
                let is_amid_text = innermost.holds_phrases;
                open.extend(enter(&mut prose, xml, is_amid_text)?);
            }
            // The label of a link that is left out, under every figure of some journals.
            Node::Text(text) if text.trim() == "DOI:" => {}
            Node::Text(text) => {
                if !text.trim().is_empty() {
                    *innermost = Open { holds_phrases: true, is_bare_reference: false };
                }
                prose.push(&text);
            }
            Node::Close => {
                if open.pop().is_some_and(|closed| closed.is_bare_reference) {
                    prose.omission();
                }
                prose.close();
            }
        }
        prose.flush(id, output)?;
    }
    // A checksum is verified only at the end of the stream.
    while depth == 1 && xml.next()?.is_some() {}
    output.emit(prose.take(id))
}

/// Opens the element that has just started, or passes over it.
fn enter(prose: &mut Prose, xml: &mut Xml, is_amid_text: bool) -> Result<Option<Open>> {
    let role = vocabulary::role(xml);
    let element = match role {
        Role::Unseen => return xml.skip().map(|()| None),
        Role::Omitted | Role::Phrase if role == Role::Omitted || (xml.name() == "code" && !is_amid_text) => {
            if is_amid_text {
                prose.omission()
            } else {
                prose.boundary()
            }
            return xml.skip().map(|()| None);
        }
        Role::Styling | Role::Raised => Element::Inline,
        Role::Phrase if is_amid_text => Element::Inline,
        Role::Note if is_amid_text => Element::Note,
        Role::IndexEntry => Element::IndexEntry,
        Role::Row => Element::Row,
        Role::Cell => Element::Cell,
        _ => Element::Block,
    };
    if vocabulary::is_step(xml) {
        prose.omission();
    } else if matches!(xml.name(), "lb" | "pb" | "sbr") && !xml.has("break", &["no"]) {
        prose.push(" ");
    }
    prose.open(element);
    if let Some(kind) = vocabulary::mark(xml) {
        prose.mark(kind);
    }
    if role == Role::Raised {
        prose.set_raised(true);
    }
    let holds_phrases = vocabulary::starts_with_phrases(xml.name(), role, is_amid_text);
    Ok(Some(Open { holds_phrases, is_bare_reference: vocabulary::is_reference(xml) }))
}
