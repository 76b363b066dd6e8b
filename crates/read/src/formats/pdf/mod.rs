//! PDF: pages become drawing instructions, lines, and at last paragraphs.

mod content;
mod fonts;
mod furniture;
mod lines;
mod paragraphs;

use std::io::{self, BufRead, BufReader};

use flate2::bufread::ZlibDecoder;
use memchr::memmem;

use crate::bytes::budget::Budget;
use crate::bytes::contain::contain;
use crate::document::Document;
use crate::error::{Result, damaged, unreadable};
use crate::limits::DOCUMENT_BYTES;
use crate::output::Output;
use lines::Line;

pub(crate) fn read(name: &str, bytes: Vec<u8>, output: &mut Output) -> Result {
    let bytes = bytes.as_slice();
    let budget = Budget::new();
    budget.earn(bytes.len() as u64);
    measure_streams(bytes, &budget)?;
    let mut pdf = contain("PDF", || load(bytes))?;
    let ids: Vec<_> = contain("PDF", || Ok(pdf.page_iter().collect())).unwrap_or_default();
    let (mut pages, mut failed, mut text_bytes) = (Vec::new(), Vec::new(), 0);
    let mut stage = content::Stage::new(&mut pdf).ok_or_else(|| damaged("PDF", "no catalogue"))?;
    for (index, id) in ids.into_iter().enumerate() {
        let lines = contain("PDF", || Ok(stage.lines(id, &budget))).ok().flatten();
        budget.spend(0)?;
        if lines.is_none() {
            failed.push((index + 1).to_string());
        }
        text_bytes += lines.iter().flatten().map(|line| line.text.len() + size_of::<Line>()).sum::<usize>();
        if text_bytes > DOCUMENT_BYTES {
            return Err(crate::error::too_large());
        }
        pages.push(lines.unwrap_or_default());
    }
    if failed.len() == pages.len() {
        return Err(damaged("PDF", "no page can be read"));
    }
    check_text(&pages)?;
    if !failed.is_empty() {
        let (count, all) = (failed.len(), pages.len());
        failed.truncate(10);
        let listed = format!("{}{}", failed.join(", "), if count > failed.len() { ", ..." } else { "" });
        output.warn(
            name,
            format!("{count} of {all} pages cannot be read ({listed}); print the PDF to a new file"),
        )?;
    }
    furniture::remove(&mut pages);
    let (text, starts) = paragraphs::join(&pages);
    output.emit(Document { pages: starts, ..Document::new(name, text) })
}

/// The library opens a file whose password is empty, as it is when only printing or copying is barred.
fn load(bytes: &[u8]) -> Result<pdf_extract::Document> {
    let encrypted = || unreadable("encrypted with a password; save a copy without one");
    match pdf_extract::Document::load_mem(bytes) {
        Ok(pdf) if pdf.trailer.has(b"Encrypt") && pdf.encryption_state.is_none() => Err(encrypted()),
        Ok(pdf) => Ok(pdf),
        Err(pdf_extract::Error::Decryption(_) | pdf_extract::Error::InvalidPassword) => Err(encrypted()),
        Err(error) => Err(damaged("PDF", error)),
    }
}

/// The library inflates streams without limit, some of them while loading, so they are measured first.
fn measure_streams(bytes: &[u8], budget: &Budget) -> Result {
    let mut previous = 0;
    for at in memmem::find_iter(bytes, b"stream") {
        let dictionary = &bytes[std::mem::replace(&mut previous, at)..at];
        let dictionary = &dictionary[memmem::rfind(dictionary, b" obj").unwrap_or(0)..];
        // Images are never inflated.
        if ["/Subtype/Image", "/Subtype /Image"]
            .iter()
            .any(|mark| memmem::find(dictionary, mark.as_bytes()).is_some())
        {
            continue;
        }
        let mut stream: Box<dyn BufRead> = Box::new(bytes[at + 6..].trim_ascii_start());
        let layers = memmem::find_iter(dictionary, b"/FlateDecode").take(4).count();
        for _ in 0..layers {
            stream = Box::new(BufReader::new(budget.spending(ZlibDecoder::new(stream))));
        }
        // Only the size matters here: the library deals with damaged streams.
        let mut stream = io::Read::take(stream, if layers > 0 { DOCUMENT_BYTES as u64 } else { 0 });
        if io::copy(&mut stream, &mut io::sink()).is_ok_and(|size| size == DOCUMENT_BYTES as u64) {
            return Err(crate::error::too_large());
        }
        budget.spend(0)?;
    }
    Ok(())
}

fn check_text(pages: &[Vec<Line>]) -> Result {
    let characters =
        || pages.iter().flatten().flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    let letters = characters().filter(|c| c.is_alphabetic()).count();
    let unknown = characters().filter(|&c| c == char::REPLACEMENT_CHARACTER).count();
    if unknown > letters {
        Err(unreadable("its fonts do not say which letters they draw; run text recognition (OCR) on it"))
    } else if letters == 0 {
        Err(unreadable("no text, only pictures; if it is a scan, run text recognition (OCR) first"))
    } else {
        Ok(())
    }
}
