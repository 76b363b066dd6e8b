//! Plain text, left as it is.

use std::io::{BufRead, Read};

use memchr::memmem::rfind;

use crate::bytes::decode;
use crate::document::Document;
use crate::error::{Result, unreadable};
use crate::limits::PIECE_BYTES;
use crate::output::Output;

pub(crate) fn read(name: &str, input: &mut dyn BufRead, output: &mut Output) -> Result {
    if input.fill_buf()?.starts_with(b"term\tscore\tfrequency\t") {
        return Err(unreadable("it is a term list that termhood wrote"));
    }
    let (mut piece, mut continued) = (Vec::new(), false);
    loop {
        input.take((PIECE_BYTES - piece.len()) as u64).read_to_end(&mut piece)?;
        let last = input.fill_buf()?.is_empty();
        let rest = if last { Vec::new() } else { piece.split_off(cut(&piece)) };
        output.emit(Document { continued, ..Document::new(name, decode::text(piece, None)?) })?;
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
