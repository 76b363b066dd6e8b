//! Bytes to text, within the size limit.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Result, unreadable};
use crate::limits::DOCUMENT_BYTES;

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub(crate) fn without_bom<'a>(input: impl Read + 'a) -> impl BufRead + 'a {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    BufReader::with_capacity(64 << 10, decoder)
}

/// Decodes UTF-8 or, failing that, the legacy encoding that fits best.
pub(crate) fn text(bytes: Vec<u8>) -> Result<String> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) => error.into_bytes(),
    };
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

pub(crate) fn too_large() -> io::Error {
    let reason = format!("one document or line is over the limit of {} MiB; split it", DOCUMENT_BYTES >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, reason)
}

pub(crate) fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > DOCUMENT_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Replaces `line` with the next one, line break included. Returns false at the end.
pub(crate) fn read_line(input: &mut dyn BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    input.take(DOCUMENT_BYTES as u64 + 1).read_until(b'\n', line)?;
    if line.len() > DOCUMENT_BYTES { Err(too_large()) } else { Ok(!line.is_empty()) }
}

/// Trims text and turns each run of white space into one space.
pub(crate) fn collapse(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
