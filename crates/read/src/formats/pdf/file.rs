//! Reads a PDF page by page, and says what is wrong with one that gives little or no text.

use hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use super::interpreter::{Interpreter, PageText};
use super::line::Line;
use super::streams::{Streams, measure_object_streams};
use super::{columns, furniture, paragraphs};
use crate::bytes::budget::Budget;
use crate::bytes::contain::contain;
use crate::error::{Fault, Result, damaged, encrypted, over_limit, too_large, unreadable};
use crate::limits::DOCUMENT_BYTES;
use crate::output::Output;

/// How many page numbers a warning lists.
const LISTED_PAGES: usize = 10;
/// The end marker lies within this many bytes of the end. Some programs append a signature or padding.
const TRAILER_BYTES: usize = 64 << 10;

/// The lines of each page, and the numbers of the pages that are amiss.
#[derive(Default)]
struct Pages {
    lines: Vec<Vec<Line>>,
    damaged: Vec<usize>,
    pictures: Vec<usize>,
}

pub(crate) fn read(name: &str, bytes: Vec<u8>, output: &mut Output) -> Result {
    let is_whole = memmem::find(&bytes[bytes.len().saturating_sub(TRAILER_BYTES)..], b"%%EOF").is_some();
    let mut pages = contain("PDF", || read_pages(bytes))?;
    let count = pages.lines.len();
    if pages.lines.iter().all(Vec::is_empty) && (!is_whole || count == 0 || !pages.damaged.is_empty()) {
        return Err(damaged("PDF", "no page can be read"));
    }
    check_letters(&pages.lines)?;
    if !pages.damaged.is_empty() {
        output.warn(
            name,
            format!("{}; print the PDF to a new file", listed(&pages.damaged, count, "cannot be read")),
        )?;
    } else if !is_whole {
        output
            .warn(name, damaged("PDF", format!("its end is missing; {count} pages were read")).to_string())?;
    }
    // A cover or a plate is no scan, but a third of the pages is.
    if pages.pictures.len() > 2 && pages.pictures.len() * 3 >= count {
        let advice = "if they are scans, run text recognition (OCR): ocrmypdf --skip-text IN.pdf OUT.pdf";
        output.warn(name, format!("{}; {advice}", listed(&pages.pictures, count, "have only pictures")))?;
    }
    furniture::remove(&mut pages.lines);
    let ordered: Vec<_> = pages.lines.into_iter().map(columns::in_reading_order).collect();
    output.emit(paragraphs::document(name, &ordered))
}

fn read_pages(bytes: Vec<u8>) -> Result<Pages> {
    let budget = Budget::new();
    budget.earn(bytes.len() as u64);
    measure_object_streams(&bytes, &budget)?;
    // The library opens a file whose password is empty, as it is when only printing or copying is barred.
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => encrypted(),
        LoadPdfError::Invalid => damaged("PDF", "its structure cannot be read"),
    })?;
    let (mut interpreter, mut pages, mut text_bytes) =
        (Interpreter::new(Streams::new(&budget)), Pages::default(), 0);
    for (page, number) in pdf.pages().iter().zip(1..) {
        let text = match contain("PDF", || interpreter.page(page)) {
            Err(Fault::Limit(reason)) => return Err(over_limit(format!("page {number}: {reason}"))),
            outcome => outcome.unwrap_or(PageText { is_damaged: true, ..PageText::default() }),
        };
        pages.damaged.extend(text.is_damaged.then_some(number));
        pages.pictures.extend((text.has_pictures && text.lines.is_empty()).then_some(number));
        text_bytes += text.lines.iter().map(Line::bytes).sum::<usize>();
        if text_bytes > DOCUMENT_BYTES {
            return Err(too_large());
        }
        pages.lines.push(text.lines);
    }
    Ok(pages)
}

fn listed(numbers: &[usize], count: usize, fault: &str) -> String {
    let first: Vec<_> = numbers.iter().take(LISTED_PAGES).map(usize::to_string).collect();
    let more = if numbers.len() > first.len() { ", ..." } else { "" };
    format!("{} of {count} pages {fault} ({}{more})", numbers.len(), first.join(", "))
}

fn check_letters(pages: &[Vec<Line>]) -> Result {
    let characters = || pages.iter().flatten().flat_map(|line| line.text.chars());
    let letters = characters().filter(|c| c.is_alphabetic()).count();
    let unknown = characters().filter(|&c| c == char::REPLACEMENT_CHARACTER).count();
    if unknown > letters {
        Err(unreadable(
            "its fonts do not say which letters they draw; run text recognition (OCR): ocrmypdf --force-ocr IN.pdf OUT.pdf",
        ))
    } else if letters == 0 {
        Err(unreadable(
            "no text, only pictures; if it is a scan, run text recognition (OCR): ocrmypdf IN.pdf OUT.pdf",
        ))
    } else {
        Ok(())
    }
}
