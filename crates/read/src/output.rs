//! Where readers put what they find, and what becomes of a file that fails.

use std::io::ErrorKind;
use std::ops::ControlFlow;

use crate::document::Document;
use crate::error::{Error, Fault, Result, Warning, unreadable};
use crate::options::Options;

/// This much of a file's text is held back, so that it can be withdrawn if the file turns out to be past a
/// limit or to have a wrong checksum. More would count against the memory of every thread.
const HELD_BYTES: usize = 8 << 20;

/// What readers produce: documents, or segment pairs.
pub(crate) trait Item {
    /// The bytes of text that it holds.
    fn text_bytes(&self) -> usize;
}

impl Item for Document {
    fn text_bytes(&self) -> usize {
        self.text.len() + size_of_val(self.tokens.as_slice())
    }
}

pub(crate) struct Output<'a, T = Document> {
    pub options: &'a Options,
    sink: &'a mut dyn FnMut(T) -> ControlFlow<()>,
    warnings: Vec<Warning>,
    held: Vec<T>,
    held_bytes: usize,
    /// The bytes that the innermost file has given.
    file_bytes: usize,
    /// How many items the sink has been given.
    passed: usize,
}

impl<'a, T: Item> Output<'a, T> {
    pub fn new(options: &'a Options, sink: &'a mut dyn FnMut(T) -> ControlFlow<()>) -> Self {
        Self {
            options,
            sink,
            warnings: Vec::new(),
            held: Vec::new(),
            held_bytes: 0,
            file_bytes: 0,
            passed: 0,
        }
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings
    }

    pub fn emit(&mut self, item: T) -> Result {
        // One item is always held, so that a file of one long document can still be withdrawn.
        if self.file_bytes > HELD_BYTES {
            self.pass_on()?;
        }
        let bytes = item.text_bytes() + size_of::<T>();
        (self.held_bytes, self.file_bytes) = (self.held_bytes + bytes, self.file_bytes + bytes);
        self.held.push(item);
        Ok(())
    }

    /// Gives the sink all that is held back.
    pub fn pass_on(&mut self) -> Result {
        (self.passed, self.held_bytes) = (self.passed + self.held.len(), 0);
        match self.held.drain(..).try_for_each(&mut self.sink) {
            ControlFlow::Break(()) => Err(Fault::Stopped),
            ControlFlow::Continue(()) => Ok(()),
        }
    }

    /// Reports something left out of a file that is otherwise read.
    pub fn warn(&mut self, name: &str, reason: String) -> Result {
        self.settle(name, unreadable(reason))
    }

    /// Reads one file or member with `read`, and turns its fault into a warning if the others may be read.
    pub fn file(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result) -> Result {
        let (items_before, warnings_before) = (self.passed + self.held.len(), self.warnings.len());
        self.file_bytes = 0;
        if let Err(fault) = read(self) {
            let is_limit = matches!(fault, Fault::Limit(_));
            // What precedes a cut is sound. A wrong checksum does not say where the damage lies.
            let is_corrupt = matches!(&fault, Fault::Io(error) if error.kind() != ErrorKind::UnexpectedEof);
            match items_before.checked_sub(self.passed) {
                Some(held_before) if is_limit || is_corrupt => {
                    self.held.truncate(held_before);
                    self.warnings.truncate(warnings_before);
                }
                None if is_limit => return Err(Fault::Named(Error::new(name, fault))),
                _ => {}
            }
            self.settle(name, fault)?;
        }
        if self.held_bytes > HELD_BYTES { self.pass_on() } else { Ok(()) }
    }

    fn settle(&mut self, name: &str, fault: Fault) -> Result {
        match fault {
            Fault::Unreadable(_) | Fault::Limit(_) | Fault::Io(_) if !self.options.strict => {
                self.warnings.push(Warning { file: name.to_owned(), reason: fault.to_string() });
                Ok(())
            }
            Fault::Stopped | Fault::Named(_) => Err(fault),
            _ => Err(Fault::Named(Error::new(name, fault))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::too_large;

    /// Whether the run goes on after a file gives three documents of this size and then fails, and how many
    /// of them arrive.
    fn outcome(bytes: usize, fault: Fault) -> (bool, usize) {
        let (options, mut count) = (Options::default(), 0);
        let mut sink = |_| {
            count += 1;
            ControlFlow::Continue(())
        };
        let mut output = Output::new(&options, &mut sink);
        let read = output.file("a", |output| {
            (0..3).try_for_each(|_| output.emit(Document::new("a", "x".repeat(bytes))))?;
            Err(fault)
        });
        (read.and_then(|()| output.pass_on()).is_ok(), count)
    }

    #[test]
    fn a_file_past_a_limit_is_withdrawn_or_else_stops_the_run() {
        assert_eq!(outcome(10, too_large()), (true, 0));
        assert!(!outcome(HELD_BYTES, too_large()).0);
        assert_eq!(outcome(10, unreadable("cut short")), (true, 3));
    }
}
