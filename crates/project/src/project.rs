//! A project's folder, and what can be done with it as a whole.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use termhood_engine::corpus::{Corpus, CorpusBuilder};
use termhood_engine::observer::Silent;
use termhood_engine::ranking::Extractor;
use termhood_engine::{Error, Observer, Result};
use termhood_lang::Language;
use termhood_read::Options;
use termhood_termbase::list::{ListKind, read_list};
use termhood_termbase::{Format, Table, TermBase};

use crate::documents::{self, Documents};
use crate::exchange::{self, Decided, Label, Selection};
use crate::journal::Journal;
use crate::ledger::Ledger;
use crate::review::Review;
use crate::settings::{self, Settings};
use crate::sources;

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
            if !folder.exists() && sources::is_named_as_document(&folder) {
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
        sources::check(sources)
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

    /// Records decisions, all of them or none. A term that is not in the documents is kept too.
    pub fn decide(&self, labels: &[Label]) -> Result<Decided> {
        Review::open(self)?.import(labels, "program")
    }

    /// Records the decisions in a list or workbook. Rows without a decision change nothing.
    pub fn decide_from(&self, file: impl AsRef<Path>) -> Result<Decided> {
        let file = file.as_ref();
        let labels = self.read_labels(file)?;
        Review::open(self)?.import(&labels, &file.file_name().unwrap_or_default().to_string_lossy())
    }

    /// The decided rows of a list or workbook.
    #[doc(hidden)]
    pub fn read_labels(&self, file: &Path) -> Result<Vec<Label>> {
        let rows = read_list(file, ListKind::Labels, &Options::default().language(self.language()?.code()))?;
        exchange::labels(rows, file, &*self.builder.observer)
    }

    /// The decisions that stand, oldest first, as they were written. The documents are not read.
    pub fn labels(&self) -> Result<Vec<Label>> {
        let mut ledger = Ledger::new(Arc::new(self.language()?), None);
        ledger.follow(&Journal::open(&self.folder)?);
        let label = |id: u32| {
            let note = ledger.note(id);
            let (category, definition) = (note.category.clone(), note.definition.clone());
            let (term, variants) = (ledger.text(id).to_string(), ledger.variants(id));
            Some(Label {
                term,
                decision: note.decision?,
                category,
                definition,
                variants,
                preferred: note.preferred.clone(),
            })
        };
        Ok(ledger.decided().into_iter().filter_map(label).collect())
    }

    /// Every change that was ever made, oldest first, those that were undone included.
    pub fn history(&self) -> Result<Table> {
        Ok(Journal::open(&self.folder)?.table())
    }

    /// Some of its terms, with all that `format` holds.
    pub fn export(&self, selection: Selection, format: Format) -> Result<TermBase> {
        let review = Review::open(self)?;
        if matches!(selection, Selection::Undecided(_)) {
            review.refit();
        }
        review.export(selection, format)
    }

    /// Where it stands.
    pub fn status(&self) -> Result<Status> {
        if Documents::open(&self.folder)?.batches()?.is_empty() {
            return Journal::open(&self.folder).map(|_| Status::default());
        }
        let review = Review::open(self)?;
        review.refit();
        Ok(review.status())
    }
}
