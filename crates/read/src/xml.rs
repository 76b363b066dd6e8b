//! Streams XML as elements and text. No DTD is read, so no entity can load a file or expand.

use std::io::{BufRead, Read, Take};

use quick_xml::events::{BytesStart, Event};

use crate::decode::{self, Stream};
use crate::error::{Fault, Result, unreadable};
use crate::formats::html;
use crate::limits::{DOCUMENT_BYTES, ELEMENT_DEPTH};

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
}

impl<'a> Xml<'a> {
    /// Reads as far as the root element.
    pub fn new(input: &'a mut dyn BufRead) -> Result<Self> {
        let declared = decode::declared(input.fill_buf()?);
        let mut parser = quick_xml::Reader::from_reader(Stream::new(input, declared).take(0));
        parser.config_mut().expand_empty_elements = true;
        parser.config_mut().allow_dangling_amp = true;
        let opened = BytesStart::new("");
        let mut xml = Self { parser, buffer: Vec::new(), path: Vec::new(), line: 1, opened, closing: false };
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
                return Err(decode::too_large());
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
                Event::Eof if self.path.is_empty() => return Ok(None),
                Event::Eof => return Err(self.broken(format!("it ends inside <{}>", self.name()))),
                _ => continue,
            }));
        }
    }

    fn open(&mut self, start: BytesStart<'static>) -> Result<Node> {
        if self.path.len() == ELEMENT_DEPTH {
            let line = self.line;
            return Err(unreadable(format!(
                "line {line}: elements nest deeper than the limit of {ELEMENT_DEPTH}"
            )));
        }
        self.path.push(start.local_name().into_inner().to_owned());
        self.opened = start;
        Ok(Node::Open)
    }

    /// Publishers' DTDs define the same named characters as HTML.
    fn entity(&self, name: &str) -> Result<String> {
        html::entity(name).ok_or_else(|| {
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
        let mut attributes = self.opened.attributes();
        let found = attributes
            .with_checks(false)
            .map_while(|a| a.ok())
            .find(|a| a.key.local_name().into_inner() == name)?;
        Some(quick_xml::escape::unescape(&found.value).map_or_else(|_| found.value.to_string(), Into::into))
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
                        return Err(decode::too_large());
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
