//! The last good copy of the journal, which is brought up to date after every change.
//!
//! It is a journal like the other, so copying it over a damaged one is all that recovery takes. Only checked
//! actions are ever written to it.

use std::path::{Path, PathBuf};

use termhood_engine::{Error, Result};

use super::action::Action;
use super::file::{Head, JournalFile};

const FILE: &str = "decisions.copy.sqlite";

pub struct GoodCopy(JournalFile);

/// Whether one of two histories only carries the other on.
fn agree(one: &[Action], other: &[Action]) -> bool {
    let shared = one.len().min(other.len());
    Head::of(&one[..shared]) == Head::of(&other[..shared])
}

/// A name for a copy that has changes which the journal lacks, as after an older backup was put back.
fn name_aside(folder: &Path) -> PathBuf {
    let mut names = (1..).map(|number: u32| folder.join(format!("decisions.copy-{number}.sqlite")));
    names.find(|name| !name.exists()).expect("there is no end of names")
}

impl GoodCopy {
    /// The copy of a journal that has `actions`. It is made afresh if it is missing or damaged.
    pub fn open(folder: &Path, actions: &[Action], nonce: i64) -> Result<Self> {
        let path = folder.join(FILE);
        match JournalFile::open(path.clone()) {
            Ok((file, copied)) if agree(&copied, actions) => return Self::unhurried(file),
            Ok(other) => {
                drop(other);
                std::fs::rename(&path, name_aside(folder)).map_err(Error::file(&path))?;
            }
            Err(Error::Damaged { .. }) => _ = std::fs::remove_file(&path),
            Err(error) => return Err(error),
        }
        JournalFile::create(path.clone(), nonce)?;
        Self::unhurried(JournalFile::open(path)?.0)
    }

    /// No decision waits for the copy to reach the disk. If a power cut tears it, the journal replaces it.
    fn unhurried(file: JournalFile) -> Result<Self> {
        file.database.script("PRAGMA synchronous = OFF").map(|()| Self(file))
    }

    pub fn update(&self, actions: &[Action]) -> Result<()> {
        self.0.database.writing(|| {
            let missing = actions.get(self.0.head()?.action as usize..).unwrap_or_default();
            missing.iter().try_for_each(|action| self.0.append(action))
        })
    }

    /// How to recover a damaged journal from its copy, if that is sound.
    pub fn advice(folder: &Path, journal: &Path) -> Option<String> {
        let path = folder.join(FILE);
        let last = JournalFile::open(path.clone()).ok()?.1.pop()?;
        let (copy, journal) = (path.display(), journal.display());
        Some(format!(
            "{copy} is sound, and goes up to change {} at {}: copy it over {journal}",
            last.id, last.time
        ))
    }
}
