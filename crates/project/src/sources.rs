//! Tells projects from documents among the paths that a user names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use termhood_engine::error::some_of;
use termhood_engine::{Error, Observer, Result};

use crate::documents::Documents;
use crate::paths::{NOT_DOCUMENTS, identity};
use crate::project::Project;
use crate::settings;

/// The files of `sources`, without those of any project that lies inside one of them.
pub(crate) fn document_files(sources: &[PathBuf], observer: &dyn Observer) -> Result<Vec<PathBuf>> {
    if let Some(project) = sources.iter().find(|source| Project::exists(source)) {
        return Err(Error::Project(format!("{}: {NOT_DOCUMENTS}", project.display())));
    }
    let mut files = termhood_read::files(sources)?;
    let markers = files.iter().filter(|file| file.ends_with(settings::FILE) && !sources.contains(file));
    let projects: BTreeSet<PathBuf> =
        markers.filter_map(|file| file.parent().map(Path::to_path_buf)).collect();
    for project in &projects {
        observer.notice(&format!("left out {}: it is a project, not documents", project.display()));
        let named: Vec<&PathBuf> = sources.iter().filter(|source| source.starts_with(project)).collect();
        files
            .retain(|file| !file.starts_with(project) || named.iter().any(|source| file.starts_with(source)));
    }
    Ok(files)
}

impl Project {
    /// The project that `sources` name, if they name one. A project among other sources is an error.
    pub fn among(sources: &[PathBuf]) -> Result<Option<Self>> {
        match sources.iter().find(|source| Self::exists(source)) {
            Some(folder) if sources.len() > 1 => Err(Error::Project(format!(
                "{0} is a project, and cannot be read together with other sources; name it alone, or add them with `termhood add {0} SOURCE`",
                folder.display()
            ))),
            found => found.map(Self::open).transpose(),
        }
    }

    /// Takes out the documents of some files and folders, which need not exist any more, and returns how
    /// many they were. A file that came through the review page is named alone. Every decision is kept.
    pub fn remove(&self, sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<u64> {
        let documents = Documents::open(&self.folder)?;
        documents.begin_writing()?;
        let (known, mut ids) = (documents.sources()?, Vec::new());
        for source in sources.into_iter().map(Into::<PathBuf>::into) {
            let path = identity(&std::path::absolute(&source).map_err(Error::file(&source))?);
            let by_path: Vec<_> = known.iter().filter(|(own, _)| Path::new(own).starts_with(&path)).collect();
            let by_name = || known.iter().filter(|(_, own)| Path::new(&own.name) == source).collect();
            let named = if by_path.is_empty() { by_name() } else { by_path };
            if named.is_empty() {
                let mut names: Vec<&String> = known.values().map(|own| &own.name).collect();
                names.sort();
                return Err(Error::Project(format!(
                    "{} is not in the project, which has {}",
                    source.display(),
                    some_of(&names)
                )));
            }
            ids.extend(named.into_iter().map(|(_, own)| own.id));
        }
        self.remove_sources(&documents, &ids)
    }

    /// Removes files in the transaction that `documents` has begun, and commits it.
    pub(crate) fn remove_sources(&self, documents: &Documents, ids: &[i64]) -> Result<u64> {
        let mut removed = 0;
        for &id in ids {
            removed += documents.count(id)?;
            documents.remove_source(id)?;
        }
        let (batches, language) = (documents.batches()?, self.language()?);
        batches.par_iter().try_for_each(|&batch| documents.shard(batch, &language).map(drop))?;
        documents.note_addition(&[])?;
        documents.commit()?;
        documents.sweep(&batches, &language);
        Ok(removed)
    }

    /// A folder in the current one for the project of some documents, named after the first source: the one
    /// that has them already, or else a new one.
    pub fn folder_for(sources: &[PathBuf]) -> Result<PathBuf> {
        let first = sources.first().and_then(|source| source.canonicalize().ok()).unwrap_or_default();
        let name = if first.is_dir() { first.file_name() } else { first.file_stem() };
        let name = name.map_or("terms".into(), |name| name.to_string_lossy());
        let identities: Vec<String> = sources.iter().map(|source| identity(source)).collect();
        let holds_them = |folder: &Path| {
            let known = Documents::open(folder)?.sources()?;
            let named = |path: &String| identities.iter().any(|source| Path::new(path).starts_with(source));
            Ok::<_, Error>(known.is_empty() || known.keys().any(named))
        };
        let mut folder = PathBuf::from(format!("{name}.termhood"));
        for number in 2_u64.. {
            if !folder.exists() || Self::exists(&folder) && holds_them(&folder)? {
                break;
            }
            folder = format!("{name}-{number}.termhood").into();
        }
        Ok(folder)
    }
}
