//! Sorts the files to check into translations and documents, and reads the translations.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use rayon::prelude::*;
use termhood_read::{Options, Pair, read_pairs};

use super::segments::Segment;
use crate::error::Result;

/// What some files hold.
#[derive(Default)]
pub struct Sources {
    /// By the tag of their translations, which is empty if neither the file nor the caller names it.
    pub segments: BTreeMap<String, Vec<Segment>>,
    /// The files in one language, which have not been read.
    pub documents: Vec<PathBuf>,
    /// About files that were passed over.
    pub notices: Vec<String>,
}

impl Sources {
    /// Without a `target`, each file's first language other than `source` is taken.
    pub fn read(files: &[PathBuf], source: &str, target: Option<&str>, options: &Options) -> Result<Self> {
        let each: Vec<_> =
            files.par_iter().map(|file| Self::of_file(file, source, target, options)).collect();
        let mut all = Self::default();
        for sources in each {
            let Self { segments, documents, notices } = sources?;
            segments
                .into_iter()
                .for_each(|(tag, segments)| all.segments.entry(tag).or_default().extend(segments));
            all.documents.extend(documents);
            all.notices.extend(notices);
        }
        Ok(all)
    }

    fn of_file(file: &PathBuf, source: &str, target: Option<&str>, options: &Options) -> Result<Self> {
        let (mut sources, mut monolingual) = (Self::default(), Vec::new());
        let (mut document, mut number) = (String::new(), 0);
        let mut take = |pair: Pair| {
            // An archive holds several documents.
            number = if pair.document == document { number + 1 } else { 1 };
            document.clone_from(&pair.document);
            let place =
                format!("segment {}, line {}", pair.id.unwrap_or_else(|| number.to_string()), pair.line);
            let segment =
                Segment { source: pair.source, target: pair.target, document: pair.document, place, number };
            sources.segments.entry(pair.target_language.to_string()).or_default().push(segment);
            ControlFlow::Continue(())
        };
        for part in termhood_read::parts(std::slice::from_ref(file), u64::MAX)? {
            let unpaired = read_pairs(&part, source, target, options, &mut take)?;
            sources.notices.extend(unpaired.warnings.iter().map(ToString::to_string));
            monolingual.extend(unpaired.monolingual);
        }
        if sources.segments.is_empty() && !monolingual.is_empty() {
            // Reading it as a document will give the same warnings.
            return Ok(Self { documents: vec![file.clone()], ..Self::default() });
        }
        sources.notices.extend(
            monolingual.iter().map(|name| format!("{name}: not checked, since it has no translations")),
        );
        Ok(sources)
    }
}
