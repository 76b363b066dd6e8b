//! Files sent from the page: a line of JSON with each one's name and size, and then their bytes.

use std::collections::HashSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::json;
use termhood::Observer;

use crate::api::{Answer, reply};
use crate::session::{Session, lock};

#[derive(Default)]
struct Notices(Mutex<Vec<String>>);

impl Observer for Notices {
    fn notice(&self, message: &str) {
        lock(&self.0).push(message.into());
    }
}

struct Upload {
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
        for (name, size) in serde_json::from_slice::<Vec<(String, usize)>>(head)? {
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
        Ok(Self { _folder: folder, files })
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
    let added = project.add_uploads(upload.files.clone()).map_err(|error| upload.reword(error))?;
    session.reopen()?;
    reply(&json!({ "added": added, "notices": *lock(&notices.0) }))
}

pub fn decisions(session: &Session, body: &[u8]) -> Answer {
    let upload = Upload::unpack(body)?;
    let [(name, path)] = &upload.files[..] else { return Err("choose one file of decisions".into()) };
    let notices = Arc::new(Notices::default());
    let labels = session
        .project
        .clone()
        .observer(notices.clone())
        .read_labels(path)
        .map_err(|error| upload.reword(error))?;
    let decided = session.review().import(&labels, name)?;
    session.wake();
    reply(&json!({ "decided": decided, "notices": *lock(&notices.0) }))
}
