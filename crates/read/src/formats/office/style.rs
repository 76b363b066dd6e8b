//! What a paragraph's or a run's style says about its text.

use std::collections::HashMap;

use crate::mark::MarkKind;
use crate::prose::{Prose, is_symbol_font};

/// Styles are followed through this many that they are based on, since the chain may be a loop.
const BASE_STYLES: usize = 16;

/// What a style is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Marked(MarkKind),
    /// A table of contents, index or bibliography, or the mark of a footnote.
    Generated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Font {
    Symbol,
    Monospaced,
    Other,
}

impl Font {
    pub fn named(name: &str) -> Self {
        let lower = name.to_lowercase();
        if is_symbol_font(name) {
            Self::Symbol
        } else if ["courier", "consol", "menlo", "monaco", "monospace", " mono"]
            .iter()
            .any(|part| lower.contains(part))
        {
            Self::Monospaced
        } else {
            Self::Other
        }
    }
}

/// Formatting, in which `None` leaves a property to the style underneath.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Style {
    pub purpose: Option<Purpose>,
    pub font: Option<Font>,
    pub is_bold: Option<bool>,
    pub is_italic: Option<bool>,
    pub is_raised: Option<bool>,
    pub is_hidden: Option<bool>,
}

impl Style {
    /// The style that a name implies. Word keeps the English names of its own styles in every language.
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase().replace("_20_", " ");
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let level = name[stem.len()..].parse().ok();
        let stem = stem.trim_end();
        let marked = |kind| Some(Purpose::Marked(kind));
        let purpose = match (stem, level) {
            ("heading" | "head" | "h", Some(level)) => marked(MarkKind::Heading(level)),
            ("title", None) => marked(MarkKind::Heading(0)),
            ("toc" | "contents" | "index", Some(_)) => Some(Purpose::Generated),
            ("toc heading" | "contents heading" | "index heading" | "table of figures", _) => {
                Some(Purpose::Generated)
            }
            ("footnote reference" | "endnote reference" | "annotation reference", _) => {
                Some(Purpose::Generated)
            }
            _ if stem.ends_with("bibliography") => Some(Purpose::Generated),
            (
                "definition term" | "defined term" | "glossary term" | "term" | "list heading"
                | "html definition",
                _,
            ) => marked(MarkKind::Term),
            ("definition" | "glossary definition" | "list contents", _) => marked(MarkKind::Definition),
            (
                "code" | "source code" | "source text" | "verbatim char" | "preformatted text" | "teletype",
                _,
            ) => marked(MarkKind::Code),
            ("html code" | "html preformatted" | "html sample" | "html typewriter", _) => {
                marked(MarkKind::Code)
            }
            ("ui" | "gui" | "ui element" | "button" | "menu item" | "html keyboard", _) => {
                marked(MarkKind::Label)
            }
            ("emphasis" | "strong" | "strong emphasis" | "intense emphasis" | "bold" | "italic", None) => {
                marked(MarkKind::Emphasis)
            }
            _ => None,
        };
        Self { purpose, ..Self::default() }
    }

    pub fn over(self, base: Self) -> Self {
        Self {
            purpose: self.purpose.or(base.purpose),
            font: self.font.or(base.font),
            is_bold: self.is_bold.or(base.is_bold),
            is_italic: self.is_italic.or(base.is_italic),
            is_raised: self.is_raised.or(base.is_raised),
            is_hidden: self.is_hidden.or(base.is_hidden),
        }
    }

    /// Applies it to the paragraph that is open. A heading is bold as a whole, which stresses no word.
    pub fn apply_to_paragraph(self, prose: &mut Prose) {
        match self.purpose {
            Some(Purpose::Marked(kind)) => prose.mark(kind),
            Some(Purpose::Generated) => prose.hide(),
            None if self.font == Some(Font::Monospaced) => prose.mark(MarkKind::Code),
            None => {}
        }
        if self.is_hidden == Some(true) {
            prose.hide();
        }
    }

    /// Applies it to the run that is open.
    pub fn apply_to_run(self, prose: &mut Prose) {
        self.apply_to_paragraph(prose);
        if self.is_bold == Some(true) || self.is_italic == Some(true) {
            prose.mark(MarkKind::Emphasis);
        }
        if let Some(is_raised) = self.is_raised {
            prose.set_raised(is_raised);
        }
        if let Some(font) = self.font {
            prose.set_symbol(font == Font::Symbol);
        }
    }
}

/// A document's styles by id, each with the id of the one that it is based on.
#[derive(Default)]
pub(super) struct Styles(HashMap<String, (Style, Option<String>)>);

impl Styles {
    pub fn insert(&mut self, id: String, style: Style, base: Option<String>) {
        self.0.insert(id, (style, base));
    }

    /// The style with all that it inherits. One that is not defined is known by its id.
    pub fn get(&self, id: &str) -> Style {
        let (mut style, mut next) = (Style::default(), Some(id));
        for _ in 0..BASE_STYLES {
            let Some(id) = next else { break };
            let Some((own, base)) = self.0.get(id) else { return style.over(Style::named(id)) };
            (style, next) = (style.over(*own), base.as_deref());
        }
        style
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_style_inherits_even_from_a_loop() {
        let mut styles = Styles::default();
        styles.insert("a".into(), Style { is_bold: Some(false), ..Style::default() }, Some("b".into()));
        styles.insert(
            "b".into(),
            Style { is_bold: Some(true), ..Style::named("heading 2") },
            Some("a".into()),
        );
        let style = styles.get("a");
        assert_eq!(
            (style.is_bold, style.purpose),
            (Some(false), Some(Purpose::Marked(MarkKind::Heading(2))))
        );
        assert_eq!(styles.get("TOC1").purpose, Some(Purpose::Generated));
    }
}
