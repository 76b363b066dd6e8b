//! The project's files as the review page lists, adds and removes them. Each file has its own outcome.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use termhood_engine::{Error, Result};
use termhood_read::Options;
use termhood_termbase::list::{ListKind, read_list};

use crate::adding::{Added, Reading, Report, UPLOADED, digest};
use crate::documents::Documents;
use crate::paths::Incoming;
use crate::project::Project;

/// What to do with a file whose name the project has from an earlier upload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Namesakes {
    /// Replace a file that is one document, and keep one that holds others, such as an archive.
    #[default]
    ReplaceSingle,
    /// Replace the earlier file.
    Replace,
    /// Add the new one under a numbered name.
    KeepBoth,
}

/// A file that the project has documents or translations from.
#[derive(Clone, Debug, Serialize)]
pub struct SourceFile {
    /// Its number in the project.
    pub id: i64,
    /// What its documents are named after.
    pub name: String,
    /// How many documents it gave.
    pub documents: u64,
}

/// What became of one uploaded file.
#[derive(Clone, Debug, Serialize)]
pub struct FileOutcome {
    /// The name that it came with.
    pub name: String,
    /// Whether the project has its text now.
    pub added: bool,
    /// In words.
    pub said: String,
}

/// What became of an upload.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Uploaded {
    /// The documents of all files together.
    pub added: Added,
    /// Of each file.
    pub outcomes: Vec<FileOutcome>,
}

fn holds_decisions(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let rows = || read_list(file, ListKind::Terms, &Options::default()).unwrap_or_default();
    ["xlsx", "ods", "xls", "csv", "tsv"].iter().any(|table| extension == *table)
        && rows().iter().any(|row| row.decision.is_some())
}

/// `notes.zip` as `notes (2).zip`, or with the first number that is free.
fn numbered(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    (2_u64..)
        .map(|number| format!("{stem} ({number}){ending}"))
        .find(|name| is_free(name))
        .unwrap_or_default()
}

fn outcome(name: String, input: &Incoming, report: &Report) -> FileOutcome {
    let Added { new, changed, unchanged, removed, .. } = report.added;
    let counts = [(new, "new"), (changed, "replaced"), (unchanged, "there already"), (removed, "removed")];
    let counts: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect();
    let said = match &report.fault {
        Some(fault) => format!("not added: {fault}"),
        None if counts.is_empty() => "not added: it has no text".into(),
        None if input.name != name && new > 0 => format!("{}, as {}", counts.join(", "), input.name),
        None => counts.join(", "),
    };
    FileOutcome { name, added: report.fault.is_none() && !counts.is_empty(), said }
}

impl Project {
    /// The files that it has documents from, by name.
    #[doc(hidden)]
    pub fn files(&self) -> Result<Vec<SourceFile>> {
        let documents = Documents::open(&self.folder)?;
        documents.begin_reading()?;
        let mut files = Vec::new();
        for source in documents.sources()?.into_values() {
            files.push(SourceFile {
                id: source.id,
                documents: documents.count(source.id)?,
                name: source.name,
            });
        }
        files.sort_by(|a, b| (&a.name, a.id).cmp(&(&b.name, b.id)));
        Ok(files)
    }

    /// Takes out one of its [`files`](Self::files), and returns how many documents that had.
    #[doc(hidden)]
    pub fn remove_file(&self, id: i64, name: &str) -> Result<u64> {
        let documents = Documents::open(&self.folder)?;
        documents.begin_writing()?;
        let known = documents.sources()?;
        // The number of a removed file may have gone to another.
        if !known.values().any(|source| source.id == id && source.name == name) {
            return Err(Error::Project(format!("{name} has been removed already")));
        }
        let others = known.values().filter(|source| source.id != id).map(|source| documents.count(source.id));
        if others.sum::<Result<u64>>()? == 0 {
            return Err(Error::Project(format!(
                "{name} is all that the project has; add other documents first"
            )));
        }
        self.remove_sources(&documents, &[id])
    }

    /// Adds temporary files under the names given, and fails if none of them can be added.
    #[doc(hidden)]
    pub fn add_uploads(&self, files: Vec<(String, PathBuf)>) -> Result<Added> {
        let Uploaded { added, outcomes } = self.upload(files, Namesakes::default())?;
        let faults = outcomes.iter().filter(|outcome| !outcome.added);
        let faults: Vec<String> =
            faults.map(|outcome| format!("{}: {}", outcome.name, outcome.said)).collect();
        if !faults.is_empty() && faults.len() == outcomes.len() {
            return Err(Error::Project(faults.join("; ")));
        }
        faults.iter().for_each(|fault| self.builder.observer.notice(fault));
        Ok(added)
    }

    /// Adds those of some temporary files that can be added, under the names given.
    #[doc(hidden)]
    pub fn upload(&self, files: Vec<(String, PathBuf)>, namesakes: Namesakes) -> Result<Uploaded> {
        let (lists, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|(_, file)| holds_decisions(file));
        let inputs = self.name_uploads(&files, namesakes)?;
        let (added, reports) = self.add_inputs(&inputs, &Reading::default().each_alone())?;
        let read = files
            .into_iter()
            .zip(&inputs)
            .zip(&reports)
            .map(|(((name, _), input), report)| outcome(name, input, report));
        let said = "not added: it has decisions rather than text; load it as decisions made elsewhere";
        let refused =
            lists.into_iter().map(|(name, _)| FileOutcome { name, added: false, said: said.into() });
        Ok(Uploaded { added, outcomes: read.chain(refused).collect() })
    }

    fn name_uploads(&self, files: &[(String, PathBuf)], namesakes: Namesakes) -> Result<Vec<Incoming>> {
        let documents = Documents::open(&self.folder)?;
        let known = documents.sources()?;
        let mut taken: HashSet<String> = known
            .values()
            .map(|source| source.name.clone())
            .chain(files.iter().map(|(name, _)| name.clone()))
            .collect();
        let mut inputs = Vec::new();
        for (name, file) in files {
            let mut input =
                Incoming { identity: format!("{UPLOADED}{name}"), name: name.clone(), file: file.clone() };
            let by_name = || {
                known
                    .iter()
                    .find(|(_, source)| source.name == *name)
                    .filter(|_| namesakes != Namesakes::ReplaceSingle)
            };
            let earlier = known.get_key_value(&input.identity).or_else(by_name);
            if let Some((identity, earlier)) = earlier.filter(|(_, earlier)| earlier.digest != digest(file)) {
                let is_single = || {
                    documents
                        .stored(earlier.id)
                        .map(|records| records.values().flatten().all(|record| record.name == *name))
                };
                if namesakes == Namesakes::Replace || namesakes == Namesakes::ReplaceSingle && is_single()? {
                    input.identity.clone_from(identity);
                } else {
                    input.name = numbered(name, |name| !taken.contains(name));
                    input.identity = format!("{UPLOADED}{}", input.name);
                    taken.insert(input.name.clone());
                }
            }
            inputs.push(input);
        }
        Ok(inputs)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_namesake_gets_the_first_free_number() {
        assert_eq!(super::numbered("notes.zip", |name| name != "notes (2).zip"), "notes (3).zip");
    }
}
