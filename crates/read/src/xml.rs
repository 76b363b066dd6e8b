//! Streams XML as elements and text. No DTD is loaded, so no entity can read a file or expand without end.

use std::collections::HashMap;
use std::io::{BufRead, Read, Take};

use quick_xml::events::{BytesStart, Event};

use crate::bytes::decode::{self, Declared, Stream};
use crate::entity::entity;
use crate::error::{Fault, Result, over_limit, too_large, unreadable};
use crate::limits::{DOCUMENT_BYTES, ELEMENT_DEPTH};
use crate::pattern::pattern;

/// An XML declaration lies within this many bytes.
const DECLARATION_BYTES: usize = 256;

pattern!(
    /// An entity of the file itself that stands for a few plain words, as a product's name does in DocBook.
    PLAIN_ENTITY = r#"<!ENTITY\s+([^\s%]+)\s+(?:"([^"<&%]{0,100})"|'([^'<&%]{0,100})')\s*>"#
);

/// A step through the document. The element that opens or closes is the last of [`Xml::path`].
pub enum Node {
    /// A start tag.
    Open,
    /// Some characters. One text may come in several pieces.
    Text(String),
    /// An end tag, which an empty element has too.
    Close,
}

/// A cursor in an XML document.
pub struct Xml<'a> {
    parser: quick_xml::Reader<Take<Stream<&'a mut dyn BufRead>>>,
    buffer: Vec<u8>,
    /// The local names of the open elements, root first.
    pub path: Vec<String>,
    line: usize,
    opened: BytesStart<'static>,
    closing: bool,
    entities: HashMap<String, String>,
}

impl<'a> Xml<'a> {
    /// Reads as far as the root element.
    pub fn new(input: &'a mut dyn BufRead) -> Result<Self> {
        let declared = declared_encoding(input.fill_buf()?);
        let mut parser = quick_xml::Reader::from_reader(Stream::new(input, declared).take(0));
        parser.config_mut().expand_empty_elements = true;
        parser.config_mut().allow_dangling_amp = true;
        let opened = BytesStart::new("");
        let mut xml = Self {
            parser,
            buffer: Vec::new(),
            path: Vec::new(),
            line: 1,
            opened,
            closing: false,
            entities: HashMap::new(),
        };
        while xml.path.is_empty() {
            xml.next()?.ok_or_else(|| xml.broken("no elements"))?;
        }
        Ok(xml)
    }

    /// The line that has been reached, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The next step, or `None` after the last.
    #[expect(clippy::should_implement_trait, reason = "the cursor is asked about each step")]
    pub fn next(&mut self) -> Result<Option<Node>> {
        if std::mem::take(&mut self.closing) {
            self.path.pop();
        }
        loop {
            self.buffer.clear();
            self.parser.get_mut().set_limit(DOCUMENT_BYTES as u64);
            let event = self.parser.read_event_into(&mut self.buffer).map(Event::into_owned);
            if self.parser.get_ref().limit() == 0 {
                return Err(too_large());
            }
            self.line += memchr::memchr_iter(b'\n', &self.buffer).count();
            let event = event.map_err(|error| match error {
                quick_xml::Error::Io(error) => match std::sync::Arc::into_inner(error) {
                    Some(error) => error.into(),
                    None => self.broken("unreadable"),
                },
                error => self.broken(error),
            })?;
            return Ok(Some(match event {
                Event::Start(start) => self.open(start)?,
                Event::End(_) => {
                    self.closing = true;
                    Node::Close
                }
                Event::Text(text) => Node::Text(text.into_inner().into_owned()),
                Event::CData(text) => Node::Text(text.into_inner().into_owned()),
                Event::GeneralRef(name) => Node::Text(self.entity(&name)?),
                Event::DocType(definitions) => {
                    self.define_entities(&definitions.into_inner());
                    continue;
                }
                Event::Eof if self.path.is_empty() => return Ok(None),
                Event::Eof => return Err(self.broken(format!("it ends inside <{}>", self.name()))),
                _ => continue,
            }));
        }
    }

    fn open(&mut self, start: BytesStart<'static>) -> Result<Node> {
        if self.path.len() == ELEMENT_DEPTH {
            let line = self.line;
            return Err(over_limit(format!(
                "line {line}: elements nest deeper than the limit of {ELEMENT_DEPTH}"
            )));
        }
        self.path.push(start.local_name().into_inner().to_owned());
        self.opened = start;
        Ok(Node::Open)
    }

