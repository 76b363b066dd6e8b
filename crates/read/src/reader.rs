//! Opens a file, hands it to the reader for its format, and collects what comes of that.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use crate::error::{Fault, Result};
use crate::files::is_stdin;
use crate::formats::{extension, json, text};
use crate::{Document, Error, Options, Warning, decode};

pub(crate) struct Reader<'a> {
    pub options: &'a Options,
    sink: &'a mut dyn FnMut(Document) -> ControlFlow<()>,
    warnings: Vec<Warning>,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a Options, sink: &'a mut dyn FnMut(Document) -> ControlFlow<()>) -> Self {
        Self { options, sink, warnings: Vec::new() }
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings
    }

    pub fn emit(&mut self, document: Document) -> Result {
        if (self.sink)(document).is_break() { Err(Fault::Stopped) } else { Ok(()) }
    }

    /// Turns a file's fault into a warning, if reading may go on.
    pub fn settle(&mut self, name: &str, outcome: Result) -> Result {
        match outcome {
            Err(fault @ (Fault::Unreadable(_) | Fault::Io(_))) if !self.options.strict => {
                self.warnings.push(Warning { file: name.to_owned(), reason: fault.to_string() });
                Ok(())
            }
            Ok(()) | Err(Fault::Stopped | Fault::Named(_)) => outcome,
            Err(fault) => Err(Fault::Named(Error::new(name, fault))),
        }
    }

    pub fn file(&mut self, path: &Path) -> Result {
        let name = path.to_string_lossy();
        let input: Box<dyn Read> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut input = decode::without_bom(input);
        match extension(&name).as_str() {
            "jsonl" | "ndjson" => json::read_lines(&name, &mut input, 1, self),
            _ => text::read(&name, &mut input, self),
        }
    }
}
