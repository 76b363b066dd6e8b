//! RTF: the body and notes, without running headers, deleted text and generated lists.

use std::collections::HashMap;
use std::mem::take;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::field::{self, Shown};
use super::rtf_tokens::{Token, Tokens};
use super::style::{Font, Purpose, Style};
use crate::error::{Result, damaged, over_limit};
use crate::limits::ELEMENT_DEPTH;
use crate::mark::MarkKind;
use crate::prose::{Element, Prose};

/// The groups without prose that are not flagged by `\*`, as newer ones are.
const LEFT_OUT: [&str; 24] = [
    "colortbl",
    "info",
    "pict",
    "object",
    "header",
    "headerl",
    "headerr",
    "headerf",
    "footer",
    "footerl",
    "footerr",
    "footerf",
    "listtext",
    "pntext",
    "tc",
    "annotation",
    "nonshppict",
    "shprslt",
    "sp",
    "listtable",
    "listoverridetable",
    "revtbl",
    "nonesttables",
    "txe",
];

/// The Windows code page of each `\fcharset`.
const CODE_PAGES: [(i32, u16); 14] = [
    (77, 10000),
    (128, 932),
    (129, 949),
    (134, 936),
    (136, 950),
    (161, 1253),
    (162, 1254),
    (163, 1258),
    (177, 1255),
    (178, 1256),
    (186, 1257),
    (204, 1251),
    (222, 874),
    (238, 1250),
];

/// What the text of a group is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Destination {
    #[default]
    Prose,
    LeftOut,
    FontName,
    StyleName,
    Instruction,
    IndexEntry,
}

/// The state that a group takes over from the one around it.
#[derive(Clone, Copy, Default)]
struct Group {
    destination: Destination,
    run: Style,
    paragraph: Style,
    /// The number of the font, or of the style that is being defined.
    font: i32,
    style: Option<i32>,
    is_in_table: bool,
    is_deleted: bool,
    shown: Shown,
    /// How many characters after a `\u` stand in for it.
    substitutes: u8,
    /// The footnotes and text boxes that are open.
    notes: usize,
}

/// What is open in the body or in one note.
#[derive(Default)]
struct Story {
    depth: usize,
    row: Option<usize>,
    cell: Option<usize>,
    paragraph: Option<usize>,
}

struct Rtf<'a> {
    prose: &'a mut Prose,
    group: Group,
    outer_groups: Vec<Group>,
    story: Story,
    outer_stories: Vec<Story>,
    encoding: &'static Encoding,
    default_font: i32,
    fonts: HashMap<i32, Font>,
    font_encodings: HashMap<i32, &'static Encoding>,
    styles: HashMap<i32, Style>,
    /// Text that waits to be decoded, since one character may take several bytes or UTF-16 units.
    bytes: Vec<u8>,
    units: Vec<u16>,
    /// The text of a name, instruction or index entry.
    captured: String,
    last_field: Shown,
}

pub(crate) fn push(prose: &mut Prose, bytes: &[u8]) -> Result {
    let mut rtf = Rtf::new(prose);
    let (mut to_skip, mut is_optional) = (0, false);
    for token in Tokens(bytes.trim_ascii_start()) {
        let was_optional = std::mem::replace(&mut is_optional, token == Token::Control("*", None));
        match token {
            Token::Open => rtf.open_group()?,
            Token::Close if rtf.close_group() => return Ok(()),
            Token::Close => to_skip = 0,
            _ if rtf.group.destination == Destination::LeftOut => {}
            _ if to_skip > 0 => to_skip -= 1,
            Token::Byte(byte) => {
                rtf.flush_units();
                rtf.bytes.push(byte);
            }
            Token::Control("u", Some(unit)) => {
                rtf.flush_bytes();
                rtf.units.push(unit as u16);
                to_skip = rtf.group.substitutes;
            }
            Token::Control(word, number) => rtf.control(word, number, was_optional),
        }
    }
    Err(damaged("RTF", "it ends inside a group"))
}

impl<'a> Rtf<'a> {
    fn new(prose: &'a mut Prose) -> Self {
        Self {
            story: Story { depth: prose.depth(), ..Story::default() },
            prose,
            group: Group { substitutes: 1, ..Group::default() },
            outer_groups: Vec::new(),
            outer_stories: Vec::new(),
            encoding: WINDOWS_1252,
            default_font: 0,
            fonts: HashMap::new(),
            font_encodings: HashMap::new(),
            styles: HashMap::new(),
            bytes: Vec::new(),
            units: Vec::new(),
            captured: String::new(),
            last_field: Shown::Text,
        }
    }

