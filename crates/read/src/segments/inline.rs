//! The content of a TMX or XLIFF segment: text between formatting codes, tracked changes and markers.

use super::strings::is_placeholder;
use super::unit::Segment;
use crate::error::{Result, too_large};
use crate::limits::DOCUMENT_BYTES;
use crate::xml::{Node, Xml};

/// What the text inside an element is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Inside {
    Prose,
    /// Prose that is one segment of several.
    Marked,
    /// Prose above the line.
    Raised,
    /// The formatting code of the translated file.
    Code,
    /// Prose inside a code.
    Subflow,
}

/// The content of a `seg`, `source` or `target`.
#[derive(Default)]
pub(super) struct Content {
    /// What lies outside any marked segment, which is all of it if there is none.
    pub unmarked: Segment,
    /// XLIFF 1.2's segments, each with its `mid`.
    pub marked: Vec<(String, Segment)>,
}

impl Content {
    /// Reads the element that has just opened.
    pub fn read(xml: &mut Xml) -> Result<Self> {
        let (mut content, depth, mut open, mut bytes) = (Self::default(), xml.path.len(), Vec::new(), 0);
        while let Some(node) = xml.next_within(depth)? {
            match node {
                Node::Open if is_deleted(xml) => xml.skip()?,
                Node::Open => open.push(content.open(xml, &open)),
                Node::Text(text) if open.last() == Some(&Inside::Code) => {
                    content.push(&open, &meaning_of_code(&text))
                }
                Node::Text(text) => {
                    bytes += text.len();
                    content.push(&open, &text.replace("\n\n", "\n"));
                }
                Node::Close => {
                    if open.pop() == Some(Inside::Raised) {
                        content.push(&open, "</sup>");
                    }
                }
            }
            if bytes > DOCUMENT_BYTES {
                return Err(too_large());
            }
        }
        Ok(content)
    }

    /// All of it, with a paragraph for each segment.
    pub fn whole(self) -> Segment {
        self.marked.into_iter().fold(self.unmarked, |mut whole, (_, segment)| {
            whole.text.extend(["\n\n", &segment.text]);
            whole.subflows.extend(segment.subflows);
            whole
        })
    }

    fn open(&mut self, xml: &Xml, open: &[Inside]) -> Inside {
        let kind = ["ctype", "type", "subType"].map(|name| xml.attribute(name).unwrap_or_default());
        let is_kind = |names: &[&str]| kind.iter().any(|kind| names.contains(&kind.as_str()));
        match xml.name() {
            "mrk" if xml.has("mtype", &["seg"]) => {
                self.marked.push((xml.attribute("mid").unwrap_or_default(), Segment::default()));
                Inside::Marked
            }
            "sub" => {
                self.segment(open).subflows.push(String::new());
                Inside::Subflow
            }
            "ph" | "x" => {
                let shown = ["equiv-text", "equiv", "disp"].into_iter().find_map(|name| xml.attribute(name));
                let is_break = is_kind(&["lb", "pb", "cb", "xlf:lb", "xlf:pb", "x-tab"]);
                let is_variable =
                    is_kind(&["xlf:var", "x-var"]) || shown.is_some_and(|text| is_placeholder(&text));
                self.push(
                    open,
                    if is_break {
                        "\n\n"
                    } else if is_variable {
                        " … "
                    } else {
                        " "
                    },
                );
                Inside::Code
            }
            "bpt" | "ept" | "it" | "ut" => Inside::Code,
            "cp" => {
                let code = xml.attribute("hex").and_then(|hex| u32::from_str_radix(&hex, 16).ok());
                let shown = code.and_then(char::from_u32).filter(|c| !c.is_control());
                self.push(open, &shown.map_or("\n\n".to_owned(), String::from));
                Inside::Code
            }
            _ if is_kind(&["superscript", "x-superscript", "x-sup", "x-html-sup"]) => {
                self.push(open, "<sup>");
                Inside::Raised
            }
            _ if open.last() == Some(&Inside::Code) => Inside::Code,
            _ => Inside::Prose,
        }
    }

    fn segment(&mut self, open: &[Inside]) -> &mut Segment {
        match self.marked.last_mut() {
            Some((_, segment)) if open.contains(&Inside::Marked) => segment,
            _ => &mut self.unmarked,
        }
    }

    fn push(&mut self, open: &[Inside], text: &str) {
        let segment = self.segment(open);
        let subflow = segment.subflows.last_mut().filter(|_| open.contains(&Inside::Subflow));
        subflow.unwrap_or(&mut segment.text).push_str(text);
    }
}

/// What a piece of native code means for the words around it. An escaped tag comes in pieces, so its
/// name stands alone.
fn meaning_of_code(code: &str) -> String {
    match code.trim_matches(['<', '>']) {
        tag @ ("sup" | "/sup" | "br" | "br/" | "br /") => format!("<{tag}>"),
        _ if is_placeholder(code) => " … ".to_owned(),
        _ => String::new(),
    }
}

/// Whether an element holds text that a reviewer has struck out, in Trados, memoQ or another tool.
fn is_deleted(xml: &Xml) -> bool {
    let says_deleted =
        |name| xml.attribute(name).is_some_and(|kind| kind.ends_with("-deleted") || kind.ends_with("-del"));
    xml.name() == "del" || (xml.name() == "mrk" && (says_deleted("mtype") || xml.has("tctype", &["del"])))
}
