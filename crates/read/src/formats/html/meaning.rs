//! What an HTML element means, by its name and by the classes of DocBook, Sphinx, AsciiDoc and MediaWiki.

use html5gum::StartTag;

use crate::mark::MarkKind;
use crate::prose::{Element, is_symbol_font};

/// A start tag, with the attributes that say what it is.
pub(super) struct Tag<'a> {
    pub name: &'a str,
    tag: &'a StartTag<()>,
    classes: &'a str,
}

impl<'a> Tag<'a> {
    pub fn new(tag: &'a StartTag<()>) -> Self {
        let untyped = Self { name: str::from_utf8(&tag.name).unwrap_or_default(), tag, classes: "" };
        Self { classes: untyped.attribute("class").unwrap_or_default(), ..untyped }
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.tag.attributes.get(name.as_bytes()).and_then(|value| str::from_utf8(value).ok())
    }

    fn has(&self, attribute: &str, words: &[&str]) -> bool {
        self.attribute(attribute)
            .is_some_and(|value| value.split_whitespace().any(|word| words.contains(&word)))
    }

    fn has_class(&self, words: &[&str]) -> bool {
        self.classes.split_ascii_whitespace().any(|word| words.contains(&word))
    }

    /// The value of a property in the `style` attribute.
    fn style(&self, property: &str) -> Option<&'a str> {
        let mut declarations =
            self.attribute("style")?.split(';').filter_map(|declaration| declaration.split_once(':'));
        declarations
            .find(|(name, _)| name.trim().eq_ignore_ascii_case(property))
            .map(|(_, value)| value.trim())
    }

    pub fn element(&self) -> Element {
        match self.name {
            "tr" => Element::Row,
            "td" | "th" => Element::Cell,
            "span" | "aside" if self.has_class(&["footnote", "sidenote", "marginnote"]) => Element::Note,
            name if is_inline(name) => Element::Inline,
            _ => Element::Block,
        }
    }

    /// Whether it is a picture or formula, which parts the words around it and has no prose.
    pub fn is_omission(&self) -> bool {
        matches!(self.name, "img" | "svg" | "math" | "input" | "select" | "button")
            || (matches!(self.name, "span" | "div")
                && self.has_class(&["math", "katex", "MathJax", "mwe-math-element"]))
    }

    /// Whether its content is no part of the page's prose.
    pub fn is_left_out(&self) -> bool {
        const ROLES: [&str; 8] = [
            "navigation",
            "banner",
            "contentinfo",
            "search",
            "doc-bibliography",
            "doc-noteref",
            "doc-pagebreak",
            "doc-backlink",
        ];
        const CLASSES: [&str; 8] = [
            "references",
            "footnote-reference",
            "footnote-definition-label",
            "mw-editsection",
            "headerlink",
            "MsoFootnoteReference",
            "sdfootnoteanc",
            "msoDel",
        ];
        const NAMES: [&str; 12] = [
            "script", "style", "title", "template", "noscript", "iframe", "nav", "footer", "textarea", "del",
            "rt", "rp",
        ];
        // Scripts often hide the whole page until it has loaded.
        !matches!(self.name, "html" | "body" | "main")
            && (NAMES.contains(&self.name)
                || self.is_omission()
                || self.attribute("hidden").is_some_and(|value| value != "until-found")
                || (is_inline(self.name) && self.style("display") == Some("none"))
                || self.has("role", &ROLES)
                || self.has("epub:type", &["noteref", "pagebreak"])
                || self.has_class(&CLASSES)
                || (self.name == "sup" && self.has_class(&["reference"])))
    }

    pub fn is_raised(&self) -> bool {
        self.name == "sup" || self.style("vertical-align") == Some("super")
    }

    pub fn is_symbol(&self) -> bool {
        self.attribute("face").or_else(|| self.style("font-family")).is_some_and(is_symbol_font)
    }

    /// Whether it is a box such as "Note" or "Warning", whose title heads no section.
    pub fn is_admonition(&self) -> bool {
        self.has_class(&["note", "tip", "warning", "caution", "important", "admonition"])
    }

    /// Whether it is a back-of-book index.
    pub fn is_index(&self) -> bool {
        matches!(self.name, "div" | "section" | "table")
            && (self.has_class(&["indexdiv", "indextable"])
                || self.has("epub:type", &["index"])
                || self.has("role", &["doc-index"]))
    }

    fn is_furniture(&self) -> bool {
        const CLASSES: [&str; 25] = [
            "navheader",
            "navfooter",
            "toc",
            "toctree-wrapper",
            "contents",
            "list-of-tables",
            "list-of-figures",
            "list-of-examples",
            "breadcrumb",
            "breadcrumbs",
            "sphinxsidebar",
            "related",
            "footer",
            "site-footer",
            "site-header",
            "navbar",
            "nav",
            "navigation",
            "nav-panel",
            "menu",
            "pagination",
            "navbox",
            "catlinks",
            "skip-link",
            "cookie-banner",
        ];
        const IDS: [&str; 10] = [
            "footer",
            "toc",
            "TOC",
            "sidebar",
            "menu",
            "nav",
            "navigation",
            "breadcrumbs",
            "page-header",
            "page-footer",
        ];
        // Doxygen calls the body of a page `contents`, and a section's id is made from its heading.
        let is_body = self.classes == "contents" || self.classes == "section";
        matches!(self.name, "div" | "p" | "ul" | "ol" | "dl" | "table" | "aside" | "header")
            && !is_body
            && (self.has_class(&CLASSES)
                || self.has("id", &IDS)
                || self.has("role", &["doc-toc"])
                || self.is_index())
    }

    pub fn mark(&self) -> Option<MarkKind> {
        const LABELS: [&str; 14] = [
            "guilabel",
            "guibutton",
            "guimenu",
            "guimenuitem",
            "guisubmenu",
            "guiicon",
            "keycap",
            "menuselection",
            "menuseq",
            "menuref",
            "menuitem",
            "uicontrol",
            "wintitle",
            "gui",
        ];
        const CODE: [&str; 17] = [
            "command",
            "filename",
            "filepath",
            "literal",
            "monospaced",
            "userinput",
            "computeroutput",
            "option",
            "envar",
            "systemitem",
            "replaceable",
            "parameter",
            "cmdsynopsis",
            "funcsynopsis",
            "func_signature",
            "codeph",
            "sig",
        ];
        Some(match self.name {
            _ if self.is_furniture() => MarkKind::Furniture,
            _ if self.has_class(&LABELS) => MarkKind::Label,
            _ if self.has_class(&CODE)
                && !matches!(self.name, "body" | "section" | "table" | "td" | "dl") =>
            {
                MarkKind::Code
            }
            "a" => self.attribute("href").map(|_| MarkKind::Link)?,
            "dt" | "dfn" => MarkKind::Term,
            "dd" => MarkKind::Definition,
            _ if self.has_class(&["firstterm", "dfn", "hdlist1"])
                || self.has("epub:type", &["glossterm"]) =>
            {
                MarkKind::Term
            }
            _ if self.has_class(&["glossdef", "hdlist2"]) || self.has("epub:type", &["glossdef"]) => {
                MarkKind::Definition
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => MarkKind::Heading(self.name.as_bytes()[1] - b'0'),
            "b" | "strong" | "i" | "em" => MarkKind::Emphasis,
            "code" | "tt" | "samp" | "var" | "pre" => MarkKind::Code,
            "kbd" => MarkKind::Label,
            "span"
                if self.style("font-weight") == Some("bold")
                    || self.style("font-style") == Some("italic") =>
            {
                MarkKind::Emphasis
            }
            _ => return None,
        })
    }
}

