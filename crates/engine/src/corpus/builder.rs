//! Reads sources into a corpus, in parallel and within a memory budget.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use termhood_lang::Language;
use termhood_read::{Document, Part};

use super::annotate::{Annotation, Batch, Batcher};
use super::annotated::Corpus;
use super::gatherer::{Gathered, Gatherer};
use super::remote::{Cluster, Remote};
use crate::error::{Error, Result};
use crate::observer::{Observer, Silent};

const DEFAULT_MEMORY: u64 = 4 << 30;
/// The language is detected from the first documents of a few files.
const SAMPLED_FILES: usize = 15;
const SAMPLED_DOCUMENTS: usize = 12;
/// More would bury the result.
const MOST_NOTICES: usize = 200;
/// How far the reader of a pipe may run ahead of the taggers.
const BATCHES_AHEAD: usize = 4;

/// How documents are read. None of `memory`, `shard_bytes` and `cluster` changes any result.
#[derive(Clone)]
pub struct CorpusBuilder {
    language: Option<String>,
    /// What a shard is made from.
    pub annotation: Annotation,
    /// The memory budget in bytes.
    pub memory: u64,
    /// Who hears of notices and progress.
    pub observer: Arc<dyn Observer>,
    cluster: Option<(Arc<dyn Cluster>, PathBuf)>,
}

impl Default for CorpusBuilder {
    fn default() -> Self {
        Self {
            language: None,
            annotation: Annotation::default(),
            memory: DEFAULT_MEMORY,
            observer: Arc::new(Silent),
            cluster: None,
        }
    }
}

impl Corpus {
    /// Starts to describe how documents are read.
    pub fn builder() -> CorpusBuilder {
        CorpusBuilder::default()
    }
}

impl CorpusBuilder {
    /// The documents' language, such as `en` or `fr`. It is detected if not given.
    pub fn language(mut self, code: &str) -> Self {
        self.annotation.options = self.annotation.options.language(code);
        self.language = Some(code.to_string());
        self
    }

    /// The table column or JSON field that holds the text.
    pub fn column(mut self, name: &str) -> Self {
        self.annotation.options = self.annotation.options.column(name);
        self
    }

    /// Whether a file that cannot be read is an error rather than a notice.
    pub fn strict(mut self, strict: bool) -> Self {
        self.annotation.options = self.annotation.options.strict(strict);
        self
    }

    /// Whether to find parts of speech. Background text, and k-NN on a given list, need none.
    pub fn tagged(mut self, tagged: bool) -> Self {
        self.annotation.tagged = tagged;
        self
    }

