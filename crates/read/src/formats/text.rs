//! Plain text, left as it is.

use std::io::{BufRead, Read};

use memchr::memmem::rfind;

use crate::error::Result;
use crate::limits::PIECE_BYTES;
use crate::reader::Reader;
use crate::{Document, decode};

pub(crate) fn read(name: &str, input: &mut dyn BufRead, reader: &mut Reader) -> Result {
    let (mut piece, mut continued) = (Vec::new(), false);
    loop {
        input.take((PIECE_BYTES - piece.len()) as u64).read_to_end(&mut piece)?;
        let last = input.fill_buf()?.is_empty();
        let rest = if last { Vec::new() } else { piece.split_off(cut(&piece)) };
        reader.emit(Document { continued, ..Document::new(name, decode::text(piece)?) })?;
        if last {
            return Ok(());
        }
        (piece, continued) = (rest, true);
    }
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
