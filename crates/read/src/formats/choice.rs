//! Hands each kind of content to the reader for its format.

use std::io::{BufRead, Cursor};

use super::office::{indesign, libreoffice, open_document, rtf, slides, word};
use super::xml::{article, pubmed};
use super::{conllu, epub, html, json, latex, markdown, medline, message, pdf, subtitles, table, text, wiki};
use crate::bytes::budget::Budget;
use crate::bytes::decode;
use crate::bytes::package::Package;
use crate::bytes::sniff::Layout;
use crate::content::{Content, OldFormat, PackageKind};
use crate::error::{Result, unreadable};
use crate::output::Output;
use crate::prose::Prose;
use crate::segments::format::Units;
use crate::segments::side;
use crate::xml::Xml;

pub(crate) fn read(name: &str, content: Content, output: &mut Output) -> Result {
    match content {
        Content::Text { layout, extension, input } => read_text(name, layout, extension, input, output),
        Content::Pdf(bytes) => pdf::read(name, bytes, output),
        Content::Package(kind, package) => read_package(name, kind, package, output),
        Content::Workbook(sheets) => table::read_sheets(name, sheets, output),
        Content::OldOffice(format, bytes) => {
            let (converted, budget) = (libreoffice::convert(format, &bytes)?, Budget::new());
            budget.earn(converted.len() as u64);
            let kind = if format == OldFormat::Word { PackageKind::Word } else { PackageKind::PowerPoint };
            read_package(name, kind, Package::open(Cursor::new(converted), &budget)?, output)
        }
        Content::Message(body) => gather(name, output, |prose| {
            message::push(prose, body);
            Ok(())
        }),
    }
}

/// Makes one document of what `push` writes.
fn gather(name: &str, output: &mut Output, push: impl FnOnce(&mut Prose) -> Result) -> Result {
    let mut prose = Prose::default();
    push(&mut prose)?;
    output.emit(prose.take(name))
}

fn read_text(
    name: &str,
    layout: Layout,
    extension: &str,
    input: &mut dyn BufRead,
    output: &mut Output,
) -> Result {
    match layout {
        Layout::Text | Layout::Mail => text::read(name, input, output),
        Layout::JsonLines => json::read_lines(name, input, 1, output),
        Layout::Json => json::read_whole(name, input, output),
        Layout::Table => table::read_delimited(name, extension, input, output),
        Layout::Html => output.emit(html::document(name, &html::decoded(decode::read_all(input)?)?)),
        Layout::Markdown => output.emit(markdown::document(name, &decode::read_lines_whole(input)?)),
        Layout::Xml => read_xml(name, &mut Xml::new(input)?, output),
        Layout::Conllu => conllu::read(name, input, output),
        Layout::Medline => medline::read(name, input, output),
        Layout::Wiki => wiki::read(name, input, output),
        Layout::Latex => gather(name, output, |prose| latex::push(prose, &decode::read_lines_whole(input)?)),
        Layout::Gettext => side::read(name, output, |visit| Units::Gettext(input).read(visit)),
        Layout::Subtitles => gather(name, output, |prose| subtitles::push(prose, input)),
        Layout::Rtf => gather(name, output, |prose| rtf::push(prose, &decode::read_all(input)?)),
    }
}

/// XML is known by its root element.
fn read_xml(name: &str, xml: &mut Xml, output: &mut Output) -> Result {
    if let Some(units) = Units::in_xml(xml) {
        return side::read(name, output, |visit| units.read(visit));
    }
    match xml.name() {
        "PubmedArticleSet" => pubmed::read(name, xml, output),
        "martif" | "tbx" | "mtf" => {
            Err(unreadable("a term base, not a document; give it as a list of terms or seeds"))
        }
        "pmc-articleset" => article::read_set(name, xml, output),
        "document" if xml.attribute("mimetype").is_some() => {
            gather(name, output, |prose| open_document::push_flat(prose, xml))
        }
        _ => article::read(name, xml, output),
    }
}

fn read_package(name: &str, kind: PackageKind, mut package: Package, output: &mut Output) -> Result {
    let mut prose = Prose::default();
    let mut flush = |prose: &mut Prose| prose.flush(name, output);
    match kind {
        PackageKind::Epub => return epub::read(name, &mut package, output),
        PackageKind::Word => word::push(&mut prose, &mut package, 0, &mut flush)?,
        PackageKind::PowerPoint => slides::push(&mut prose, &mut package, &mut flush)?,
        PackageKind::InDesign => indesign::push(&mut prose, &mut package, &mut flush)?,
        PackageKind::OpenDocument => open_document::push(&mut prose, &mut package, &mut flush)?,
        PackageKind::Excel | PackageKind::OpenSpreadsheet => {
            return read(name, Content::of_package(kind, package)?, output);
        }
    }
    if prose.is_empty() {
        return Err(unreadable(
            "no text; if it holds scanned pages, save it as PDF and run text recognition: ocrmypdf IN.pdf OUT.pdf",
        ));
    }
    output.emit(prose.take(name))
}
