//! Word, PowerPoint and OpenDocument text, without running headers, deleted text and tables of contents.

use std::io::{BufReader, Read, Seek};

use zip::ZipArchive;

use super::archive::zip_fault;
use crate::decode;
use crate::error::{Result, unreadable};
use crate::prose::Prose;
use crate::reader::Reader;
use crate::unpack::Budget;
use crate::xml::{Node, Xml};

#[derive(Clone, Copy)]
pub(super) enum Package {
    Word,
    PowerPoint,
    OpenDocument,
}

impl Package {
    pub fn of(members: &[String]) -> Option<Self> {
        let has = |name: &str| members.iter().any(|member| member == name);
        if members.iter().any(|member| Self::Word.place(member).is_some_and(|(kind, _)| kind == 0)) {
            Some(Self::Word)
        } else if has("ppt/presentation.xml") {
            Some(Self::PowerPoint)
        } else {
            (has("content.xml") && has("META-INF/manifest.xml")).then_some(Self::OpenDocument)
        }
    }

    /// Where a member comes in reading order, if it holds text.
    fn place(self, member: &str) -> Option<(usize, u32)> {
        let stems: &[&str] = match self {
            Self::Word => &["word/document", "word/footnotes", "word/endnotes"],
            Self::PowerPoint => &["ppt/slides/slide", "ppt/diagrams/data", "ppt/notesSlides/notesSlide"],
            Self::OpenDocument => &["content"],
        };
        stems.iter().enumerate().find_map(|(kind, stem)| {
            let number = member.strip_prefix(stem)?.strip_suffix(".xml")?;
            Some((kind, if number.is_empty() { 0 } else { number.parse().ok()? }))
        })
    }

    pub fn read(
        self,
        name: &str,
        archive: &mut ZipArchive<impl Read + Seek>,
        members: &[String],
        budget: &Budget,
        reader: &mut Reader,
    ) -> Result {
        if let Ok(manifest) = archive.by_name("META-INF/manifest.xml")
            && memchr::memmem::find(&decode::read_all(budget.spending(manifest))?, b"encryption-data")
                .is_some()
        {
            return Err(unreadable("encrypted with a password; save a copy without one"));
        }
        let mut parts: Vec<_> =
            members.iter().filter_map(|member| Some((self.place(member)?, member))).collect();
        parts.sort();
        let mut prose = Prose::default();
        for (_, member) in parts {
            let part = budget.spending(archive.by_name(member).map_err(zip_fault)?);
            let mut input = decode::without_bom(BufReader::new(part));
            let mut xml = Xml::new(&mut input)?;
            while let Some(node) = xml.next()? {
                match self {
                    Self::Word | Self::PowerPoint => open_xml(node, &mut xml, &mut prose)?,
                    Self::OpenDocument => open_document(node, &mut xml, &mut prose)?,
                }
                prose.flush(name, reader)?;
            }
        }
        if prose.is_empty() {
            return Err(unreadable("no text; if it holds scanned pages, run text recognition (OCR) first"));
        }
        prose.finish(name, reader)
    }
}

/// Word and PowerPoint use the same local names. A word may be split over any number of runs.
fn open_xml(node: Node, xml: &mut Xml, prose: &mut Prose) -> Result {
    let is = |attribute, test: fn(&str) -> bool| xml.attribute(attribute).is_some_and(|value| test(&value));
    match (node, xml.name()) {
        (Node::Text(text), "t") => prose.push(&text),
        (Node::Open | Node::Close, "p") | (Node::Open, "br" | "cr" | "tab") => prose.boundary(),
        (Node::Open, "noBreakHyphen") => prose.push("-"),
        (Node::Open, "sym") if is("font", |font| font == "Symbol") => {
            prose.push(&xml.attribute("char").and_then(|code| greek(&code)).unwrap_or(' ').to_string());
        }
        // A fallback repeats its text box, and a field is a slide number or a date.
        (Node::Open, "del" | "moveFrom" | "Fallback" | "fld" | "rt") => xml.skip()?,
        (Node::Open, "vanish")
            if xml.is_at(&["r", "rPr", "vanish"]) && !is("val", |on| matches!(on, "0" | "false")) =>
        {
            skip_to_end_of("r", xml)?;
        }
        (Node::Open, "pStyle")
            if is("val", |style| style.starts_with("TOC") || style.ends_with("Bibliography")) =>
        {
            skip_to_end_of("p", xml)?;
        }
        (Node::Open, "ph") if is("type", |kind| matches!(kind, "ftr" | "hdr" | "sldNum" | "dt")) => {
            skip_to_end_of("sp", xml)?;
        }
        _ => {}
    }
    Ok(())
}

fn skip_to_end_of(name: &str, xml: &mut Xml) -> Result {
    let inner = xml.path.iter().rev().position(|open| open == name);
    (0..inner.map_or(0, |inner| inner + 1)).try_for_each(|_| xml.skip())
}

/// The Symbol font keeps Greek letters at the codes of Latin ones, as in Word's "NF-κB".
fn greek(code: &str) -> Option<char> {
    match u16::from_str_radix(code, 16).ok()? as u8 {
        code @ b'a'..=b'z' => "αβχδεφγηιϕκλμνοπθρστυϖωξψζ".chars().nth(usize::from(code - b'a')),
        code @ b'A'..=b'Z' => "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ".chars().nth(usize::from(code - b'A')),
        _ => None,
    }
}

fn open_document(node: Node, xml: &mut Xml, prose: &mut Prose) -> Result {
    match (node, xml.name()) {
        (Node::Text(text), _) if xml.path.iter().any(|open| open == "p" || open == "h") => prose.push(&text),
        (Node::Open | Node::Close, "p" | "h" | "tab" | "line-break") => prose.boundary(),
        (Node::Open, "s") => prose.push(" "),
        (
            Node::Open,
            "tracked-changes" | "annotation" | "note-citation" | "table-of-content" | "bibliography"
            | "page-number" | "binary-data" | "title" | "desc",
        ) => xml.skip()?,
        _ => {}
    }
    Ok(())
}
