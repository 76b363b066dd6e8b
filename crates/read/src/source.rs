//! Opens one file that is data rather than a document, such as a term list, whatever it is packed in.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;

use crate::bytes::budget::Budget;
use crate::bytes::decode;
use crate::bytes::package::Package;
use crate::bytes::sniff::{self, Container};
use crate::bytes::unpack::Unpacked;
use crate::content::{Content, PackageKind};
use crate::error::{Error, Result};
use crate::files::is_stdin;
use crate::table::sheet::Sheet;

/// What a file holds, once its compression is removed.
pub enum Source<'a> {
    /// The visible sheets of a workbook that have something in them.
    Workbook(Vec<Sheet>),
    /// Characters, without a byte-order mark.
    Text {
        /// In lower case, and under that of any compression: `tbx` for `a.TBX.gz`.
        extension: &'a str,
        /// The first few thousand bytes.
        head: &'a [u8],
        /// All the bytes, for [`Xml::new`](crate::xml::Xml::new) or [`read_text`](decode::read_text).
        input: &'a mut dyn BufRead,
    },
    /// Anything else, such as a PDF or an image.
    Other,
}

/// Gives the file at `path` to `read`, and names the file in any fault. `-` stands for standard input.
pub fn with_source<T>(path: &Path, read: impl FnOnce(Source) -> Result<T>) -> std::result::Result<T, Error> {
    open(path, read).map_err(|fault| Error::new(path.display(), fault))
}

fn open<T>(path: &Path, read: impl FnOnce(Source) -> Result<T>) -> Result<T> {
    let input: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let budget = Budget::new();
    let unpacked = Unpacked::open(&path.to_string_lossy(), Box::new(budget.earning(input)), &budget, 0)?;
    let extension = unpacked.extension.as_str();
    match unpacked.container {
        Container::Zip => {
            let mut package = Package::open(Cursor::new(decode::read_all(unpacked.input)?), &budget)?;
            let Some(kind) = PackageKind::of(&mut package)? else { return read(Source::Other) };
            read(workbook(Content::of_package(kind, package)?))
        }
        Container::Compound => read(workbook(Content::of_compound(decode::read_all(unpacked.input)?)?)),
        Container::None => {
            let (head, mut input) = sniff::peek(decode::without_bom(unpacked.input))?;
            let is_rtf = head.trim_ascii_start().starts_with(b"{\\rtf");
            if sniff::is_binary(&head) || is_rtf || sniff::is_packaged(extension) {
                return read(Source::Other);
            }
            read(Source::Text { extension, head: &head, input: &mut input })
        }
        _ => read(Source::Other),
    }
}

fn workbook(content: Content) -> Source<'static> {
    if let Content::Workbook(sheets) = content { Source::Workbook(sheets) } else { Source::Other }
}
