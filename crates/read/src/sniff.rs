//! Tells a file's format from its first bytes and its name.

use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;

use crate::error::{Fault, Result, damaged, unreadable};

const HEAD_BYTES: u64 = 4096;

/// The binary formats, which are known by their first bytes whatever their name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Container {
    Pdf,
    Zip,
    Tar,
    OldOffice,
    None,
}

/// The formats made of characters.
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
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(name: &str) -> String {
    Path::new(name).extension().map_or_else(String::new, |e| e.to_string_lossy().to_lowercase())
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
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Container::OldOffice,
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
    matches!(extension, "pdf" | "docx" | "pptx" | "xlsx" | "odt" | "odp" | "ods" | "zip" | "epub")
}

/// Office keeps both its old formats and its encrypted files in this container.
pub(crate) fn old_office(extension: &str) -> Fault {
    unreadable(if is_packaged(extension) {
        "encrypted with a password; save a copy without one"
    } else {
        "an old Office format; save it as DOCX, PPTX or XLSX"
    })
}

/// Text pasted from PDFs has the odd control character, but not one in twenty.
pub(crate) fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 1 && controls * 20 > head.len()
}

pub(crate) fn layout(extension: &str, head: &[u8]) -> Result<Layout> {
    if is_packaged(extension) {
        return Err(damaged(&extension.to_uppercase(), "it does not start like one"));
    }
    if is_binary(head) {
        return Err(unreadable("not text or a known document format; convert it, or save it as UTF-8"));
    }
    let head = String::from_utf8_lossy(head).to_ascii_lowercase();
    let start = head.trim_start();
    let is_xml = start.starts_with("<?xml");
    let is_html = start.starts_with('<') && (start.contains("<!doctype html") || start.contains("<html"));
    Ok(match extension {
        _ if start.starts_with("pmid- ") => Layout::Medline,
        _ if start.starts_with("<doc id=\"") && !is_xml && extension != "xml" => Layout::Wiki,
        _ if start.starts_with("{\\rtf") => return Err(unreadable("RTF is not read; save it as DOCX")),
        _ if start.starts_with("%!ps") => {
            return Err(unreadable("PostScript is not read; convert it to PDF"));
        }
        "txt" | "text" => Layout::Text,
        "jsonl" | "ndjson" if start.starts_with('[') => Layout::Json,
        "jsonl" | "ndjson" => Layout::JsonLines,
        "json" => Layout::Json,
        "csv" | "tsv" | "tab" => Layout::Table,
        "html" | "htm" | "xhtml" => Layout::Html,
        "md" | "markdown" => Layout::Markdown,
        "conllu" => Layout::Conllu,
        "nbib" | "medline" => Layout::Medline,
        "css" | "js" | "svg" => return Err(unreadable("part of a web page's code, not a document")),
        _ if is_html => Layout::Html,
        "xml" | "nxml" | "tmx" | "xlf" | "xliff" | "sdlxliff" | "mqxliff" | "tbx" | "dita" => Layout::Xml,
        _ if is_xml || start.starts_with("<!doctype") => Layout::Xml,
        "" if start.strip_prefix('{').is_some_and(|rest| rest.trim_start_matches(' ').starts_with('"')) => {
            Layout::JsonLines
        }
        _ if is_conllu(start) => Layout::Conllu,
        _ => Layout::Text,
    })
}

fn is_conllu(start: &str) -> bool {
    let word = start.lines().find(|line| !line.starts_with('#'));
    word.is_some_and(|line| {
        (line.starts_with("1\t") || line.starts_with("1-")) && line.split('\t').count() == 10
    })
}
