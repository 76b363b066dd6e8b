//! What the elements of JATS, DocBook, DITA, TEI and Mallard mean. Their names seldom clash, so one table
//! serves them all, and unknown kinds of XML too.

use crate::mark::MarkKind;
use crate::xml::Xml;

/// What an element is to the text around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It only changes the type, so a term runs through it wherever it stands.
    Styling,
    /// Inline amid text, and a block in a list of its like. So is any unknown element.
    Phrase,
    /// A block that holds text, even amid other text.
    Paragraph,
    /// A block that holds other elements, even amid text.
    Block,
    Row,
    Cell,
    Raised,
    /// A footnote, which is no part of the sentence that it stands in.
    Note,
    IndexEntry,
    /// Not shown, so that the words on either side are neighbours.
    Unseen,
    /// Shown, but not prose: a citation, formula or listing.
    Omitted,
}

pub(super) fn role(xml: &Xml) -> Role {
    let (name, parent) = (xml.name(), parent(xml));
    match name {
        _ if parent == "article-meta" && !matches!(name, "title-group" | "abstract" | "kwd-group") => {
            Role::Omitted
        }
        // In JATS a cross-reference shows a citation or a figure's number, and in DITA the words of a link.
        "xref" if xml.has("ref-type", &["fn", "table-fn"]) => Role::Unseen,
        "xref" if !is_dita_link(xml) => Role::Omitted,
        "ext-link" if xml.has("ext-link-type", &["doi"]) => Role::Omitted,
        "journal-meta" | "ref-list" | "ack" | "fn-group" | "sub-article" | "response" | "label"
        | "object-id" | "math" | "tex-math" | "disp-formula" | "inline-formula" | "permissions"
        | "element-citation" | "mixed-citation" | "bibliography" | "teiHeader" | "programlisting"
        | "codeblock" | "alt-title" | "trans-title-group" | "formula" | "inlineequation"
        | "inlinemediaobject" | "inline-graphic" | "citation" | "titleabbrev" | "titlealts"
        | "revhistory" | "authorgroup" => Role::Omitted,
        "draft-comment" | "required-cleanup" | "footnoteref" | "del" | "fw" | "rt" | "rp"
        | "index-sort-as" => Role::Unseen,
        "remark" if parent.starts_with("sect") || matches!(parent, "para" | "simpara" | "chapter") => {
            Role::Unseen
        }
        "member" if parent == "simplelist" => Role::Paragraph,
        "head" if parent.starts_with("div") => Role::Paragraph,
        "sic" | "orig" | "expan" if parent == "choice" => Role::Unseen,
        _ if xml.has("revisionflag", &["deleted"]) || xml.has("status", &["deleted"]) => Role::Unseen,
        "indexterm" | "index-term" => Role::IndexEntry,
        "fn" | "footnote" | "note" | "annotation" => Role::Note,
        "sup" | "superscript" => Role::Raised,
        "hi" if xml.attribute("rend").is_some_and(|rendering| rendering.starts_with("sup")) => Role::Raised,
        "italic" | "bold" | "sub" | "sc" | "underline" | "overline" | "monospace" | "roman"
        | "sans-serif" | "named-content" | "styled-content" | "abbrev" | "ext-link" | "emphasis"
        | "subscript" | "literal" | "acronym" | "phrase" | "hi" | "i" | "b" | "u" | "em" | "strong"
        | "span" | "ph" | "cons" | "ruby" | "rb" => Role::Styling,
        "tr" | "row" | "strow" | "sthead" | "chrow" => Role::Row,
        "td" | "th" | "entry" | "stentry" | "cell" if matches!(parent, "tr" | "row" | "strow" | "sthead") => {
            Role::Cell
        }
        "p" | "para" | "simpara" | "title" | "subtitle" | "article-title" | "shortdesc" | "cmd" | "dt"
        | "sli" | "screen" | "synopsis" | "literallayout" | "pre" | "preformat" => Role::Paragraph,
        "term" | "glossterm" if is_in_entry(parent) => Role::Paragraph,
        "caption" | "list" | "list-item" | "listitem" | "li" | "item" | "td" | "th" | "entry" | "break"
        | "dd" | "def" | "glossdef" | "fig" | "figure" | "table" | "table-wrap" | "ul" | "ol" | "dl"
        | "primary" | "secondary" | "tertiary" | "see" | "seealso" => Role::Block,
        _ => Role::Phrase,
    }
}

