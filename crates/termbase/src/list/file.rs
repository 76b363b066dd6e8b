//! Tells which kind of file holds a list, and reads it.

use std::path::Path;

use termhood_read::plumbing::{LanguageTag, Source, chosen_language, read_text, unreadable, with_source};
use termhood_read::{Error, Options};

use crate::list::base::{choice, skos, xml};
use crate::list::brackets;
use crate::list::listed::Listed;
use crate::list::row::{ListKind, Row};
use crate::list::table::sheets;

/// Reads a list in file order, keeping repeated terms. `-` stands for standard input.
pub fn read_list(path: &Path, kind: ListKind, options: &Options) -> Result<Vec<Row>, Error> {
    Ok(read_base(path, kind, options)?.into_rows(kind))
}

/// Reads a list or term base as concepts, with all their languages. `-` stands for standard input.
pub fn read_base(path: &Path, kind: ListKind, options: &Options) -> Result<Listed, Error> {
    let language = chosen_language(options).map(LanguageTag::new);
    let language = language.as_ref();
    // Known terms are laid out as any list of terms is.
    let (purpose, kind) = (kind, if kind == ListKind::Known { ListKind::Terms } else { kind });
    let mut listed = with_source(path, |source| match source {
        Source::Workbook(workbook) => sheets::of_workbook(workbook, kind, language),
        Source::Text { extension, head, input } if extension == "tbx" || is_xml(head) => {
            choice::in_language(xml::read(input)?, kind, language)
        }
        Source::Text { extension, head, input } if matches!(extension, "ttl" | "nt") || is_turtle(head) => {
            choice::in_language(skos::read(&read_text(input)?)?, kind, language)
        }
        Source::Text { extension: "json" | "jsonl", .. } => {
            Err(unreadable("JSON is not read as a list; save it as TSV, CSV, XLSX or TBX"))
        }
        Source::Text { extension, input, .. } => {
            sheets::of_text(&read_text(input)?, extension, kind, language)
        }
        _ => Err(unreadable("not a list; save it as UTF-8 text, CSV, XLSX or TBX")),
    })?;
    for entry in &mut listed.entries {
        brackets::take_apart(entry, purpose);
        if purpose == ListKind::Known {
            entry.list_every_name();
        }
    }
    Ok(listed)
}

fn starts_with_any(head: &[u8], openings: &[&str]) -> bool {
    let start = head.trim_ascii_start();
    openings.iter().any(|opening| {
        start.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening.as_bytes()))
    })
}

fn is_xml(head: &[u8]) -> bool {
    starts_with_any(head, &["<?xml", "<!DOCTYPE", "<martif", "<tbx", "<mtf", "<rdf:RDF"])
}

fn is_turtle(head: &[u8]) -> bool {
    starts_with_any(head, &["@prefix ", "@base "])
}