    fn open_group(&mut self) -> Result {
        self.flush();
        self.outer_groups.push(self.group);
        if self.outer_groups.len().max(self.outer_stories.len()) > ELEMENT_DEPTH {
            return Err(over_limit(format!("groups nest deeper than the limit of {ELEMENT_DEPTH}")));
        }
        Ok(())
    }

    /// Says whether that was the document's own group.
    fn close_group(&mut self) -> bool {
        self.flush();
        let closed = std::mem::replace(&mut self.group, self.outer_groups.pop().unwrap_or_default());
        match closed.destination {
            _ if closed.destination == self.group.destination => {}
            Destination::Instruction => {
                self.open_paragraph();
                self.last_field = field::run(&take(&mut self.captured), self.prose);
            }
            Destination::IndexEntry => {
                take(&mut self.captured).split(':').for_each(|level| self.prose.add_index_term(level))
            }
            _ => {}
        }
        while self.outer_stories.len() > self.group.notes {
            self.prose.close_to(self.story.depth - 1);
            self.story = self.outer_stories.pop().unwrap_or_default();
        }
        if self.outer_groups.is_empty() {
            self.prose.close_to(self.story.depth);
        }
        self.outer_groups.is_empty()
    }

    fn control(&mut self, word: &str, number: Option<i32>, is_optional: bool) {
        // These choose nothing that matters here, and may stand between the two halves of a character.
        if matches!(word, "*" | "loch" | "hich" | "dbch") {
            return;
        }
        if let ("uc", Some(count)) = (word, number) {
            self.group.substitutes = count.try_into().unwrap_or(1);
            return;
        }
        self.flush();
        match word {
            "fonttbl" => self.capture(Destination::FontName),
            "stylesheet" => self.capture(Destination::StyleName),
            "fldinst" if self.group.destination == Destination::Prose => {
                self.capture(Destination::Instruction)
            }
            "xe" => self.capture(Destination::IndexEntry),
            "fldrslt" if self.group.shown != Shown::Generated => {
                self.group.shown = take(&mut self.last_field)
            }
            "footnote" | "shptxt"
                if self.group.notes == self.outer_groups.last().map_or(0, |outer| outer.notes) =>
            {
                self.open_note()
            }
            "shpinst" | "nesttableprops" => {}
            _ if is_optional || LEFT_OUT.contains(&word) => self.group.destination = Destination::LeftOut,
            "par" | "sect" | "page" | "cell" | "nestcell" | "row" | "line" | "tab" => self.end(word),
            _ => match special_character(word) {
                Some(character) => self.add_text(character),
                None => self.format(word, number),
            },
        }
    }

    fn capture(&mut self, destination: Destination) {
        self.group.destination = destination;
        self.captured.clear();
    }

    fn format(&mut self, word: &str, number: Option<i32>) {
        let (group, is_on, number) = (&mut self.group, number != Some(0), number.unwrap_or_default());
        let encoding = |code_page: i32| codepage::to_encoding(code_page.try_into().ok()?);
        match word {
            "ansicpg" => self.encoding = encoding(number).unwrap_or(WINDOWS_1252),
            "mac" => self.encoding = encoding_rs::MACINTOSH,
            "deff" => (self.default_font, group.font) = (number, number),
            "f" => group.font = number,
            "fcharset" => {
                let code_page = CODE_PAGES.iter().find(|(charset, _)| *charset == number);
                self.font_encodings
                    .extend(code_page.and_then(|&(_, page)| Some((group.font, encoding(page.into())?))));
            }
            "plain" => {
                (group.run, group.font, group.is_deleted) = (Style::default(), self.default_font, false)
            }
            "b" => group.run.is_bold = Some(is_on),
            "i" => group.run.is_italic = Some(is_on),
            "v" => group.run.is_hidden = Some(is_on),
            "deleted" => group.is_deleted = is_on,
            "super" | "up" => group.run.is_raised = Some(is_on),
            "sub" | "nosupersub" => group.run.is_raised = Some(false),
            "pard" => (group.paragraph, group.is_in_table) = (Style::default(), false),
            "intbl" => group.is_in_table = true,
            "s" => {
                (group.style, group.paragraph) =
                    (Some(number), self.styles.get(&number).copied().unwrap_or_default())
            }
            "outlinelevel" if (0..9).contains(&number) && group.paragraph.purpose.is_none() => {
                group.paragraph.purpose = Some(Purpose::Marked(MarkKind::Heading(number as u8 + 1)));
            }
            _ => {}
        }
    }

