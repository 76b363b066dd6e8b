//! Bytes to text, within the size limit.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Result, too_large, unreadable};
use crate::limits::DOCUMENT_BYTES;

const BUFFER_BYTES: usize = 64 << 10;

/// A stream is decoded in pieces of about this size, since its first accent may come anywhere.
const DECODED_BYTES: u64 = 1 << 20;

/// The encoding that a file names for itself, if it does.
pub(crate) type Declared = Option<&'static Encoding>;

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub(crate) fn without_bom<'a>(input: impl Read + 'a) -> impl BufRead + 'a {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    BufReader::with_capacity(BUFFER_BYTES, decoder)
}

/// The legacy encoding of this name. Unicode needs no declaration.
pub(crate) fn declared(label: &str) -> Declared {
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|found| found.output_encoding() != UTF_8)
}

/// Decodes UTF-8, or else the declared encoding, or else the one that fits best.
///
/// Valid UTF-8 overrides a declaration, since editors change a file's encoding and leave its declaration.
pub(crate) fn text(bytes: Vec<u8>, declared: Declared) -> Result<String> {
    String::from_utf8(bytes).or_else(|error| {
        let bytes = error.as_bytes();
        let encoding = declared.map_or_else(|| refuse_mixed(bytes).map(|()| detect(bytes)), Ok)?;
        Ok(encoding.decode_without_bom_handling(bytes).0.into_owned())
    })
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// One stray byte in UTF-8 must not turn every other accent into two wrong letters.
fn refuse_mixed(bytes: &[u8]) -> Result {
    const QUOTED_BYTES: usize = 30;
    let sound = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii());
    if sound.count() <= bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count() {
        return Ok(());
    }
    let start = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let before = &start[start.floor_char_boundary(start.len().saturating_sub(QUOTED_BYTES))..];
    Err(unreadable(format!(
        "UTF-8 mixed with bytes of another encoding, first after {before:?}; save it again as UTF-8"
    )))
}

/// All of a file's text, in which every line ends in a line feed alone.
pub(crate) fn read_lines_whole(input: &mut dyn BufRead) -> Result<String> {
    read_text(input).map(with_line_feeds)
}

/// All of a file's text.
pub fn read_text(input: &mut dyn BufRead) -> Result<String> {
    text(read_all(input)?, None)
}

pub(crate) fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// [`text`] for files too large to hold: yields UTF-8 in which every line ends in a line feed alone.
pub(crate) struct Stream<R> {
    input: R,
    declared: Declared,
    piece: io::Cursor<String>,
}

impl<R: BufRead> Stream<R> {
    pub fn new(input: R, declared: Declared) -> Self {
        Self { input, declared, piece: io::Cursor::default() }
    }

    fn next_piece(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.input.by_ref().take(DECODED_BYTES).read_to_end(&mut bytes)?;
        // A space or line feed is never part of a longer character.
        for byte in self.input.by_ref().take(DOCUMENT_BYTES as u64).bytes() {
            bytes.push(byte?);
            if matches!(bytes.last(), Some(b' ' | b'\n')) {
                break;
            }
        }
        text(bytes, self.declared).map(with_line_feeds)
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
pub(crate) fn each_line(
    input: &mut dyn BufRead,
    declared: Declared,
    mut visit: impl FnMut(usize, &str) -> Result,
) -> Result {
    let (mut input, mut line, mut number) = (Stream::new(input, declared), Vec::new(), 0);
    while read_line(&mut input, &mut line)? {
        number += 1;
        visit(number, String::from_utf8_lossy(&line).trim_end_matches('\n'))?;
    }
    Ok(())
}

pub(crate) fn read_all(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > DOCUMENT_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Replaces `line` with the next one, line break included. Returns false at the end.
pub(crate) fn read_line(input: &mut dyn BufRead, line: &mut Vec<u8>) -> Result<bool> {
    line.clear();
    input.take(DOCUMENT_BYTES as u64 + 1).read_until(b'\n', line)?;
    if line.len() > DOCUMENT_BYTES { Err(too_large()) } else { Ok(!line.is_empty()) }
}

/// Trims text and turns each run of white space, or of the control characters that exports pad with, into
/// one space.
pub fn collapse(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
