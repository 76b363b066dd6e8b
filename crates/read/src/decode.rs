//! Bytes to text, within the size limit.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Fault, Result, unreadable};
use crate::limits::DOCUMENT_BYTES;

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub(crate) fn without_bom<'a>(input: impl Read + 'a) -> impl BufRead + 'a {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    BufReader::with_capacity(64 << 10, decoder)
}

/// Decodes UTF-8 or, failing that, the legacy encoding that fits best.
pub(crate) fn text(bytes: Vec<u8>) -> Result<String> {
    text_as(bytes, None)
}

/// Valid UTF-8 overrides a declaration, since editors change a file's encoding and leave its declaration.
pub(crate) fn text_as(bytes: Vec<u8>, declared: Option<&'static Encoding>) -> Result<String> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) => error.into_bytes(),
    };
    if let Some(encoding) = declared {
        return Ok(encoding.decode_without_bom_handling(&bytes).0.into_owned());
    }
    // One stray byte in UTF-8 must not turn every other accent into two wrong letters.
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    if sound > stray {
        let at = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let before: String = at.chars().skip(at.chars().count().saturating_sub(30)).collect();
        return Err(unreadable(format!(
            "UTF-8 mixed with bytes of another encoding, first after {before:?}; save it again as UTF-8"
        )));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    Ok(detector.guess(None, Utf8Detection::Deny).decode_without_bom_handling(&bytes).0.into_owned())
}

/// The legacy encoding that an XML declaration or an HTML `meta` element names.
pub(crate) fn declared(head: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&head[..head.len().min(1024)]).to_ascii_lowercase();
    let (_, value) = head.split_once("encoding=").or_else(|| head.split_once("charset="))?;
    let label = value.trim_start_matches(['"', '\'']).split(['"', '\'', ' ', ';', '>']).next()?;
    Encoding::for_label_no_replacement(label.as_bytes())
        .filter(|found| found.output_encoding() != encoding_rs::UTF_8)
}

/// [`text`] for files too large to hold: yields UTF-8 in which every line ends in a line feed alone.
pub(crate) struct Stream<R> {
    input: R,
    declared: Option<&'static Encoding>,
    piece: io::Cursor<String>,
}

impl<R: BufRead> Stream<R> {
    pub fn new(input: R, declared: Option<&'static Encoding>) -> Self {
        Self { input, declared, piece: io::Cursor::default() }
    }

    fn next_piece(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.input.by_ref().take(1 << 20).read_to_end(&mut bytes)?;
        // A space or line feed is never part of a longer character.
        for byte in self.input.by_ref().take(DOCUMENT_BYTES as u64).bytes() {
            bytes.push(byte?);
            if matches!(bytes.last(), Some(b' ' | b'\n')) {
                break;
            }
        }
        let text = text_as(bytes, self.declared)?;
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
    }
}

impl<R: BufRead> BufRead for Stream<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.piece.fill_buf()?.is_empty() {
            self.piece = io::Cursor::new(self.next_piece()?);
        }
        self.piece.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.piece.consume(amount);
    }
}

impl<R: BufRead> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.piece.read(buffer)
    }
}

/// Calls `visit` with the number and text of each line.
pub(crate) fn each_line(input: &mut dyn BufRead, mut visit: impl FnMut(usize, &str) -> Result) -> Result {
    let (mut input, mut line, mut number) = (Stream::new(input, None), Vec::new(), 0);
    while read_line(&mut input, &mut line)? {
        number += 1;
        visit(number, String::from_utf8_lossy(&line).trim_end_matches('\n'))?;
    }
    Ok(())
}

pub(crate) fn too_large() -> Fault {
    unreadable(format!("one document or line is over the limit of {} MiB; split it", DOCUMENT_BYTES >> 20))
}

/// All of a file's text.
pub fn read_text(input: &mut dyn BufRead) -> Result<String> {
    text(read_all(input)?)
}

pub(crate) fn read_all(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(DOCUMENT_BYTES as u64).read_to_end(&mut bytes)?;
    if bytes.len() == DOCUMENT_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Replaces `line` with the next one, line break included. Returns false at the end.
pub(crate) fn read_line(input: &mut dyn BufRead, line: &mut Vec<u8>) -> Result<bool> {
    line.clear();
    input.take(DOCUMENT_BYTES as u64).read_until(b'\n', line)?;
    if line.len() == DOCUMENT_BYTES { Err(too_large()) } else { Ok(!line.is_empty()) }
}

/// Trims text and turns each run of white space into one space.
pub fn collapse(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
