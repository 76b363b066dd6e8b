//! Tells a file's format from its first bytes and its name.

use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::RegexSet;

use crate::error::{Result, damaged, unreadable};

const HEAD_BYTES: u64 = 4096;

/// The binary formats, which are known by their first bytes whatever their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Pdf,
    Zip,
    Tar,
    /// Microsoft's compound file, which holds the old Office formats and encrypted files of the new ones.
    Compound,
    None,
}

/// The formats made of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Text,
    JsonLines,
    Json,
    Table,
    Html,
    Markdown,
    Xml,
    Conllu,
    Medline,
    Wiki,
    Latex,
    Gettext,
    Subtitles,
    Mail,
    Rtf,
}

/// The extensions of the formats made of characters.
const EXTENSIONS: [(Layout, &[&str]); 14] = [
    (Layout::Text, &["txt", "text"]),
    (Layout::JsonLines, &["jsonl", "ndjson"]),
    (Layout::Json, &["json"]),
    (Layout::Table, &["csv", "tsv", "tab"]),
    (Layout::Html, &["html", "htm", "xhtml"]),
    (Layout::Markdown, &["md", "markdown"]),
    (
        Layout::Xml,
        &["xml", "nxml", "dita", "dbk", "tmx", "xlf", "xliff", "sdlxliff", "mqxliff", "mxliff", "tbx"],
    ),
    (Layout::Conllu, &["conllu"]),
    (Layout::Medline, &["nbib", "medline"]),
    (Layout::Latex, &["tex", "ltx", "latex"]),
    (Layout::Gettext, &["po", "pot"]),
    (Layout::Subtitles, &["srt", "vtt", "sbv", "ass", "ssa"]),
    (Layout::Mail, &["eml", "mbox", "mht", "mhtml"]),
    (Layout::Rtf, &["rtf"]),
];

/// The extensions that promise a PDF or a zip archive.
const PACKAGED: [&str; 13] =
    ["pdf", "docx", "docm", "pptx", "xlsx", "xlsm", "odt", "odp", "ods", "zip", "epub", "idml", "mqxlz"];

/// Word and Excel also save RTF, HTML and text under these names, so they promise nothing.
const OLD_OFFICE: [&str; 3] = ["doc", "xls", "ppt"];

const COMPRESSED: [&str; 4] = ["gz", "zst", "xz", "bz2"];

/// How each format starts, in the order in which they are tried.
const OPENINGS: [(Layout, &str); 11] = [
    (Layout::Rtf, r"^\s*\{\\rtf"),
    (Layout::Medline, r"^\s*PMID- "),
    (Layout::Subtitles, r"^\s*(WEBVTT|\[Script Info\]|\d+\s+\d+:\d\d:\d\d[,.]\d+ +--> )"),
    (Layout::Gettext, r#"^(\s*#.*[\r\n])*\s*msgid ".*"\s+(".*"\s+)*msgstr ""#),
    (Layout::Latex, r"^(\s*%.*[\r\n])*\s*\\documentclass\b"),
    (Layout::Mail, r"^(From .*\n)?([\w-]+:.*\n([ \t].*\n)*)*(?i:MIME-Version|Message-ID):"),
    (Layout::Wiki, r#"^\s*<doc id=""#),
    (Layout::Html, r"(?si)^(\s|<\?[^>]*>|<!--.*?-->)*<(!doctype\s+html|html)\b"),
    (Layout::Xml, r"(?i)^\s*<(\?xml|!doctype|tmx\b|xliff\b)"),
    (Layout::JsonLines, r#"^\s*\{ *""#),
    (Layout::Conllu, r"^(\s*#.*\n)*\s*1(-\d+)?(\t[^\t\n]*){9}(\n|$)"),
];

/// Whether a name ends like that of a document which termhood reads.
pub fn is_document_name(name: &str) -> bool {
    let extension = extension(name);
    let extension = extension.as_str();
    named(extension).is_some() || is_packaged(extension) || OLD_OFFICE.contains(&extension)
}

/// The extension in lower case, under any that stands for compression.
///
/// Browsers unpack downloads and keep the name, so `.gz` itself proves nothing.
pub(crate) fn extension(name: &str) -> String {
    let last = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match name.rsplit_once('.') {
        Some((inner, _)) if COMPRESSED.contains(&last.as_str()) => extension(inner),
        _ => last,
    }
}

/// The first bytes of a stream, and the whole stream again.
pub(crate) fn peek<'a>(mut input: impl BufRead + 'a) -> io::Result<(Vec<u8>, impl BufRead + 'a)> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(input)))
}

pub(crate) fn container(extension: &str, head: &[u8]) -> Container {
    match head {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Container::Zip,
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Container::Compound,
        _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) && head.contains(&0) => {
            Container::Tar
        }
        _ if head.starts_with(b"%PDF-") => Container::Pdf,
        // Some servers put a few bytes before the header.
        _ if extension == "pdf" && memchr::memmem::find(head, b"%PDF-").is_some() => Container::Pdf,
        _ => Container::None,
    }
}

/// Whether the extension promises a binary document.
pub(crate) fn is_packaged(extension: &str) -> bool {
    PACKAGED.contains(&extension)
}

/// Text pasted from PDFs has the odd control character, but not one in twenty. Fixed-width exports pad
/// each line with NULs.
pub(crate) fn is_binary(head: &[u8]) -> bool {
    let unpadded =
        |line: &[u8]| line.iter().rposition(|byte| !b"\0\r".contains(byte)).map_or(line.len(), |at| at + 1);
    let bytes = head.split(|&byte| byte == b'\n').flat_map(|line| &line[..unpadded(line)]);
    let controls = bytes.clone().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 1 && controls * 20 > bytes.count()
}

fn named(extension: &str) -> Option<Layout> {
    EXTENSIONS.iter().find(|(_, extensions)| extensions.contains(&extension)).map(|&(layout, _)| layout)
}

fn opening(head: &[u8]) -> Option<Layout> {
    static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSet::new(OPENINGS.map(|(_, pattern)| format!("(?-u){pattern}"))).expect("the patterns are valid")
    });
    PATTERNS.matches(head).iter().next().map(|index| OPENINGS[index].0)
}

