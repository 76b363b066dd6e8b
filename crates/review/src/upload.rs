//! Files sent from the page: a line of JSON with each one's name and size, and then their bytes.

use std::collections::HashSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::json;
use termhood::Observer;
use termhood::project::review::{Conflicts, Loaded, Namesakes, Outcome, Uploaded};

use crate::handler::{Answer, ask, reply};
use crate::session::{Session, lock};

#[derive(Default)]
struct Notices(Mutex<Vec<String>>);

impl Observer for Notices {
    fn notice(&self, message: &str) {
        lock(&self.0).push(message.into());
    }
}

#[derive(Default, Deserialize)]
struct Head {
    files: Vec<(String, usize)>,
    namesakes: Option<Namesakes>,
    #[serde(default)]
    conflicts: Conflicts,
}

impl Head {
    fn parse(line: &[u8]) -> serde_json::Result<Self> {
        // The first release sent the list of files alone.
        match line.trim_ascii_start().starts_with(b"[") {
            true => serde_json::from_slice(line).map(|files| Self { files, ..Self::default() }),
            false => serde_json::from_slice(line),
        }
    }
}

struct Upload {
    head: Head,
    _folder: tempfile::TempDir,
    /// Each file's name on the user's side, and where it lies here.
    files: Vec<(String, PathBuf)>,
}

impl Upload {
    fn unpack(body: &[u8]) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let cut_short = "the upload was cut short; try again";
        let (head, rest) = body.split_at(body.iter().position(|&byte| byte == b'\n').ok_or(cut_short)?);
        let (folder, mut rest) = (tempfile::TempDir::with_prefix("termhood-")?, &rest[1..]);
        let (mut files, mut names) = (Vec::new(), HashSet::new());
        let mut head = Head::parse(head)?;
        for (name, size) in std::mem::take(&mut head.files) {
            if !names.insert(name.clone()) {
                return Err(format!("two of the files are called {name}; rename one").into());
            }
            // Of its name, only the extensions reach the disk: they tell the reader its format.
            let safe = |c: &char| c.is_ascii_alphanumeric() || *c == '.';
            let ending: String =
                name.chars().skip(name.chars().count().saturating_sub(24)).filter(safe).collect();
            let path = folder.path().join(format!("{}-{ending}", files.len()));
            let bytes = rest.split_off(..size).ok_or(cut_short)?;
            std::fs::write(&path, bytes).map_err(|error| format!("{name} could not be saved: {error}"))?;
            files.push((name, path));
        }
        Ok(Self { head, _folder: folder, files })
    }

    /// A message with the user's names for the files.
    fn reword(&self, error: termhood::Error) -> String {
        let shown = |path: &Path| path.display().to_string();
        self.files.iter().fold(error.to_string(), |message, (name, path)| message.replace(&shown(path), name))
    }
}

pub fn documents(session: &Session, body: &[u8]) -> Answer {
    let (upload, notices) = (Upload::unpack(body)?, Arc::new(Notices::default()));
    let project = session.project.clone().observer(notices.clone());
    let uploaded = match upload.head.namesakes {
        Some(namesakes) => project.upload(upload.files.clone(), namesakes),
        None => {
            project.add_uploads(upload.files.clone()).map(|added| Uploaded { added, outcomes: Vec::new() })
        }
    };
    let Uploaded { added, outcomes } = uploaded.map_err(|error| upload.reword(error))?;
    session.reopen()?;
    let mut notices = lock(&notices.0);
    notices.retain(|notice| !outcomes.iter().any(|outcome| outcome.said.ends_with(notice)));
    reply(&json!({ "added": added, "outcomes": outcomes, "notices": *notices }))
}

pub fn decisions(session: &Session, body: &[u8]) -> Answer {
    let upload = Upload::unpack(body)?;
    let [(name, path)] = &upload.files[..] else { return Err("choose one file of decisions".into()) };
    let sheet = session.review().read_sheet(path).map_err(|error| upload.reword(error))?;
    match session.edit(|review| review.load(&sheet, name, upload.head.conflicts))? {
        Outcome::Question(question) => ask(question),
        Outcome::Done(Loaded { decided, action, notices }) => {
            session.wake();
            reply(&json!({ "decided": decided, "action": action, "notices": notices }))
        }
    }
}
