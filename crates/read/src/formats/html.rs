//! HTML, and Markdown by way of HTML, without navigation and code.

use std::io::BufRead;

use html5gum::{DefaultEmitter, StartTag, State, Token, Tokenizer};
use pulldown_cmark::{Options, Parser};

use crate::error::Result;
use crate::prose::Prose;
use crate::reader::Reader;
use crate::{Document, decode};

/// The elements that a term may run through. Every other one is a boundary.
const INLINE: [&[u8]; 29] = [
    b"a", b"abbr", b"acronym", b"b", b"bdi", b"bdo", b"big", b"cite", b"code", b"data", b"dfn", b"em",
    b"font", b"i", b"ins", b"kbd", b"mark", b"nobr", b"samp", b"small", b"span", b"strong", b"sub", b"sup",
    b"time", b"tt", b"u", b"var", b"wbr",
];

pub(crate) fn read(name: &str, input: &mut dyn BufRead, reader: &mut Reader) -> Result {
    let bytes = decode::read_all(input)?;
    let declared = decode::declared(&bytes);
    reader.emit(Document::new(name, text(&decode::text_as(bytes, declared)?)))
}

pub(crate) fn read_markdown(name: &str, input: &mut dyn BufRead, reader: &mut Reader) -> Result {
    let source = decode::text(decode::read_all(input)?)?.replace("\r\n", "\n").replace('\r', "\n");
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(&source, extensions));
    reader.emit(Document::new(name, text(&html)))
}

/// The most elements left unclosed that one page is read again for.
const RETRIES: usize = 8;

fn text(html: &str) -> String {
    let mut unclosed = Vec::new();
    loop {
        // A menu that is never closed must not take the rest of the page with it.
        match attempt(html, &unclosed) {
            (_, Some(token)) if unclosed.len() < RETRIES => unclosed.push(token),
            (text, _) => return text,
        }
    }
}

/// Works on tokens and builds no tree, so depth costs nothing. Also gives the token, if any, from which
/// everything was passed over.
fn attempt(html: &str, unclosed: &[usize]) -> (String, Option<usize>) {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut prose = Prose::default();
    // The element being passed over, and how many of its name are open.
    let mut skipping: Option<(Vec<u8>, usize)> = None;
    let mut after_pre = false;
    let (mut tokens, mut skipped_from) = (Tokenizer::new_with_emitter(html, emitter), None);
    for index in 0.. {
        let Some(Ok(token)) = tokens.next() else { break };
        // Otherwise XHTML's `<script/>` would have the rest of the page for its content.
        if matches!(&token, Token::StartTag(tag) if tag.self_closing) {
            tokens.set_state(State::Data);
        }
        match (token, &mut skipping) {
            (Token::StartTag(tag), Some((name, open))) => {
                *open += usize::from(*tag.name == *name && !tag.self_closing)
            }
            (Token::EndTag(tag), Some((name, open))) => {
                *open -= usize::from(*tag.name == *name);
                skipping.take_if(|(_, open)| *open == 0);
            }
            (Token::StartTag(tag), None) => {
                if !INLINE.contains(&tag.name.as_slice()) {
                    prose.boundary();
                }
                if !tag.self_closing
                    && !unclosed.contains(&index)
                    && (is_furniture(&tag) || (after_pre && *tag.name == b"code"))
                {
                    skipped_from = (!matches!(tag.name.as_slice(), b"script" | b"style")).then_some(index);
                    skipping = Some((tag.name.to_vec(), 1));
                }
                after_pre = *tag.name == b"pre";
            }
            (Token::EndTag(tag), None) if !INLINE.contains(&tag.name.as_slice()) => prose.boundary(),
            (Token::String(text), None) => {
                push_preformatted(&mut prose, &String::from_utf8_lossy(&text), after_pre)
            }
            _ => {}
        }
    }
    (prose.take(), skipping.and(skipped_from))
}

fn push_preformatted(prose: &mut Prose, text: &str, is_preformatted: bool) {
    for (index, paragraph) in text.split("\n\n").enumerate() {
        if index > 0 {
            if is_preformatted { prose.boundary() } else { prose.push(" ") }
        }
        prose.push(paragraph);
    }
}

/// Whether an element is not part of the page's prose. Only elements that must be closed can qualify.
fn is_furniture(tag: &StartTag<()>) -> bool {
    let attribute = |name: &[u8]| tag.attributes.get(name).map(|value| String::from_utf8_lossy(value));
    let has = |name: &[u8], words: &[&str]| {
        attribute(name).is_some_and(|value| value.split_whitespace().any(|word| words.contains(&word)))
    };
    match tag.name.as_slice() {
        b"script" | b"style" | b"title" | b"template" | b"noscript" | b"iframe" | b"svg" | b"math"
        | b"nav" | b"footer" | b"button" | b"select" | b"textarea" | b"del" => true,
        b"div" | b"section" | b"header" | b"aside" | b"span" | b"sup" | b"a" | b"ul" | b"ol" | b"table" => {
            attribute(b"hidden").is_some()
                || has(
                    b"role",
                    &["navigation", "banner", "contentinfo", "search", "doc-bibliography", "doc-noteref"],
                )
                || has(b"class", &["references", "footnote-reference", "mw-editsection", "headerlink"])
                || (*tag.name == b"sup" && has(b"class", &["reference"]))
        }
        _ => false,
    }
}

/// The text of a character reference, given without its `&` and `;`.
pub(crate) fn entity(name: &str) -> Option<String> {
    if let Some(text) = quick_xml::escape::resolve_xml_entity(name) {
        return Some(text.to_owned());
    }
    let reference = format!("&{name};");
    let text = Tokenizer::new(&reference).find_map(|Ok(token)| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    })?;
    // An unknown name comes back whole, or with only its start replaced.
    (text == ";" || !text.ends_with(';')).then_some(text)
}
