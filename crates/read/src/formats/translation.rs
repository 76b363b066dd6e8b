//! TMX and XLIFF: the segments of one language, as one document.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::language::{no_such_language, same_language};
use crate::prose::Prose;
use crate::reader::Reader;
use crate::xml::{Node, Xml};

/// Elements that hold or stand for the formatting codes of the translated file.
const CODES: [&str; 5] = ["bpt", "ept", "it", "ph", "ut"];

#[derive(Default)]
struct Segments {
    wanted: Option<String>,
    found: BTreeSet<String>,
    prose: Prose,
}

impl Segments {
    /// Reads the segment that has just opened. With no language chosen, the first one met is taken.
    fn read(&mut self, language: &str, xml: &mut Xml) -> Result {
        if !self.found.contains(language) {
            self.found.insert(language.to_owned());
        }
        if !same_language(self.wanted.get_or_insert_with(|| language.to_owned()), language) {
            return xml.skip();
        }
        self.prose.boundary();
        xml.inside(|within, text| match within.last().map(String::as_str) {
            // A placeholder stands for a variable or a line break, so it parts words.
            Some("ph" | "x") => self.prose.push(" "),
            _ if within.iter().any(|name| CODES.contains(&name.as_str())) => {}
            _ => self.prose.push(text),
        })?;
        self.prose.boundary();
        Ok(())
    }

    fn finish(mut self, name: &str, reader: &mut Reader) -> Result {
        match self.wanted {
            Some(wanted)
                if !self.found.is_empty() && !self.found.iter().any(|tag| same_language(tag, &wanted)) =>
            {
                Err(no_such_language(&wanted, self.found))
            }
            _ => self.prose.finish(name, reader),
        }
    }
}

pub(super) fn read_tmx(name: &str, xml: &mut Xml, reader: &mut Reader) -> Result {
    let mut segments = Segments { wanted: reader.options.language.clone(), ..Segments::default() };
    let mut language = String::new();
    while let Some(node) = xml.next()? {
        match (node, xml.name()) {
            (Node::Open, "header") if segments.wanted.is_none() => {
                segments.wanted =
                    xml.attribute("srclang").filter(|tag| !matches!(tag.as_str(), "*all*" | ""));
            }
            (Node::Open, "tuv") => language = xml.attribute("lang").unwrap_or_default(),
            (Node::Open, "seg") => segments.read(&language, xml)?,
            _ => segments.prose.flush(name, reader)?,
        }
    }
    segments.finish(name, reader)
}

pub(super) fn read_xliff(name: &str, xml: &mut Xml, reader: &mut Reader) -> Result {
    let mut segments = Segments { wanted: reader.options.language.clone(), ..Segments::default() };
    // Version 2 names the languages on the root, and version 1 on each file.
    let (mut source, mut target) = (xml.attribute("srcLang"), xml.attribute("trgLang"));
    while let Some(node) = xml.next()? {
        let is_segment = xml.is_at(&["trans-unit", xml.name()]) || xml.is_at(&["segment", xml.name()]);
        match (node, xml.name()) {
            (Node::Open, "file") => {
                if let Some(language) = xml.attribute("source-language") {
                    (source, target) = (Some(language), xml.attribute("target-language"));
                }
            }
            (Node::Open, "source") if is_segment => {
                segments.read(source.as_deref().unwrap_or_default(), xml)?
            }
            (Node::Open, "target") if is_segment => {
                // A target in the source's own language would count each term twice.
                let language = xml.attribute("lang").or_else(|| target.clone());
                match language.filter(|tag| !same_language(tag, source.as_deref().unwrap_or_default())) {
                    Some(language) => segments.read(&language, xml)?,
                    None => xml.skip()?,
                }
            }
            _ => segments.prose.flush(name, reader)?,
        }
    }
    segments.finish(name, reader)
}
