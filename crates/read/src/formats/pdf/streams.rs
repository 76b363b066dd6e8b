//! Unpacks a PDF's streams within the file's budget. The library has no limits, so a stream that could grow
//! large is measured before it is given one.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use hayro_syntax::Filter;
use hayro_syntax::object::{FromBytes, Stream};
use memchr::memmem;

use crate::bytes::budget::Budget;
use crate::error::{Result, too_large};
use crate::limits::{ARCHIVE_DEPTH, DOCUMENT_BYTES};

/// A stream that cannot unpack to more than this is not measured, which spares nearly all the work.
const UNMEASURED_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
pub(super) struct Streams<'a> {
    pub budget: &'a Budget,
}

impl<'b> Streams<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        Self { budget }
    }

    /// The stream's bytes, or `None` if it is damaged.
    pub fn decoded<'a>(self, stream: &Stream<'a>) -> Result<Option<Cow<'a, [u8]>>> {
        self.measure(stream)?;
        let bytes = stream.decoded_data().ok();
        self.budget.spend(bytes.as_ref().map_or(0, |bytes| bytes.len()))?;
        Ok(bytes)
    }

    /// Fails if unpacking the stream would pass a limit.
    pub fn measure(self, stream: &Stream) -> Result {
        let (filters, mut bytes) = (stream.filters(), stream.raw_data());
        for (index, &filter) in filters.iter().enumerate() {
            let rest = &filters[index..];
            if rest.iter().fold(bytes.len(), |size, &filter| size.saturating_mul(growth(filter)))
                <= UNMEASURED_BYTES
            {
                break;
            }
            let size = unpacked_size(filter, &bytes);
            self.budget.check(size as u64)?;
            if size > DOCUMENT_BYTES {
                return Err(too_large());
            }
            if rest.len() > 1 {
                bytes = apply(filter, &bytes).unwrap_or_default().into();
            }
        }
        Ok(())
    }
}

/// The most that a filter can multiply a size by.
fn growth(filter: Filter) -> usize {
    match filter {
        Filter::FlateDecode => 1032,
        Filter::LzwDecode => 2731,
        Filter::RunLengthDecode => 64,
        Filter::Ascii85Decode => 4,
        _ => 1,
    }
}

/// The size that a filter gives, or a bound on it. Counting stops just past the limit, or at damage.
fn unpacked_size(filter: Filter, bytes: &[u8]) -> usize {
    match filter {
        // The library tries a stream with and without its header, and overlooks a wrong checksum.
        Filter::FlateDecode => [bytes, bytes.get(2..).unwrap_or_default()]
            .map(|bytes| count(DeflateDecoder::new(bytes)))
            .into_iter()
            .max()
            .unwrap_or(0),
        Filter::LzwDecode => {
            let (mut decoder, mut buffer) =
                (weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8), vec![0; 1 << 16]);
            let (mut rest, mut size) = (bytes, 0);
            loop {
                let step = decoder.decode_bytes(rest, &mut buffer);
                (rest, size) = (&rest[step.consumed_in..], size + step.consumed_out);
                if !matches!(step.status, Ok(weezl::LzwStatus::Ok)) || size > DOCUMENT_BYTES {
                    return size;
                }
            }
        }
        other => bytes.len().saturating_mul(growth(other)),
    }
}

fn count(input: impl Read) -> usize {
    let mut input = input.take(DOCUMENT_BYTES as u64 + 1);
    // Damage only ends the count: the library deals with it.
    io::copy(&mut input, &mut io::sink()).ok();
    DOCUMENT_BYTES + 1 - input.limit() as usize
}

/// Has the library apply one filter of several, by making a stream that has only that one.
fn apply(filter: Filter, bytes: &[u8]) -> Option<Vec<u8>> {
    let name = match filter {
        Filter::FlateDecode => "FlateDecode",
        Filter::LzwDecode => "LZWDecode",
        Filter::RunLengthDecode => "RunLengthDecode",
        Filter::Ascii85Decode => "ASCII85Decode",
        Filter::AsciiHexDecode => "ASCIIHexDecode",
        _ => return Some(bytes.to_vec()),
    };
    let object =
        [format!("<</Filter/{name}/Length {}>>stream\n", bytes.len()).as_bytes(), bytes, b"\nendstream"]
            .concat();
    Some(Stream::from_bytes(&object)?.decoded_data().ok()?.into_owned())
}

/// The library unpacks the streams that hold objects and their index by itself, some while it opens the file.
pub(super) fn measure_object_streams(bytes: &[u8], budget: &Budget) -> Result {
    let mut previous = 0;
    for at in memmem::find_iter(bytes, b"stream") {
        let dictionary = &bytes[std::mem::replace(&mut previous, at)..at];
        let dictionary = &dictionary[memmem::rfind(dictionary, b" obj").unwrap_or(0)..];
        if !["/ObjStm", "/XRef"].iter().any(|kind| memmem::find(dictionary, kind.as_bytes()).is_some()) {
            continue;
        }
        let mut stream: Box<dyn BufRead> = Box::new(bytes[at + "stream".len()..].trim_ascii_start());
        let layers = memmem::find_iter(dictionary, b"/FlateDecode").take(ARCHIVE_DEPTH).count();
        for _ in 0..layers {
            stream = Box::new(BufReader::new(budget.spending(ZlibDecoder::new(stream))));
        }
        if layers > 0 && count(stream) > DOCUMENT_BYTES {
            return Err(too_large());
        }
        budget.check(0)?;
    }
    Ok(())
}
