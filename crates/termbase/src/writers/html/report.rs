//! A check's findings as a page: by kind, then by term, with each place quoted.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::findings::{Excerpt, Finding, FindingKind, Report};
use crate::rows::LIST_SEPARATOR;
use crate::writers::html::page::{self, Text};

const TITLE: &str = "Terminology check";

fn heading(kind: FindingKind) -> (&'static str, &'static str) {
    match kind {
        FindingKind::Deprecated => ("Deprecated terms", "The term base forbids these terms."),
        FindingKind::MissingTranslation => {
            ("Missing translations", "These translations have none of the term’s approved equivalents.")
        }
        FindingKind::InconsistentTranslation => {
            ("Inconsistent translations", "These terms are mostly translated in another way.")
        }
        FindingKind::Spelling => ("Spellings", "These words are mostly spelt in another way."),
        FindingKind::Synonym => {
            ("Synonyms", "The documents seem to have a commoner term for the same thing.")
        }
    }
}

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut kinds = BTreeMap::<FindingKind, BTreeMap<(&str, &str), Vec<&Finding>>>::new();
    for finding in &report.findings {
        kinds
            .entry(finding.kind)
            .or_default()
            .entry((&finding.term, &finding.expected))
            .or_default()
            .push(finding);
    }
    page::open(out, "en", TITLE)?;
    writeln!(out, "<header>\n<h1>{TITLE}</h1>")?;
    let link = |(&kind, terms): (&FindingKind, &BTreeMap<_, Vec<_>>)| {
        let places: usize = terms.values().map(Vec::len).sum();
        format!("<a href=\"#{}\">{}</a>: {places}", kind.name(), heading(kind).0)
    };
    let summary = kinds.iter().map(link).collect::<Vec<_>>().join(" · ");
    writeln!(
        out,
        "<p>{}</p>\n</header>\n<main>",
        if kinds.is_empty() { "Nothing was found." } else { &summary }
    )?;
    for (kind, terms) in kinds {
        let (title, explanation) = heading(kind);
        writeln!(out, "<h2 id=\"{}\">{title}</h2>\n<p class=\"note\">{explanation}</p>", kind.name())?;
        let mut terms: Vec<_> = terms.into_values().collect();
        terms.sort_by_key(|places| Reverse(places.len()));
        terms.iter().try_for_each(|places| term(out, places))?;
    }
    writeln!(out, "</main>\n</body>\n</html>")
}

fn term(out: &mut dyn Write, places: &[&Finding]) -> io::Result<()> {
    let first = places[0];
    let shown = if first.term == first.expected { &first.text.found } else { &first.term };
    write!(out, "<h3><bdi>{}</bdi>", Text(shown))?;
    if !first.expected.is_empty() {
        write!(out, " → <bdi>{}</bdi>", Text(&first.expected.replace(LIST_SEPARATOR, ", ")))?;
    }
    let usual = first.counts.map_or(String::new(), |(_, expected)| format!(" against {expected}"));
    writeln!(out, " <span class=\"tag\">{}{usual}</span></h3>\n<table class=\"places\">", places.len())?;
    for finding in places {
        write!(
            out,
            "<tr><th scope=\"row\">{}<br>{}</th><td>",
            Text(&finding.document),
            Text(&finding.place)
        )?;
        finding.source_text.iter().try_for_each(|source| excerpt(out, "note", source))?;
        excerpt(out, "definition", &finding.text)?;
        writeln!(out, "</td></tr>")?;
    }
    writeln!(out, "</table>")
}

fn excerpt(out: &mut dyn Write, class: &str, Excerpt { before, found, after }: &Excerpt) -> io::Result<()> {
    let marked = if found.is_empty() { String::new() } else { format!("<mark>{}</mark>", Text(found)) };
    write!(out, "<p class=\"{class}\" dir=\"auto\">{}{marked}{}</p>", Text(before), Text(after))
}
