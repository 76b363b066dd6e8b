//! The corpus that users get: one of documents, or one of a project.
//!
//! The engine knows nothing of projects, so this is where a project's folder stands in for documents.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use termhood_engine::concordance::Occurrence;
use termhood_engine::corpus::{self as engine, Cluster};
use termhood_engine::{Observer, Result};
use termhood_lm::{Estimate, Trainer, Unit};
use termhood_read::Document;

use crate::project::Project;
use crate::sources::document_files;

/// Documents that have been read, split into tokens and tagged.
pub struct Corpus {
    annotated: engine::Corpus,
    project: Option<Project>,
}

impl Deref for Corpus {
    type Target = engine::Corpus;

    fn deref(&self) -> &engine::Corpus {
        &self.annotated
    }
}

impl Corpus {
    fn of_documents(annotated: engine::Corpus) -> Self {
        Self { annotated, project: None }
    }

    /// Starts to describe how documents are read.
    pub fn builder() -> CorpusBuilder {
        CorpusBuilder::default()
    }

    /// Reads files and folders with the default settings.
    pub fn read(sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Corpus> {
        Self::builder().read(sources)
    }

    /// The project that it was read from, if any.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref()
    }

    /// The code of its language.
    pub fn language(&self) -> &str {
        self.annotated.language()
    }

    /// How many documents it has.
    pub fn documents(&self) -> u64 {
        self.annotated.documents()
    }

    /// How many words and punctuation marks it has.
    pub fn tokens(&self) -> u64 {
        self.annotated.tokens()
    }

    /// The first `limit` occurrences of a phrase, in any case, number or spelling, by document and place,
    /// each with up to `width` characters on either side.
    pub fn concordance(&self, phrase: &str, width: usize, limit: usize) -> Result<Vec<Occurrence>> {
        self.annotated.concordance(phrase, width, limit)
    }

    /// Estimates an n-gram model of the corpus, over its lemmas or its lower-case written forms.
    pub fn language_model(&self, trainer: Trainer, unit: Unit) -> Result<Estimate> {
        self.annotated.language_model(trainer, unit)
    }
}

impl Project {
    /// Its documents, from the cache. Whatever is missing or damaged there is made again.
    pub fn corpus(&self) -> Result<Corpus> {
        Ok(Corpus { annotated: self.read(&self.builder, None)?, project: Some(self.clone()) })
    }
}

/// How documents are read. None of `memory`, `shard_bytes` and `cluster` changes any result.
#[derive(Clone, Default)]
pub struct CorpusBuilder(engine::CorpusBuilder);

impl CorpusBuilder {
    /// The documents' language, such as `en` or `fr`. It is detected if not given.
    pub fn language(self, code: &str) -> Self {
        Self(self.0.language(code))
    }

    /// The table column or JSON field that holds the text.
    pub fn column(self, name: &str) -> Self {
        Self(self.0.column(name))
    }

    /// Whether a file that cannot be read is an error rather than a notice.
    pub fn strict(self, strict: bool) -> Self {
        Self(self.0.strict(strict))
    }

    /// Whether to find parts of speech. Background text, and k-NN on a given list, need none.
    pub fn tagged(self, tagged: bool) -> Self {
        Self(self.0.tagged(tagged))
    }

    /// The memory budget in bytes, 4 GiB by default. Text beyond it goes to the temporary folder.
    pub fn memory(self, bytes: u64) -> Self {
        Self(self.0.memory(bytes))
    }

    /// About how much text one unit of parallel work holds.
    pub fn shard_bytes(self, bytes: usize) -> Self {
        Self(self.0.shard_bytes(bytes))
    }

    /// Who hears of notices and progress, both now and in all work on the corpus.
    pub fn observer(self, observer: Arc<dyn Observer>) -> Self {
        Self(self.0.observer(observer))
    }

    /// Runs the shard steps on a cluster. Its workers must see the sources and `scratch` at the same paths.
    pub fn cluster(self, cluster: Arc<dyn Cluster>, scratch: impl Into<PathBuf>) -> Self {
        Self(self.0.cluster(cluster, scratch))
    }

    /// Reads files and folders, or one [project](Project)'s folder. `-` is standard input.
    pub fn read(&self, sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Corpus> {
        let sources: Vec<PathBuf> = sources.into_iter().map(Into::into).collect();
        let Some(project) = Project::among(&sources)? else {
            return self.0.read_files(&self.files(&sources)?).map(Corpus::of_documents);
        };
        let annotated = project.read(&self.0, self.0.asked_language())?;
        Ok(Corpus { annotated, project: Some(Project { builder: self.0.clone(), ..project }) })
    }

    /// Takes documents from memory, one at a time.
    pub fn documents(&self, documents: impl IntoIterator<Item = Document>) -> Result<Corpus> {
        self.0.documents(documents).map(Corpus::of_documents)
    }

    /// Takes texts from memory, as documents named by their number from 1.
    pub fn texts(&self, texts: impl IntoIterator<Item = impl Into<String>>) -> Result<Corpus> {
        self.0.texts(texts).map(Corpus::of_documents)
    }

    /// Hands each document's text to `take`, in order and untouched.
    pub fn for_each_text(&self, sources: &[PathBuf], take: impl FnMut(&str)) -> Result<()> {
        self.0.for_each_text(&self.files(sources)?, take)
    }

    /// Estimates an n-gram model of text that has a sentence on each line and spaces between its tokens.
    pub fn tokenised_model(&self, sources: &[PathBuf], trainer: Trainer) -> Result<Estimate> {
        self.0.tokenised_model(&self.files(sources)?, trainer)
    }

    /// The settings, for jobs that read the files in their own way.
    #[doc(hidden)]
    pub fn engine(&self) -> &engine::CorpusBuilder {
        &self.0
    }

    /// The documents' files among `sources`, without termhood's own.
    #[doc(hidden)]
    pub fn files(&self, sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
        document_files(sources, &*self.0.observer)
    }
}
