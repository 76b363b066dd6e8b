//! DOCX: the body and notes, without running headers, deleted text and generated lists.

use std::collections::HashMap;
use std::io::Cursor;

use super::field::{self, Shown};
use super::style::Styles;
use super::{relations, rtf, word_styles};
use crate::bytes::budget::{Budget, deeper};
use crate::bytes::decode;
use crate::bytes::package::Package;
use crate::bytes::sniff::{self, Container, Layout};
use crate::error::Result;
use crate::formats::{html, message};
use crate::mail;
use crate::mark::MarkKind;
use crate::prose::{Element, Flush, Prose};
use crate::xml::{Node, Xml, with_xml};

/// The parts that hold text, in reading order. Word Online calls the first `document2.xml`.
const PARTS: [&str; 4] =
    ["word/document.xml", "word/document2.xml", "word/footnotes.xml", "word/endnotes.xml"];
const STYLES: &str = "word/styles.xml";

/// A field that has begun, and that may span paragraphs.
#[derive(Default)]
struct Field {
    instruction: String,
    /// What its result is, or that of a field around it.
    shown: Shown,
}

struct Part<'a> {
    styles: &'a Styles,
    /// The documents in other formats that the part takes in, by the id of their link: an extension and bytes.
    chunks: HashMap<String, (String, Vec<u8>)>,
    fields: Vec<Field>,
    budget: &'a Budget,
    depth: usize,
}

/// Reads a document that lies inside `depth` others.
pub(crate) fn push(prose: &mut Prose, package: &mut Package, depth: usize, flush: Flush) -> Result {
    let styles = if package.has(STYLES) {
        with_xml(package.member(STYLES)?, word_styles::read)?
    } else {
        Styles::default()
    };
    for name in PARTS {
        if !package.has(name) {
            continue;
        }
        let mut chunks = HashMap::new();
        for chunk in relations::of(package, name)?.into_iter().filter(|relation| relation.kind == "aFChunk") {
            chunks.insert(chunk.id, (sniff::extension(&chunk.member), package.bytes(&chunk.member)?));
        }
        let mut part = Part { styles: &styles, chunks, fields: Vec::new(), budget: package.budget, depth };
        with_xml(package.member(name)?, |xml| part.read(prose, xml, flush))?;
    }
    Ok(())
}

fn element(name: &str) -> Option<Element> {
    match name {
        "r" | "hyperlink" | "fldSimple" | "sdt" => Some(Element::Inline),
        "p" => Some(Element::Block),
        "tr" => Some(Element::Row),
        "tc" => Some(Element::Cell),
        "txbxContent" => Some(Element::Note),
        _ => None,
    }
}

impl Part<'_> {
    fn read(&mut self, prose: &mut Prose, xml: &mut Xml, flush: Flush) -> Result {
        while let Some(node) = xml.next()? {
            match (node, xml.name()) {
                (Node::Text(text), "t") => self.push_text(prose, &text),
                (Node::Text(text), "instrText") => {
                    if let Some(field) = self.fields.last_mut() {
                        field.instruction.push_str(&text);
                    }
                }
                (Node::Open, "altChunk") => {
                    self.push_chunk(prose, &xml.attribute("id").unwrap_or_default(), flush)?
                }
                (Node::Open, _) => self.open(prose, xml)?,
                (Node::Close, name) if element(name).is_some() => {
                    prose.close();
                    flush(prose)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A word may be split over any number of runs.
    fn push_text(&self, prose: &mut Prose, text: &str) {
        prose.open(Element::Inline);
        self.shown().apply(prose);
        prose.push(text);
        prose.close();
    }

    fn shown(&self) -> Shown {
        self.fields.last().map(|field| field.shown).unwrap_or_default()
    }

    fn open(&mut self, prose: &mut Prose, xml: &mut Xml) -> Result {
        if let Some(element) = element(xml.name()) {
            prose.open(element);
        }
        let number =
            |name| xml.attribute(name).and_then(|value| value.parse::<u16>().ok()).unwrap_or_default();
        match xml.name() {
            "pPr" => word_styles::properties(xml, self.styles)?.apply_to_paragraph(prose),
            "rPr" if xml.is_at(&["r", "rPr"]) => {
                word_styles::properties(xml, self.styles)?.apply_to_run(prose)
            }
            "hyperlink" => prose.mark(MarkKind::Link),
            "br" | "cr" | "tab" | "ptab" => prose.boundary(),
            "noBreakHyphen" => self.push_text(prose, "-"),
            "sym" if xml.has("font", &["Symbol"]) => {
                field::push_symbol(
                    prose,
                    xml.attribute("char").and_then(|code| u32::from_str_radix(&code, 16).ok()),
                );
            }
            "sym" | "inline" | "object" => prose.omission(),
            "gridSpan" => prose.skip_columns(number("val").saturating_sub(1)),
            "gridBefore" => prose.skip_columns(number("val")),
            "fldSimple" => field::run(&xml.attribute("instr").unwrap_or_default(), prose).apply(prose),
            "fldChar" => self.step_field(prose, &xml.attribute("fldCharType").unwrap_or_default()),
            // A content control may show its prompt, "Click here to enter text".
            "showingPlcHdr" if !xml.has("val", &["0", "false"]) => prose.hide(),
            "docPartGallery" if xml.has("val", &["Table of Contents", "Bibliographies"]) => prose.hide(),
            "oMath" => {
                prose.omission();
                xml.skip()?;
            }
            // A fallback repeats its text box.
            "del" | "moveFrom" | "Fallback" | "rt" | "tcPrChange" | "trPrChange" => xml.skip()?,
            _ => {}
        }
        Ok(())
    }

    fn step_field(&mut self, prose: &mut Prose, step: &str) {
        if step == "begin" {
            self.fields.push(Field { instruction: String::new(), shown: self.shown() });
        } else if let Some(field) = self.fields.last_mut() {
            let shown = field::run(&std::mem::take(&mut field.instruction), prose);
            if field.shown != Shown::Generated && shown != Shown::Text {
                field.shown = shown;
            }
            if step == "end" {
                self.fields.pop();
            }
        }
    }

    /// Report generators put HTML, RTF, text or another document into the body for Word to convert.
    fn push_chunk(&mut self, prose: &mut Prose, id: &str, flush: Flush) -> Result {
        let Some((extension, bytes)) = self.chunks.remove(id) else { return Ok(()) };
        prose.open(Element::Block);
        if sniff::container("", &bytes) == Container::Zip {
            push(prose, &mut Package::open(Cursor::new(bytes), self.budget)?, deeper(self.depth)?, flush)?;
        } else {
            let (head, input) = sniff::peek(decode::without_bom(bytes.as_slice()))?;
            let bytes = decode::read_all(input)?;
            match sniff::layout(&extension, &head)? {
                Layout::Rtf => rtf::push(prose, &bytes)?,
                Layout::Mail => message::push(prose, &mail::parse(&bytes)?.body),
                Layout::Text if !head.trim_ascii_start().starts_with(b"<") => {
                    prose.push_paragraphs(&decode::text(bytes, None)?.replace('\n', "\n\n"));
                }
                _ => html::push(prose, &html::decoded(bytes)?),
            }
        }
        prose.close();
        Ok(())
    }
}