/// Whether the elements directly inside this one are phrases, though no text has come before them. The
/// fields of a record in an unknown kind of XML are not.
pub(super) fn starts_with_phrases(name: &str, role: Role, is_amid_text: bool) -> bool {
    match role {
        Role::Paragraph | Role::Styling | Role::Raised | Role::Cell => true,
        Role::Phrase => {
            is_amid_text
                && matches!(name, "menuchoice" | "menucascade" | "keycombo" | "choice" | "link" | "quote")
        }
        _ => matches!(name, "li" | "dd" | "glossdef"),
    }
}

/// Whether it is one step of a path through menus, or one key of several.
pub(super) fn is_step(xml: &Xml) -> bool {
    matches!(parent(xml), "menuchoice" | "menucascade" | "keycombo" | "guiseq" | "keyseq")
}

/// Whether its text, if it has none of its own, is filled in from elsewhere.
pub(super) fn is_reference(xml: &Xml) -> bool {
    ["keyref", "conref", "conkeyref", "href", "linkend"].into_iter().any(|name| xml.attribute(name).is_some())
}

pub(super) fn mark(xml: &Xml) -> Option<MarkKind> {
    let parent = parent(xml);
    Some(match xml.name() {
        "title" | "article-title" | "refentrytitle" | "head" => heading(xml)?,
        "italic" | "bold" | "emphasis" | "i" | "b" | "em" | "strong" | "emph" | "hi" => MarkKind::Emphasis,
        "code" | "monospace" | "literal" | "command" | "filename" | "option" | "userinput"
        | "computeroutput" | "envar" | "function" | "varname" | "parameter" | "replaceable" | "classname"
        | "constant" | "systemitem" | "screen" | "synopsis" | "cmdsynopsis" | "codeph" | "filepath"
        | "cmdname" | "apiname" | "parmname" | "systemoutput" | "msgph" | "msgblock" | "tt" | "pre"
        | "preformat" => MarkKind::Code,
        "guilabel" | "guibutton" | "guimenu" | "guimenuitem" | "guisubmenu" | "guiicon" | "keycap"
        | "uicontrol" | "wintitle" | "gui" => MarkKind::Label,
        "link" | "ulink" | "olink" | "xref" | "ext-link" | "ref" => MarkKind::Link,
        "glossterm" | "firstterm" | "term" | "dt" | "dfn" | "pt" => MarkKind::Term,
        "glossdef" | "def" | "dd" | "pd" => MarkKind::Definition,
        "listitem" if parent == "varlistentry" => MarkKind::Definition,
        "primaryie" | "secondaryie" | "kwd" => MarkKind::IndexTerm,
        "toc" | "related-links" => MarkKind::Furniture,
        _ => return None,
    })
}

/// A title heads the document or a section, unless it is that of a figure, table or box.
fn heading(xml: &Xml) -> Option<MarkKind> {
    const SECTIONS: [&str; 24] = [
        "sec",
        "section",
        "sect1",
        "sect2",
        "sect3",
        "sect4",
        "sect5",
        "simplesect",
        "refsect1",
        "refsect2",
        "refsection",
        "part",
        "chapter",
        "appendix",
        "preface",
        "glossary",
        "glossdiv",
        "app",
        "div",
        "topic",
        "concept",
        "task",
        "reference",
        "def-list",
    ];
    let outer = xml.path[..xml.path.len() - 1].iter().map(String::as_str);
    let is_wrapper = |name: &&str| {
        name.ends_with("info") || matches!(*name, "title-group" | "article-meta" | "front" | "refmeta")
    };
    let owners: Vec<_> = outer.filter(|name| !is_wrapper(name)).collect();
    let [_, sections @ ..] = &owners[..] else { return None };
    let level = sections.iter().filter(|name| SECTIONS.contains(name)).count();
    sections
        .last()
        .is_none_or(|owner| SECTIONS.contains(owner))
        .then(|| MarkKind::Heading(level.try_into().unwrap_or(u8::MAX)))
}

fn parent<'a>(xml: &'a Xml) -> &'a str {
    xml.path.iter().rev().nth(1).map_or("", String::as_str)
}

fn is_in_entry(parent: &str) -> bool {
    matches!(parent, "glossentry" | "varlistentry" | "def-item")
}

fn is_dita_link(xml: &Xml) -> bool {
    xml.attribute("href").is_some() || xml.attribute("keyref").is_some()
}
