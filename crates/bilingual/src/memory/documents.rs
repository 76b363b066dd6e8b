//! The documents of one side.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use termhood_read::plumbing::{Source, read_text, unreadable, with_source};
use termhood_read::{Document, Error, Options, Warning, parts};

/// Text in one language or in two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// Files and folders.
    Files(Vec<PathBuf>),
    /// Documents that are in memory.
    Documents(Vec<Document>),
}

impl Default for Input {
    fn default() -> Self {
        Self::Files(Vec::new())
    }
}

impl From<Vec<PathBuf>> for Input {
    fn from(paths: Vec<PathBuf>) -> Self {
        Self::Files(paths)
    }
}

impl From<Vec<Document>> for Input {
    fn from(documents: Vec<Document>) -> Self {
        Self::Documents(documents)
    }
}

/// The documents of some files, in order and each in one piece, and what was skipped.
pub(super) fn read_documents(
    files: &[PathBuf],
    options: &Options,
) -> Result<(Vec<Document>, Vec<Warning>), Error> {
    let read = |file: &PathBuf| {
        let (mut documents, mut warnings) = (Vec::<Document>::new(), Vec::new());
        for part in parts(std::slice::from_ref(file), u64::MAX)? {
            warnings.extend(part.read(options, &mut |document| {
                match documents.last_mut().filter(|_| document.continued) {
                    Some(begun) => begun.text.extend(["\n\n", &document.text]),
                    None => documents.push(document),
                }
                ControlFlow::Continue(())
            })?);
        }
        Ok((documents, warnings))
    };
    // Collected first, so that the error reported is the first in the order of the files.
    let outcomes: Vec<Result<_, Error>> = files.par_iter().map(read).collect();
    let (documents, warnings): (Vec<_>, Vec<_>) = outcomes.into_iter().collect::<Result<_, _>>()?;
    Ok((documents.into_iter().flatten().collect(), warnings.concat()))
}

/// A file as it is, so that its lines keep their numbers.
pub(super) fn read_lines(file: &Path) -> Result<Document, Error> {
    with_source(file, |source| match source {
        Source::Text { input, .. } => Ok(Document::new(file.display().to_string(), read_text(input)?)),
        _ => Err(unreadable(
            "--sentences needs plain text with a sentence on each line; leave it out for this file",
        )),
    })
}