    fn flush(&mut self) {
        self.flush_bytes();
        self.flush_units();
    }

    fn flush_bytes(&mut self) {
        if !self.bytes.is_empty() {
            let encoding = self.font_encodings.get(&self.group.font).unwrap_or(&self.encoding);
            let text = encoding.decode_without_bom_handling(&take(&mut self.bytes)).0.into_owned();
            self.add_text(&text);
        }
    }

    fn flush_units(&mut self) {
        if !self.units.is_empty() {
            let text = String::from_utf16_lossy(&take(&mut self.units));
            self.add_text(&text);
        }
    }

    fn add_text(&mut self, text: &str) {
        let group = self.group;
        match group.destination {
            Destination::Prose if !group.is_deleted => {
                self.open_paragraph();
                self.prose.open(Element::Inline);
                let mut run = Style { font: self.fonts.get(&group.font).copied(), ..group.run };
                // RTF repeats a heading's bold type on each of its runs.
                if group.paragraph.purpose.is_some() {
                    (run.is_bold, run.is_italic) = (None, None);
                }
                run.apply_to_run(self.prose);
                group.shown.apply(self.prose);
                self.prose.push(text);
                self.prose.close();
            }
            Destination::Prose | Destination::LeftOut => {}
            Destination::Instruction | Destination::IndexEntry => self.captured.push_str(text),
            Destination::FontName | Destination::StyleName => {
                self.captured.push_str(text);
                if text.contains(';') {
                    self.define();
                }
            }
        }
    }

    /// Stores the font or style whose name has just ended.
    fn define(&mut self) {
        let captured = take(&mut self.captured);
        let name = captured.split([';', ',']).next().unwrap_or_default().trim();
        if self.group.destination == Destination::FontName {
            self.fonts.insert(self.group.font, Font::named(name));
        } else if let Some(number) = self.group.style {
            self.styles.insert(number, Style::named(name));
        }
    }

    /// RTF has no start tags, so a paragraph, and its cell and row, open with their first text.
    fn open_paragraph(&mut self) {
        let mut open = |place: &mut Option<usize>, element| {
            let is_new = place.is_none();
            if is_new {
                *place = Some(self.prose.depth());
                self.prose.open(element);
            }
            is_new
        };
        if self.group.is_in_table && self.story.paragraph.is_none() {
            open(&mut self.story.row, Element::Row);
            open(&mut self.story.cell, Element::Cell);
        }
        if open(&mut self.story.paragraph, Element::Block) {
            self.group.paragraph.apply_to_paragraph(self.prose);
        }
    }

    fn end(&mut self, word: &str) {
        if self.group.destination != Destination::Prose || self.group.is_deleted {
            return;
        }
        if word == "cell" {
            self.open_paragraph();
        }
        self.prose.boundary();
        let Story { paragraph, cell, row, .. } = &mut self.story;
        let closed = match word {
            "line" | "tab" => 0,
            "cell" => 2,
            "row" => 3,
            _ => 1,
        };
        for depth in [paragraph, cell, row].into_iter().take(closed).filter_map(Option::take) {
            self.prose.close_to(depth);
        }
    }

    fn open_note(&mut self) {
        self.open_paragraph();
        self.prose.open(Element::Note);
        let story = Story { depth: self.prose.depth(), ..Story::default() };
        self.outer_stories.push(std::mem::replace(&mut self.story, story));
        self.group = Group {
            notes: self.outer_stories.len(),
            run: Style::default(),
            is_in_table: false,
            ..self.group
        };
    }
}

fn special_character(word: &str) -> Option<&'static str> {
    Some(match word {
        "~" => "\u{A0}",
        "_" => "-",
        "emdash" => "—",
        "endash" => "–",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        "bullet" => "•",
        "emspace" | "enspace" | "qmspace" => " ",
        _ => return None,
    })
}
