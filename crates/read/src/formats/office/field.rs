//! Word's fields, in DOCX and RTF: an instruction, and the result that the page shows.

use crate::mark::MarkKind;
use crate::prose::{Element, Prose, is_symbol_font};

/// What the result of a field is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shown {
    #[default]
    Text,
    Link,
    /// Contents, a bibliography, a citation or a page number.
    Generated,
}

impl Shown {
    /// Applies it to the run that is open.
    pub fn apply(self, prose: &mut Prose) {
        match self {
            Self::Text => {}
            Self::Link => prose.mark(MarkKind::Link),
            Self::Generated => prose.hide(),
        }
    }
}

/// Carries out an instruction, and says what its result is.
pub(super) fn run(instruction: &str, prose: &mut Prose) -> Shown {
    let mut words = instruction.split_whitespace();
    let quoted = instruction.split('"').nth(1).unwrap_or_default();
    match words.next().unwrap_or_default().to_ascii_uppercase().as_str() {
        "HYPERLINK" => Shown::Link,
        "TOC" | "INDEX" | "TOA" | "BIBLIOGRAPHY" | "NOTEREF" => Shown::Generated,
        // EndNote, Zotero and Mendeley. Their citations may be raised numbers inside a term.
        "ADDIN" if ["REFLIST", "_BIBL"].iter().any(|name| instruction.contains(name)) => Shown::Generated,
        "CITATION" => {
            prose.omission();
            Shown::Generated
        }
        "XE" => {
            quoted.split(':').for_each(|level| prose.add_index_term(level));
            Shown::Generated
        }
        "SYMBOL" if is_symbol_font(quoted) => {
            push_symbol(prose, words.next().and_then(|code| code.parse().ok()));
            Shown::Generated
        }
        _ => Shown::Text,
    }
}

/// Adds the character that the Symbol font has at this code.
pub(super) fn push_symbol(prose: &mut Prose, code: Option<u32>) {
    prose.open(Element::Inline);
    prose.set_symbol(true);
    prose.push(&code.and_then(char::from_u32).unwrap_or(' ').to_string());
    prose.close();
}
