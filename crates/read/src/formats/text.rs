//! Plain text, left as it is.

use std::io::{BufRead, Read};

use memchr::memmem::rfind;

use crate::error::{Result, unreadable};
use crate::limits::PIECE_BYTES;
use crate::reader::Reader;
use crate::{Document, decode};

pub(crate) fn read(name: &str, input: &mut dyn BufRead, reader: &mut Reader) -> Result {
    let (mut piece, mut continued) = (Vec::new(), false);
    loop {
        input.take((PIECE_BYTES - piece.len()) as u64).read_to_end(&mut piece)?;
        if !continued && is_binary(&piece) {
            return Err(unreadable("not text or a known document format; convert it, or save it as UTF-8"));
        }
        let last = input.fill_buf()?.is_empty();
        let rest = if last { Vec::new() } else { piece.split_off(cut(&piece)) };
        reader.emit(Document { continued, ..Document::new(name, decode::text(piece)?) })?;
        if last {
            return Ok(());
        }
        (piece, continued) = (rest, true);
    }
}

/// Text pasted from PDFs has the odd control character, but not one in twenty.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(4096)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 1 && controls * 20 > head.len()
}

/// Where to end a piece: at the strongest boundary in its second half.
fn cut(piece: &[u8]) -> usize {
    let half = piece.len() / 2;
    let after = |mark: &str| rfind(&piece[half..], mark.as_bytes()).map(|at| half + at + mark.len());
    ["\n\n", "\n\r\n", "\r\r", ".\n", ".\r\n", "\n", ". ", " "]
        .into_iter()
        .find_map(after)
        .or_else(|| piece[half..].iter().rposition(|byte| byte & 0xC0 != 0x80).map(|at| half + at))
        .unwrap_or(piece.len())
}
