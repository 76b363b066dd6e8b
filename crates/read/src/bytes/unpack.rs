//! Removes compression.
//!
//! Parallel compressors write many streams into one file. The libraries that choose a decoder themselves stop
//! after the first stream of xz (niffler) or bzip2 (deko), so the decoder is chosen here.

use std::io::{self, BufRead, BufReader, Read};

use super::budget::{Budget, deeper};
use super::sniff::{self, Container};
use crate::error::{Fault, Result};
use crate::limits::DOCUMENT_BYTES;

/// How much is unpacked between two looks at the budget, when a file is measured.
const MEASURED_BYTES: u64 = 4 << 20;

/// A stream with its compression removed.
pub(crate) struct Unpacked<'a> {
    pub input: Box<dyn BufRead + 'a>,
    pub container: Container,
    /// The extension under that of the compression: `xml` for `a.xml.gz`.
    pub extension: String,
    /// How many archives and layers of compression lie around it.
    pub depth: usize,
}

impl<'a> Unpacked<'a> {
    pub fn open(name: &str, input: Box<dyn Read + 'a>, budget: &'a Budget, depth: usize) -> Result<Self> {
        let (head, input) = sniff::peek(BufReader::new(input))?;
        let inner: Box<dyn Read + 'a> = match head[..] {
            [0x1F, 0x8B, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(input)),
            [b'B', b'Z', b'h', _, 0x31, 0x41, 0x59, ..] | [b'B', b'Z', b'h', _, 0x17, ..] => {
                Box::new(bzip2::bufread::MultiBzDecoder::new(input))
            }
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(input, true, (DOCUMENT_BYTES >> 10) as u32))
            }
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                let mut decoder = zstd::Decoder::with_buffer(input)?;
                decoder.window_log_max(DOCUMENT_BYTES.ilog2())?;
                Box::new(decoder)
            }
            _ => {
                let extension = sniff::extension(name);
                let container = sniff::container(&extension, &head);
                return Ok(Self { input: Box::new(input), container, extension, depth });
            }
        };
        Self::open(name, Box::new(budget.spending(inner)), budget, deeper(depth)?)
    }
}

/// Unpacks a file for as long as it grows out of proportion, so that one past the limit is refused before
/// any of it is used. Damage is left for the reading to report.
pub(crate) fn measure(input: impl Read) -> Result {
    let budget = Budget::new();
    let unpack = || {
        let mut unpacked = Unpacked::open("", Box::new(budget.earning(input)), &budget, 0)?;
        while unpacked.depth > 0 {
            let bytes = io::copy(&mut unpacked.input.by_ref().take(MEASURED_BYTES), &mut io::sink())?;
            if bytes == 0 || !budget.is_overdrawn() {
                break;
            }
        }
        Ok(())
    };
    unpack().or_else(|fault| if matches!(fault, Fault::Limit(_)) { Err(fault) } else { Ok(()) })
}
