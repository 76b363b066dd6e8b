//! Follows a page's tags as they open and close. It builds no tree, so depth costs nothing.

use html5gum::{DefaultEmitter, State, Token, Tokenizer};

use super::meaning::{Tag, ended_by, is_inline, is_void, needs_no_end_tag};
use crate::bytes::decode::{self, Declared};
use crate::document::Document;
use crate::error::Result;
use crate::limits::ELEMENT_DEPTH;
use crate::mark::{Mark, MarkKind};
use crate::prose::{Element, Prose};
use crate::xml::declared_encoding;

/// Browsers look this far for a `meta` element that names the encoding.
const PRESCAN_BYTES: usize = 1024;
/// A paragraph of this many links and no other words is a menu or a trail.
const MENU_LINKS: usize = 3;

struct Open {
    name: String,
    is_left_out: bool,
    within: Within,
}

/// The kinds of element that change the meaning of what is inside them.
#[derive(Clone, Copy, Default)]
struct Within {
    preformatted: bool,
    admonition: bool,
    index: bool,
}

struct Page<'a> {
    prose: &'a mut Prose,
    open: Vec<Open>,
    /// Whether the last start tag was `pre`.
    is_after_pre: bool,
}

/// The text of a page's bytes.
pub(crate) fn decoded(bytes: Vec<u8>) -> Result<String> {
    let declared =
        declared_encoding(&bytes).or_else(|| meta_encoding(&bytes[..bytes.len().min(PRESCAN_BYTES)]));
    decode::text(bytes, declared)
}

fn meta_encoding(head: &[u8]) -> Declared {
    Tokenizer::new(head).find_map(|Ok(token)| {
        let Token::StartTag(tag) = &token else { return None };
        let tag = Some(Tag::new(tag)).filter(|tag| tag.name == "meta")?;
        decode::declared(tag.attribute("charset").or_else(|| tag.attribute("content")?.rsplit('=').next())?)
    })
}

pub(crate) fn document(id: &str, html: &str) -> Document {
    let mut prose = Prose::default();
    push(&mut prose, html);
    let mut document = prose.take(id);
    shorten_index_entries(&mut document);
    mark_menus(&mut document);
    document
}