    /// The memory budget in bytes, 4 GiB by default. Text beyond it goes to the temporary folder.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = bytes;
        self
    }

    /// About how much text one unit of parallel work holds.
    pub fn shard_bytes(mut self, bytes: usize) -> Self {
        self.annotation.shard_bytes = bytes.max(1);
        self
    }

    /// Who hears of notices and progress, both now and in all work on the corpus.
    pub fn observer(mut self, observer: Arc<dyn Observer>) -> Self {
        self.observer = observer;
        self
    }

    /// Runs the shard steps on a cluster. Its workers must see the sources and `scratch` at the same paths.
    pub fn cluster(mut self, cluster: Arc<dyn Cluster>, scratch: impl Into<PathBuf>) -> Self {
        self.cluster = Some((cluster, scratch.into()));
        self
    }

    /// The language that was asked for, if any.
    pub fn asked_language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// Reads files, as [`termhood_read::files`] finds them. `-` is standard input.
    pub fn read_files(&self, files: &[PathBuf]) -> Result<Corpus> {
        let parts = termhood_read::parts(files, self.part_bytes(files))?;
        if self.language.is_none() && self.cluster.is_none() && !files.iter().all(|file| file.is_file()) {
            return self.read_once(&parts);
        }
        self.cluster.as_ref().map_or(Ok(()), |_| Remote::check(&parts))?;
        let language = Arc::new(self.choose_language(|| self.sample(files))?);
        if let Some((cluster, scratch)) = &self.cluster {
            let remote = Remote::new(cluster.clone(), scratch)?;
            let gathered = remote.annotate(&language, &self.annotation, parts)?;
            return Ok(Corpus { remote: Some(remote), ..self.finish(language, gathered)? });
        }
        let gatherer = Gatherer::new(&self.annotation, &language, &*self.observer, self.memory);
        let (total, done) = (parts.iter().map(Part::bytes).sum(), AtomicU64::new(0));
        let outcomes: Vec<Result<()>> = rayon::scope(|scope| {
            let read = |part: &Part| {
                let skipped = self.annotation.read(part, |batch| gatherer.take(scope, batch, parts.len()))?;
                gatherer.lock().notices.extend(skipped);
                self.observer.progress(
                    "Reading",
                    done.fetch_add(part.bytes(), Relaxed) + part.bytes(),
                    total,
                );
                Ok(())
            };
            parts.par_iter().with_max_len(1).map(read).collect()
        });
        // The first failure in file order is reported, whichever thread met one first.
        outcomes.into_iter().collect::<Result<()>>()?;
        self.finish(language.clone(), gatherer.finish()?)
    }

    /// A little under a shard, and such that every thread gets as many parts as the others.
    fn part_bytes(&self, files: &[PathBuf]) -> u64 {
        let most = (self.annotation.shard_bytes as u64 * 7 / 8).max(1);
        let total: u64 = files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).sum();
        let parts = total.div_ceil(most).max(1).next_multiple_of(rayon::current_num_threads() as u64);
        total.div_ceil(parts).max(most / 8)
    }

    /// Takes documents from memory, one at a time.
    pub fn documents(&self, documents: impl IntoIterator<Item = Document>) -> Result<Corpus> {
        let mut documents = documents.into_iter();
        let first: Vec<Document> = documents.by_ref().take(SAMPLED_FILES * SAMPLED_DOCUMENTS).collect();
        let language =
            Arc::new(self.choose_language(|| first.iter().map(|document| document.text.as_str()).collect())?);
        let gatherer = Gatherer::new(&self.annotation, &language, &*self.observer, self.memory);
        rayon::in_place_scope(|scope| {
            let mut batcher = Batcher::new(self.annotation.shard_bytes);
            for batch in first.into_iter().chain(documents).filter_map(|document| batcher.push(document)) {
                gatherer.take(scope, batch, 0)?;
            }
            batcher.finish().map_or(Ok(()), |batch| gatherer.take(scope, batch, usize::MAX))
        })?;
        self.finish(language.clone(), gatherer.finish()?)
    }

    /// Takes texts from memory, as documents named by their number from 1.
    pub fn texts(&self, texts: impl IntoIterator<Item = impl Into<String>>) -> Result<Corpus> {
        self.documents(
            texts.into_iter().zip(1_u64..).map(|(text, number)| Document::new(number.to_string(), text)),
        )
    }

    /// A pipe cannot be sampled and then read again, so its language is detected from its first documents.
    fn read_once(&self, parts: &[Part]) -> Result<Corpus> {
        let (sender, receiver) = std::sync::mpsc::sync_channel(BATCHES_AHEAD);
        std::thread::scope(|scope| {
            let reader = scope.spawn(move || {
                for part in parts {
                    let send = |batch: Batch| sender.send(batch).map_err(|_| Error::Cancelled);
                    self.annotation.read(part, send)?.iter().for_each(|notice| self.observer.notice(notice));
                }
                Ok(())
            });
            let corpus = self.documents(receiver.into_iter().flatten().map(|(document, _)| document));
            match reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(()) | Err(Error::Cancelled) => corpus,
                Err(error) => Err(error),
            }
        })
    }

    /// The first documents of some files spread over the sources. Faults are reported when all are read.
    pub fn sample(&self, files: &[PathBuf]) -> Vec<String> {
        let sample = |file: &PathBuf| {
            let mut texts = Vec::new();
            let parts = termhood_read::parts(std::slice::from_ref(file), u64::MAX).unwrap_or_default();
            for part in parts {
                _ = part.read(&self.annotation.options, &mut |document| {
                    texts.push(document.text);
                    if texts.len() < SAMPLED_DOCUMENTS {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                });
            }
            texts
        };
        files.par_iter().step_by(files.len().div_ceil(SAMPLED_FILES).max(1)).flat_map_iter(sample).collect()
    }

    /// The language that was asked for, or else that of the sample, with a notice of any guess.
    pub fn choose_language<T: AsRef<str>>(&self, sample: impl FnOnce() -> Vec<T>) -> Result<Language> {
        let language = match &self.language {
            Some(code) => Language::new(code)?,
            None => match termhood_lang::detect(sample().iter().map(AsRef::as_ref)) {
                Some(language) => {
                    self.observer.notice(&format!(
                        "detected {} ({})",
                        language.rules().name,
                        language.code()
                    ));
                    language
                }
                None => {
                    self.observer.notice(
                        "too little running text to detect the language; taking English (see --lang)",
                    );
                    Language::new("en")?
                }
            },
        };
        if !language.has_pack() {
            self.observer.notice(&format!(
                "there is no language pack for {} (only for {}), so quality will be lower: candidates are bounded only by \
                 punctuation and your --stop-words, or follow the tags of CoNLL-U input",
                language.rules().name, Language::codes().collect::<Vec<_>>().join(", ")
            ));
        }
        Ok(language)
    }

    /// Gives the notices, and makes a corpus of the shards unless they hold no text.
    pub fn finish(&self, language: Arc<Language>, mut gathered: Gathered) -> Result<Corpus> {
        gathered.notices.sort();
        gathered.notices.dedup();
        gathered.notices.iter().take(MOST_NOTICES).for_each(|notice| self.observer.notice(notice));
        if gathered.notices.len() > MOST_NOTICES {
            self.observer
                .notice(&format!("{} more were skipped or left out", gathered.notices.len() - MOST_NOTICES));
        }
        if gathered.size.tokens == 0 {
            return Err(Error::EmptyCorpus);
        }
        let Gathered { shards, size, scratch, .. } = gathered;
        let (tagged, memory, observer) = (self.annotation.tagged, self.memory, self.observer.clone());
        Ok(Corpus { language, shards, size, tagged, memory, observer, remote: None, _scratch: scratch })
    }
}