pub(crate) fn layout(extension: &str, head: &[u8]) -> Result<Layout> {
    if is_packaged(extension) {
        return Err(damaged(&extension.to_uppercase(), "it does not start like one"));
    }
    if matches!(extension, "png" | "jpg" | "jpeg" | "tif" | "tiff") {
        return Err(unreadable(
            "a picture; if it is a scan, run text recognition first: tesseract FILE OUT pdf",
        ));
    }
    if matches!(extension, "css" | "js" | "svg") {
        return Err(unreadable("part of a web page's code, not a document"));
    }
    if matches!(extension, "aux" | "bbl" | "bib" | "bst" | "cls" | "sty" | "toc") {
        return Err(unreadable("a helper file of LaTeX, not a document"));
    }
    if head.starts_with(b"%!PS") {
        return Err(unreadable("PostScript is not read; convert it to PDF"));
    }
    let opening = opening(head);
    if is_binary(head) && opening != Some(Layout::Rtf) {
        return Err(unreadable("not text or a known document format; convert it, or save it as UTF-8"));
    }
    use Layout::*;
    Ok(match (named(extension), opening) {
        (Some(Xml), Some(Html)) => Html,
        (Some(Xml), _) => Xml,
        // These openings cannot be chance, and such files are often saved as `.txt`.
        (_, Some(found @ (Rtf | Medline | Wiki | Subtitles | Gettext | Latex)))
        | (Some(Text), Some(found @ Mail)) => found,
        (Some(JsonLines), _) if head.trim_ascii_start().starts_with(b"[") => Json,
        (Some(Rtf), _) => Text,
        (Some(named), _) => named,
        (None, Some(JsonLines)) if !extension.is_empty() => Text,
        (None, None) if extension == "xls" => Table,
        (None, found) => found.unwrap_or(Text),
    })
}

#[cfg(test)]
mod tests {
    use super::Layout::*;
    use super::*;

    #[test]
    fn a_format_is_known_by_its_name_or_else_its_opening() {
        for (extension, head, expected) in [
            ("xlf", "<?xml version='1.0'?><xliff><![CDATA[<html>", Xml),
            ("xml", "<?xml version='1.0'?><!-- a --><html>", Html),
            ("doc", "{\\rtf1", Rtf),
            ("txt", "1\r\n00:00:01,200 --> 00:00:04,000\r\n", Subtitles),
            ("txt", "<html> starts a page", Text),
            ("", "# a\nmsgid \"\"\nmsgstr \"\"\n", Gettext),
            ("", "From: a\nTo: b,\n c\nMIME-Version: 1.0\n", Mail),
            ("", "Note: this is prose\n", Text),
            ("", "% a\n\\documentclass{book}", Latex),
        ] {
            assert_eq!(layout(extension, head.as_bytes()).unwrap(), expected, "{head}");
        }
        assert!(is_document_name("a.PO.gz") && !is_document_name("a.termhood"));
        assert!(is_binary(&[0; 9]) && !is_binary(b"pump\0\0\0\0\nvalve\0\0\0\r\n"));
    }
}
