//! Removes compression, and refuses files that unpack out of all proportion.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::contain::contain;
use crate::error::{Result, unreadable};
use crate::limits::{ARCHIVE_DEPTH, DOCUMENT_BYTES, UNPACK_BYTES, UNPACK_RATIO};
use crate::sniff::{self, Container};

/// The bytes that one file on disk may still unpack to. All its layers and members share them.
pub(crate) struct Budget(Cell<u64>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(UNPACK_BYTES))
    }

    pub fn earn(&self, packed: u64) {
        self.0.set(self.0.get().saturating_add(packed.saturating_mul(UNPACK_RATIO)));
    }

    pub fn spend(&self, unpacked: usize) -> Result {
        self.0.set(self.0.get().saturating_sub(unpacked as u64));
        if self.is_spent() {
            return Err(unreadable(format!(
                "unpacks to over {} MiB plus {UNPACK_RATIO} times its size, which is the limit; \
                 if you trust it, unpack it first",
                UNPACK_BYTES >> 20
            )));
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }

    /// Wraps a file, so that the budget grows as it is read.
    pub fn earning<'a>(&'a self, mut input: impl Read + 'a) -> impl Read + 'a {
        ReadWith(move |buffer: &mut [u8]| input.read(buffer).inspect(|&bytes| self.earn(bytes as u64)))
    }

    /// Wraps a decompressor, so that it fails once the budget is spent.
    pub fn spending<'a>(&'a self, mut input: impl Read + 'a) -> impl Read + 'a {
        ReadWith(move |buffer: &mut [u8]| {
            let bytes =
                contain(|| input.read(buffer)).unwrap_or_else(|| Err(io::Error::other("bad packed data")))?;
            self.spend(bytes)?;
            Ok(bytes)
        })
    }
}

struct ReadWith<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.0)(buffer)
    }
}

/// One layer further in, if that is allowed.
pub(crate) fn deeper(depth: usize) -> Result<usize> {
    if depth < ARCHIVE_DEPTH {
        Ok(depth + 1)
    } else {
        Err(unreadable(format!("packed in over {ARCHIVE_DEPTH} layers, which is the limit; unpack it first")))
    }
}

/// A stream with its compression removed.
pub(crate) struct Unpacked<'a> {
    pub input: Box<dyn BufRead + 'a>,
    pub container: Container,
    /// The extension under that of the compression: `xml` for `a.xml.gz`.
    pub extension: String,
    pub depth: usize,
}

impl<'a> Unpacked<'a> {
    pub fn open(name: &str, input: Box<dyn Read + 'a>, budget: &'a Budget, depth: usize) -> Result<Self> {
        let extension = sniff::extension(name);
        // Browsers unpack downloads and keep the name, so the name alone proves nothing.
        if matches!(extension.as_str(), "gz" | "zst" | "xz" | "bz2") {
            return Self::open(&name[..name.rfind('.').unwrap_or(0)], input, budget, depth);
        }
        let (head, input) = sniff::peek(BufReader::new(input))?;
        let inner: Box<dyn Read + 'a> = match head[..] {
            [0x1F, 0x8B, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(input)),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, 0x59, ..] | [b'B', b'Z', b'h', _, 0x17, ..] => {
                Box::new(bzip2::bufread::MultiBzDecoder::new(input))
            }
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(input, true, (DOCUMENT_BYTES >> 10) as u32))
            }
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Box::new(zstd_frames(input))
            }
            _ => {
                let container = sniff::container(&extension, &head);
                return Ok(Self { input: Box::new(input), container, extension, depth });
            }
        };
        Self::open(name, Box::new(budget.spending(inner)), budget, deeper(depth)?)
    }
}

/// The library's own reader stops after one frame, and parallel compressors write many.
fn zstd_frames(mut input: impl BufRead) -> impl Read {
    let mut frame = FrameDecoder::new();
    ReadWith(move |buffer: &mut [u8]| {
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                frame
                    .decode_blocks(&mut input, BlockDecodingStrategy::UptoBlocks(1))
                    .map_err(io::Error::other)?;
                continue;
            }
            if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum())
            {
                return Err(io::Error::other("wrong checksum"));
            }
            if input.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match frame.reset(&mut input) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    io::copy(&mut input.by_ref().take(length.into()), &mut io::sink())?;
                }
                outcome => outcome.map_err(io::Error::other)?,
            }
        }
        frame.read(buffer)
    })
}