/// Whether a term may run through an element. Word writes inline elements of its own, with a prefix.
pub(super) fn is_inline(name: &str) -> bool {
    const INLINE: [&str; 45] = [
        "a", "span", "code", "em", "strong", "b", "i", "abbr", "acronym", "bdi", "bdo", "big", "button",
        "cite", "data", "del", "dfn", "font", "img", "input", "ins", "kbd", "mark", "math", "nobr", "q",
        "rb", "rp", "rt", "rtc", "ruby", "s", "samp", "script", "select", "small", "strike", "sub", "sup",
        "svg", "time", "tt", "u", "var", "wbr",
    ];
    INLINE.contains(&name) || name.contains(':')
}

/// Whether an element has no content and no end tag.
pub(super) fn is_void(name: &str) -> bool {
    [
        "br", "img", "hr", "meta", "link", "col", "input", "wbr", "area", "base", "embed", "source", "track",
        "param",
    ]
    .contains(&name)
}

/// The open elements that a start tag ends, and those past which they are not looked for.
pub(super) fn ended_by(name: &str) -> (&'static [&'static str], &'static [&'static str]) {
    match name {
        "li" => (&["li"], &["ul", "ol", "table"]),
        "dt" | "dd" => (&["dt", "dd"], &["dl", "table"]),
        "td" | "th" => (&["td", "th"], &["table"]),
        "tr" => (&["tr"], &["table"]),
        "rt" | "rp" | "rb" => (&["rt", "rp", "rb"], &["ruby"]),
        "a" => (&["a"], &["p", "div", "td", "li"]),
        "p" | "div" | "ul" | "ol" | "dl" | "table" | "pre" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
            (&["p"], &["div", "td", "th", "li", "dd", "span", "button", "noscript", "template", "svg"])
        }
        _ => (&[], &[]),
    }
}

/// Whether an element's content stays out even if its end tag never comes.
pub(super) fn needs_no_end_tag(name: &str) -> bool {
    ["script", "style", "rt", "rp", "p", "li", "dt", "dd", "tr", "td", "th"].contains(&name)
}
