//! A project's folder, its settings and its documents.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use termhood_engine::corpus::{Corpus, CorpusBuilder};
use termhood_engine::observer::Silent;
use termhood_engine::ranking::Extractor;
use termhood_engine::{Error, Observer, Result};
use termhood_lang::Language;

use crate::documents::{self, Documents};
use crate::journal::Journal;
use crate::paths;
use crate::settings::{self, Settings};

/// A project's folder. Any number of threads and processes may have it open.
#[derive(Clone)]
pub struct Project {
    pub(crate) folder: PathBuf,
    pub(crate) builder: CorpusBuilder,
}

/// Where a project stands.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Status {
    /// The code of its language, once it has documents.
    pub language: Option<String>,
    /// How many documents it has.
    pub documents: u64,
    /// How many words and punctuation marks they have.
    pub tokens: u64,
    /// How many entries there are to judge, decided or not.
    pub candidates: usize,
    /// How many are accepted.
    pub accepted: usize,
    /// How many are rejected.
    pub rejected: usize,
    /// How many are put off.
    pub skipped: usize,
    /// About how many terms the undecided candidates hold.
    pub remaining: usize,
    /// The categories, in the order in which they were made.
    pub categories: Vec<String>,
    /// The likely terms that the last addition of documents brought, best first.
    pub new_terms: Vec<String>,
    /// The accepted terms that do not occur in the documents.
    pub absent: Vec<String>,
}

impl Project {
    /// Whether this is a project's folder.
    pub fn exists(folder: impl AsRef<Path>) -> bool {
        folder.as_ref().join(settings::FILE).is_file()
    }

    fn at(folder: PathBuf) -> Self {
        Self { folder, builder: Corpus::builder() }
    }

    /// Opens a project that exists.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self> {
        let project = Self::at(folder.into());
        if !Self::exists(&project.folder) {
            return Err(Error::Project(format!(
                "{} is not a project: it has no {}; make one with `termhood add PROJECT SOURCE`",
                project.folder.display(),
                settings::FILE
            )));
        }
        project.settings().map(|_| project)
    }

    /// Opens a project, or makes one without documents in a folder that is new or empty.
    pub fn open_or_create(folder: impl Into<PathBuf>) -> Result<Self> {
        let folder = folder.into();
        if !Self::exists(&folder) {
            // The databases are there after a start that was cut short, or if only the settings were lost.
            let mut entries = folder.read_dir().into_iter().flatten().flatten();
            let occupied = entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
            if folder.is_file() || occupied && !folder.join(documents::FILE).exists() {
                return Err(Error::Project(format!(
                    "{} is neither a project nor an empty folder; name a new folder for the project, and then the documents",
                    folder.display()
                )));
            }
            if !folder.exists() && paths::is_named_as_document(&folder) {
                return Err(Error::Project(format!(
                    "{} is named like a document, but stands where the project belongs; name a folder for the project, and then the documents",
                    folder.display()
                )));
            }
            std::fs::create_dir_all(&folder).map_err(Error::file(&folder))?;
            Documents::create(&folder)?;
            Journal::create(&folder)?;
            Settings::create(&folder)?;
        }
        Self::open(folder)
    }

    /// Fails if [`Project::add`] could not take these sources. Ask first, so that a mistyped path leaves no
    /// empty project behind.
    pub fn check_sources(sources: &[PathBuf]) -> Result<()> {
        paths::check(sources)
    }

    /// Who hears of notices and progress.
    pub fn observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { builder: self.builder.observer(observer), ..self }
    }

    /// The memory budget in bytes, as in [`CorpusBuilder::memory`].
    pub fn memory(self, bytes: u64) -> Self {
        Self { builder: self.builder.memory(bytes), ..self }
    }

    /// Its folder, as it was given.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What it is called on the page and in a glossary.
    pub(crate) fn name(&self) -> String {
        let folder = std::path::absolute(&self.folder).unwrap_or_default();
        folder.file_name().unwrap_or_default().to_string_lossy().trim_end_matches(".termhood").into()
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        Settings::load(&self.folder)
    }

    pub(crate) fn language(&self) -> Result<Language> {
        Ok(Language::new(self.settings()?.language.as_deref().unwrap_or("en"))?)
    }

    /// Fails if a language is asked for that is not the project's.
    #[doc(hidden)]
    pub fn check_language(&self, asked: Option<&str>) -> Result<()> {
        self.settings()?.check_language(&self.folder, asked)
    }

    /// Whether it has been given this language to find equivalents in.
    #[doc(hidden)]
    pub fn has_target(&self, code: &str) -> bool {
        let has_it =
            || Some(self.settings().ok()?.to.contains(&Language::new(code).ok()?.code().to_string()));
        has_it().unwrap_or(false)
    }

    pub(crate) fn silent(&self) -> Self {
        self.clone().observer(Arc::new(Silent))
    }

    /// An extractor with the project's settings.
    pub fn extractor(&self) -> Result<Extractor> {
        self.settings()?.extractor(&self.folder)
    }

    /// Its documents, from the cache.
    pub(crate) fn read(&self, builder: &CorpusBuilder, language: Option<&str>) -> Result<Corpus> {
        let documents = Documents::open(&self.folder)?;
        documents.begin_reading()?;
        let batches = documents.batches()?;
        if batches.is_empty() {
            let folder = self.folder.display();
            return Err(Error::Project(format!(
                "{folder} has no documents yet; add some with `termhood add {folder} SOURCE`"
            )));
        }
        self.check_language(language)?;
        documents.corpus(&batches, Arc::new(self.language()?), builder)
    }
}
