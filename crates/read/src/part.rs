//! Divides files into units of parallel work.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::bytes::sniff::extension;
use crate::document::Document;
use crate::error::{Error, Fault, Warning};
use crate::files::is_stdin;
use crate::formats::{choice, json};
use crate::options::Options;
use crate::output::{Item, Output};
use crate::walk::{self, ReadContent};

const BUFFER_BYTES: usize = 256 << 10;

/// A unit of parallel work: a run of small files, one big file, or some lines of a JSON Lines file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    // Unlike a `PathBuf`, an `OsString` is serialised even when it is not UTF-8.
    files: Vec<OsString>,
    folder: OsString,
    lines: Option<Lines>,
    bytes: u64,
}

/// Where a range of whole lines starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Lines {
    offset: u64,
    first: usize,
}

/// Divides `files`, in order, into parts of about `part_bytes`. The documents do not depend on that size.
pub fn parts(files: &[PathBuf], part_bytes: u64) -> Result<Vec<Part>, Error> {
    let part_bytes = part_bytes.max(1);
    let mut parts: Vec<Part> = Vec::new();
    for path in files {
        // A file that cannot be opened is reported when it is read.
        let bytes = if is_stdin(path) { 0 } else { path.metadata().map_or(0, |metadata| metadata.len()) };
        if bytes > part_bytes && is_plain_json_lines(path) {
            split_lines(path, part_bytes, &mut parts).map_err(|error| Error::new(path.display(), error))?;
            continue;
        }
        match parts.last_mut() {
            Some(run) if run.lines.is_none() && run.bytes + bytes <= part_bytes => {
                run.files.push(path.into());
                run.bytes += bytes;
            }
            _ => parts.push(Part { files: vec![path.into()], folder: OsString::new(), lines: None, bytes }),
        }
    }
    Ok(parts)
}

/// Looks at the first bytes too, since a compressed or UTF-16 file cannot be entered in the middle.
fn is_plain_json_lines(path: &Path) -> bool {
    let mut head = [0; 5];
    matches!(extension(&path.to_string_lossy()).as_str(), "jsonl" | "ndjson")
        && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && !head.contains(&0)
        && head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&head).trim_ascii_start().starts_with(b"{")
}

/// Counts lines on the way, because ids and messages need true line numbers.
fn split_lines(path: &Path, part_bytes: u64, parts: &mut Vec<Part>) -> io::Result<()> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    let mut next = Lines { offset: 0, first: 1 };
    while !file.fill_buf()?.is_empty() {
        let start = next;
        while next.offset - start.offset < part_bytes && !file.fill_buf()?.is_empty() {
            next.offset += file.skip_until(b'\n')? as u64;
            next.first += 1;
        }
        parts.push(Part {
            files: vec![path.into()],
            folder: OsString::new(),
            lines: Some(start),
            bytes: next.offset - start.offset,
        });
    }
    Ok(())
}

impl Part {
    /// The size on disk, for measuring progress. Standard input counts as 0.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Whether it is of ordinary files, which another process could read too, rather than of a pipe.
    pub fn is_on_disk(&self) -> bool {
        let is_pipe = |path: &Path| path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
        !self.files.iter().map(Path::new).any(|path| is_stdin(path) || is_pipe(path))
    }

    /// Looks for relative paths in `folder` rather than the current one. Documents keep their names.
    #[must_use]
    pub fn relative_to(self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Gives each document to `sink` in turn, until it breaks. Returns the files that were skipped.
    pub fn read(
        &self,
        options: &Options,
        sink: &mut dyn FnMut(Document) -> ControlFlow<()>,
    ) -> Result<Vec<Warning>, Error> {
        let output = Output::new(options, sink);
        match self.lines {
            Some(lines) => self.each_file(output, |path, output| self.read_lines(path, lines, output)),
            None => self.walk(&choice::read, output),
        }
    }

    /// Gives the content of each file to `read`. Of the parts that share a file, only the first has it.
    pub(crate) fn walk<T: Item>(
        &self,
        read: ReadContent<T>,
        output: Output<T>,
    ) -> Result<Vec<Warning>, Error> {
        if self.lines.is_some_and(|lines| lines.offset > 0) {
            return Ok(Vec::new());
        }
        self.each_file(output, |path, output| walk::file(self.folder.as_ref(), path, read, output))
    }

    fn each_file<T: Item>(
        &self,
        mut output: Output<T>,
        read: impl Fn(&Path, &mut Output<T>) -> Result<(), Fault>,
    ) -> Result<Vec<Warning>, Error> {
        for path in self.files.iter().map(Path::new) {
            let name = path.to_string_lossy();
            match output.file(&name, |output| read(path, output)).and_then(|()| output.pass_on()) {
                Ok(()) => {}
                Err(Fault::Stopped) => break,
                Err(Fault::Named(error)) => return Err(error),
                Err(fault) => return Err(Error::new(name, fault)),
            }
        }
        Ok(output.into_warnings())
    }

    fn read_lines(&self, path: &Path, lines: Lines, output: &mut Output) -> Result<(), Fault> {
        let mut file = File::open(Path::new(&self.folder).join(path))?;
        file.seek(SeekFrom::Start(lines.offset))?;
        let mut input = BufReader::with_capacity(BUFFER_BYTES, file.take(self.bytes));
        json::read_lines(&path.to_string_lossy(), &mut input, lines.first, output)
    }
}
