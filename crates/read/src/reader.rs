//! Opens a file, hands it to the reader for its format, and collects what comes of that.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;

use crate::error::{Fault, Result, unreadable};
use crate::files::is_stdin;
use crate::formats::{archive, conllu, html, json, markup, medline, pdf, table, text, wiki};
use crate::sniff::{self, Container, Layout};
use crate::unpack::{Budget, Unpacked};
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

    /// Reports something left out of a file that is otherwise read.
    pub fn warn(&mut self, name: &str, reason: String) -> Result {
        self.settle(name, Err(unreadable(reason)))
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

    pub fn file(&mut self, folder: &Path, path: &Path) -> Result {
        let (name, budget) = (path.to_string_lossy(), Budget::new());
        if is_stdin(path) {
            return self.stream(&name, Box::new(budget.earning(io::stdin())), &budget, 0);
        }
        let mut file = File::open(folder.join(path))?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(unreadable("this folder cannot be listed; check its permissions"));
        }
        // A zip archive on disk is read in place, so it may be larger than memory.
        if metadata.is_file() && archive::is_zip(&mut file)? {
            budget.earn(metadata.len());
            return archive::read_zip(&name, io::BufReader::new(file), &budget, 0, self);
        }
        self.stream(&name, Box::new(budget.earning(file)), &budget, 0)
    }

    /// Reads a file, or a member of an archive that lies `depth` layers down.
    pub fn stream(&mut self, name: &str, input: Box<dyn Read + '_>, budget: &Budget, depth: usize) -> Result {
        let Unpacked { input, container, extension, depth } = Unpacked::open(name, input, budget, depth)?;
        match container {
            Container::Pdf => pdf::read(name, &decode::read_all(input)?, self),
            Container::Zip => {
                archive::read_zip(name, Cursor::new(decode::read_all(input)?), budget, depth, self)
            }
            Container::Tar => archive::read_tar(name, input, budget, depth, self),
            Container::OldOffice => Err(sniff::old_office(&extension)),
            Container::None => {
                let (head, mut input) = sniff::peek(decode::without_bom(input))?;
                self.characters(name, &extension, &head, &mut input)
            }
        }
    }

    fn characters(&mut self, name: &str, extension: &str, head: &[u8], input: &mut dyn BufRead) -> Result {
        match sniff::layout(extension, head)? {
            Layout::Text if head.starts_with(b"term\tscore\tfrequency\t") => {
                Err(crate::error::unreadable("it is a term list that termhood wrote"))
            }
            Layout::Text => text::read(name, input, self),
            Layout::JsonLines => json::read_lines(name, input, 1, self),
            Layout::Json => json::read_whole(name, input, self),
            Layout::Table => table::read_delimited(name, extension, input, self),
            Layout::Html => html::read(name, input, self),
            Layout::Markdown => html::read_markdown(name, input, self),
            Layout::Xml => markup::read(name, input, self),
            Layout::Conllu => conllu::read(name, input, self),
            Layout::Medline => medline::read(name, input, self),
            Layout::Wiki => wiki::read(name, input, self),
        }
    }
}