    fn define_entities(&mut self, definitions: &str) {
        for found in PLAIN_ENTITY.captures_iter(definitions) {
            let (_, [name, text]) = found.extract();
            self.entities.insert(name.to_owned(), text.to_owned());
        }
    }

    /// Publishers' DTDs define the same named characters as HTML.
    fn entity(&self, name: &str) -> Result<String> {
        self.entities.get(name).cloned().or_else(|| entity(name)).ok_or_else(|| {
            let line = self.line;
            unreadable(format!(
                "line {line}: the entity &{name}; needs a DTD, which is never loaded; replace it with its text"
            ))
        })
    }

    fn broken(&self, cause: impl std::fmt::Display) -> Fault {
        unreadable(format!("line {}: damaged or incomplete XML ({cause}); export it again", self.line))
    }

    /// The local name of the innermost open element.
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Whether the innermost open elements are these.
    pub fn is_at(&self, tail: &[&str]) -> bool {
        self.path.len() >= tail.len() && self.path.iter().rev().zip(tail.iter().rev()).all(|(a, b)| a == b)
    }

    /// An attribute of the element opened last, by local name.
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.find_attribute(|key| key.rsplit(':').next() == Some(name))
    }

    /// An attribute that has a prefix, such as `r:id` beside a plain `id`.
    pub(crate) fn prefixed_attribute(&self, name: &str) -> Option<String> {
        self.find_attribute(|key| key.split_once(':').is_some_and(|(_, local)| local == name))
    }

    /// Whether the element opened last has this attribute with one of these values.
    pub fn has(&self, name: &str, values: &[&str]) -> bool {
        self.attribute(name).is_some_and(|value| values.contains(&value.as_str()))
    }

    fn find_attribute(&self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let mut attributes = self.opened.attributes();
        let found =
            attributes.with_checks(false).map_while(|a| a.ok()).find(|a| is_wanted(a.key.into_inner()))?;
        Some(quick_xml::escape::unescape(&found.value).map_or_else(|_| found.value.to_string(), Into::into))
    }

    /// Moves to the next element that opens, and says whether there is one.
    pub fn next_element(&mut self) -> Result<bool> {
        while let Some(node) = self.next()? {
            if matches!(node, Node::Open) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next step inside the element that is `depth` deep, or `None` once that has closed.
    pub fn next_within(&mut self, depth: usize) -> Result<Option<Node>> {
        Ok(self.next()?.filter(|node| !matches!(node, Node::Close) || self.path.len() > depth))
    }

    /// Passes over the rest of the innermost element.
    pub fn skip(&mut self) -> Result {
        self.inside(|_, _| {})
    }

    /// All the text in the rest of the innermost element.
    pub fn text(&mut self) -> Result<String> {
        let mut all = String::new();
        self.inside(|_, text| all.push_str(text))?;
        Ok(all)
    }

    /// Visits the text in the rest of the innermost element, with the names of the elements between.
    pub fn inside(&mut self, mut visit: impl FnMut(&[String], &str)) -> Result {
        let depth = self.path.len() - usize::from(self.closing);
        let mut bytes = 0;
        while let Some(node) = self.next()? {
            match node {
                Node::Open => visit(&self.path[depth..], ""),
                Node::Text(text) => {
                    bytes += text.len();
                    if bytes > DOCUMENT_BYTES {
                        return Err(too_large());
                    }
                    visit(&self.path[depth..], &text);
                }
                Node::Close if self.path.len() == depth => break,
                Node::Close => {}
            }
        }
        Ok(())
    }
}

/// Gives `read` a cursor at the root of an XML stream, such as a member of a package.
pub(crate) fn with_xml<T>(input: impl Read, read: impl FnOnce(&mut Xml) -> Result<T>) -> Result<T> {
    read(&mut Xml::new(&mut decode::without_bom(input))?)
}

/// The encoding that the XML declaration at the start of a file names.
pub(crate) fn declared_encoding(head: &[u8]) -> Declared {
    let head = String::from_utf8_lossy(&head[..head.len().min(DECLARATION_BYTES)]);
    match quick_xml::Reader::from_str(head.trim_start()).read_event() {
        Ok(Event::Decl(declaration)) => decode::declared(&declaration.encoding()?.ok()?),
        _ => None,
    }
}