pub(crate) fn push(prose: &mut Prose, html: &str) {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut tokens = Tokenizer::new_with_emitter(html, emitter);
    let mut page = Page { prose, open: Vec::new(), is_after_pre: false };
    while let Some(Ok(token)) = tokens.next() {
        match token {
            Token::StartTag(tag) => {
                // Otherwise XHTML's `<script/>` would have the rest of the page for its content.
                if tag.self_closing {
                    tokens.set_state(State::Data);
                }
                page.start(&Tag::new(&tag), tag.self_closing);
            }
            Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) if page.within().preformatted => {
                page.prose.push_paragraphs(&String::from_utf8_lossy(&text))
            }
            Token::String(text) => page.prose.push(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.close_to(0);
}

impl Page<'_> {
    fn within(&self) -> Within {
        self.open.last().map(|open| open.within).unwrap_or_default()
    }

    fn start(&mut self, tag: &Tag, is_empty: bool) {
        self.close_implied(tag.name);
        let is_listing = std::mem::replace(&mut self.is_after_pre, tag.name == "pre") && tag.name == "code";
        if tag.is_omission() {
            self.prose.omission();
        } else if !is_inline(tag.name) && tag.element() != Element::Note {
            self.prose.boundary();
        }
        let is_left_out = is_listing || tag.is_left_out();
        let is_too_deep = self.open.len() >= ELEMENT_DEPTH && !matches!(tag.name, "script" | "style");
        if is_void(tag.name) || is_too_deep || (is_empty && tag.element() != Element::Cell) {
            return;
        }
        // What is left out is gathered as a note, and forgotten when its end tag comes. A menu that is never
        // closed must not take the rest of the page with it.
        self.prose.open(if is_left_out { Element::Note } else { tag.element() });
        let outside = self.within();
        let within = Within {
            preformatted: outside.preformatted || tag.name == "pre",
            admonition: outside.admonition || (tag.name == "div" && tag.is_admonition()),
            index: outside.index || tag.is_index(),
        };
        self.open.push(Open { name: tag.name.to_owned(), is_left_out, within });
        self.apply(tag, within);
    }

    fn apply(&mut self, tag: &Tag, within: Within) {
        match tag.mark() {
            _ if within.index && matches!(tag.name, "dt" | "li") => self.prose.mark(MarkKind::IndexTerm),
            Some(MarkKind::Heading(_)) if within.admonition => {}
            Some(kind) => self.prose.mark(kind),
            None => {}
        }
        if tag.is_raised() {
            self.prose.set_raised(true);
        }
        if tag.is_symbol() {
            self.prose.set_symbol(true);
        }
        if let Some(span) = tag.attribute("colspan").and_then(|span| span.parse::<u16>().ok()) {
            self.prose.skip_columns(span.saturating_sub(1));
        }
    }

    /// Closes the element, such as a list item, whose end tag may be left out before this start tag.
    fn close_implied(&mut self, name: &str) {
        let (ended, scope) = ended_by(name);
        let is_ended = |open: &Open| ended.contains(&open.name.as_str());
        if !ended.is_empty()
            && let Some(at) = self
                .open
                .iter()
                .rposition(|open| is_ended(open) || open.is_left_out || scope.contains(&open.name.as_str()))
            && is_ended(&self.open[at])
        {
            self.close_to(at);
        }
    }

    fn end(&mut self, name: &str) {
        match self.open.iter().rposition(|open| open.name == name) {
            Some(at) => {
                self.close_to(at + 1);
                self.close_innermost(true);
            }
            None if !is_inline(name) => self.prose.boundary(),
            None => {}
        }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.close_innermost(false);
        }
    }

    fn close_innermost(&mut self, has_end_tag: bool) {
        match self.open.pop() {
            Some(open) if open.is_left_out && (has_end_tag || needs_no_end_tag(&open.name)) => {
                self.prose.discard()
            }
            Some(_) => self.prose.close(),
            None => {}
        }
    }
}

/// An index entry is followed by the places that it leads to, which are no part of the term.
fn shorten_index_entries(document: &mut Document) {
    for mark in document.marks.iter_mut().filter(|mark| mark.kind == MarkKind::IndexTerm) {
        let term = document.text[mark.range()].split([',', '(', '\n']).next().unwrap_or_default().trim_end();
        if !term.is_empty() {
            mark.end = mark.start + term.len() as u32;
        }
    }
    sort_marks(document);
}

/// Marks as furniture each paragraph that is nothing but links, whatever its site calls it.
fn mark_menus(document: &mut Document) {
    let mut links = document.marks.iter().filter(|mark| mark.kind == MarkKind::Link).peekable();
    let (mut menus, mut start) = (Vec::new(), 0);
    for paragraph in document.text.split("\n\n") {
        let end = start + paragraph.len();
        let (mut count, mut from, mut has_words) = (0, start, false);
        while let Some(link) = links.next_if(|link| link.range().start < end) {
            has_words |= document
                .text
                .get(from..link.range().start)
                .is_some_and(|between| between.contains(char::is_alphabetic));
            (count, from) = (count + 1, link.range().end);
        }
        has_words |= document.text.get(from..end).is_some_and(|rest| rest.contains(char::is_alphabetic));
        let trimmed =
            start + paragraph.len() - paragraph.trim_start().len()..start + paragraph.trim_end().len();
        if count >= MENU_LINKS && !has_words {
            menus.push(Mark::new(trimmed.start as u32, trimmed.end as u32, MarkKind::Furniture));
        }
        start = end + "\n\n".len();
    }
    document.marks.extend(menus);
    sort_marks(document);
}

fn sort_marks(document: &mut Document) {
    document.marks.sort_by_key(|mark| (mark.start, std::cmp::Reverse(mark.end)));
}
