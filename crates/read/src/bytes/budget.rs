//! Refuses files that unpack out of all proportion.

use std::cell::Cell;
use std::io::{self, Read};

use crate::error::{Result, over_limit};
use crate::limits::{ARCHIVE_DEPTH, UNPACK_BYTES, UNPACK_RATIO};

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
        self.check(0)
    }

    /// Fails unless more than `unpacked` bytes are left.
    pub fn check(&self, unpacked: u64) -> Result {
        if self.0.get() > unpacked {
            return Ok(());
        }
        Err(over_limit(format!(
            "unpacks to over {} MiB plus {UNPACK_RATIO} times its size, which is the limit; \
             if you trust it, unpack it first",
            UNPACK_BYTES >> 20
        )))
    }

    /// Whether the file has so far unpacked to more than its own size has earned.
    pub fn is_overdrawn(&self) -> bool {
        self.0.get() < UNPACK_BYTES
    }

    /// Wraps a file, so that the budget grows as it is read.
    pub fn earning<'a>(&'a self, mut input: impl Read + 'a) -> impl Read + 'a {
        ReadWith(move |buffer: &mut [u8]| input.read(buffer).inspect(|&bytes| self.earn(bytes as u64)))
    }

    /// Wraps a decompressor, so that it fails once the budget is spent.
    pub fn spending<'a>(&'a self, mut input: impl Read + 'a) -> impl Read + 'a {
        ReadWith(move |buffer: &mut [u8]| {
            let bytes = input.read(buffer)?;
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
        Err(over_limit(format!("packed in over {ARCHIVE_DEPTH} layers, which is the limit; unpack it first")))
    }
}
