//! Reads sources into a corpus, in parallel and within a memory budget.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use termhood_lang::Language;
use termhood_read::{Document, Options, Part};

use super::annotate::{Batch, Batcher};
use super::{Annotation, Corpus, KnownForms, SHARD, Size, Slot};
use crate::cluster::{Cluster, Remote};
use crate::observer::Silent;
use crate::{Error, Observer, Result};

const SAMPLED_FILES: usize = 15;
const SAMPLED_DOCUMENTS: usize = 12;
const MOST_NOTICES: usize = 200;

/// How documents are read. None of `memory`, `shard_bytes` and `cluster` changes any result.
#[derive(Clone)]
pub struct CorpusBuilder {
    language: Option<String>,
    pub(crate) annotation: Annotation,
    pub(crate) memory: u64,
    pub(crate) observer: Arc<dyn Observer>,
    cluster: Option<(Arc<dyn Cluster>, PathBuf)>,
}

impl Default for CorpusBuilder {
    fn default() -> Self {
        let annotation = Annotation { options: Options::default(), tagged: true, shard_bytes: 4 << 20 };
        Self { language: None, annotation, memory: 4 << 30, observer: Arc::new(Silent), cluster: None }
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

    /// Reads files and folders, or one [project](crate::project) folder. `-` is standard input.
    pub fn read(&self, sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Corpus> {
        let sources: Vec<PathBuf> = sources.into_iter().map(Into::into).collect();
        if let Some(project) = crate::project::Project::among(&sources)? {
            return project.read(self, self.language.as_deref());
        }
        let files = crate::project::document_files(&sources, &*self.observer)?;
        let parts = termhood_read::parts(&files, self.part_bytes(&files))?;
        if self.language.is_none() && self.cluster.is_none() && !files.iter().all(|file| file.is_file()) {
            return self.read_once(&parts);
        }
        self.cluster.as_ref().map_or(Ok(()), |_| Remote::check(&parts))?;
        let language = Arc::new(self.choose_language(|| self.sample(&files))?);
        if let Some((cluster, scratch)) = &self.cluster {
            let remote = Remote::new(cluster.clone(), scratch)?;
            let gathered = remote.annotate(&language, &self.annotation, parts)?;
            return Ok(Corpus { remote: Some(remote), ..self.finish(language, gathered)? });
        }
        let gatherer = Gatherer::new(self, &language);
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
        let gatherer = Gatherer::new(self, &language);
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
        let (sender, receiver) = std::sync::mpsc::sync_channel(4);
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
    pub(crate) fn sample(&self, files: &[PathBuf]) -> Vec<String> {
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

    pub(crate) fn choose_language<T: AsRef<str>>(&self, sample: impl FnOnce() -> Vec<T>) -> Result<Language> {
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

    pub(crate) fn finish(&self, language: Arc<Language>, mut gathered: Gathered) -> Result<Corpus> {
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
        Ok(Corpus {
            language,
            shards,
            size,
            tagged,
            memory,
            observer,
            remote: None,
            project: None,
            _scratch: scratch,
        })
    }
}

#[derive(Default)]
pub(crate) struct Gathered {
    pub shards: Vec<Slot>,
    pub size: Size,
    pub notices: Vec<String>,
    held_bytes: u64,
    scratch: Option<tempfile::TempDir>,
    failure: Option<Error>,
}

impl Gathered {
    pub fn add(&mut self, slot: Slot, size: Size) {
        self.shards.push(slot);
        self.size.documents += size.documents;
        self.size.tokens += size.tokens;
    }
}

/// Turns batches into shards on whichever threads are free.
struct Gatherer<'a> {
    builder: &'a CorpusBuilder,
    language: &'a Language,
    waiting: AtomicUsize,
    gathered: Mutex<Gathered>,
    /// One for each thread that is between shards.
    known: Mutex<Vec<KnownForms>>,
}

impl<'a> Gatherer<'a> {
    fn new(builder: &'a CorpusBuilder, language: &'a Language) -> Self {
        Self {
            builder,
            language,
            waiting: AtomicUsize::new(0),
            gathered: Mutex::default(),
            known: Mutex::default(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Gathered> {
        self.gathered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With few `readers`, batches are handed on, so that one long stream still keeps every thread busy.
    fn take<'s>(&'s self, scope: &rayon::Scope<'s>, batch: Batch, readers: usize) -> Result<()> {
        if self.builder.observer.cancelled() {
            return Err(Error::Cancelled);
        }
        if self.waiting.load(Relaxed).saturating_add(readers / 4) >= rayon::current_num_threads() {
            return self.annotate(batch);
        }
        self.waiting.fetch_add(1, Relaxed);
        scope.spawn(|_| {
            if let Err(error) = self.annotate(batch) {
                self.lock().failure = Some(error);
            }
            self.waiting.fetch_sub(1, Relaxed);
        });
        Ok(())
    }

    fn annotate(&self, batch: Batch) -> Result<()> {
        let spare = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let mut known = spare().pop().unwrap_or_default();
        let (shard, notices) = self.builder.annotation.annotate(self.language, batch, Some(&mut known))?;
        spare().push(known);
        let size = shard.size();
        let mut gathered = self.lock();
        gathered.notices.extend(notices);
        // The rest of the budget is for the counts.
        if gathered.held_bytes + shard.bytes() <= self.builder.memory / 6 {
            gathered.held_bytes += shard.bytes();
            gathered.add(Slot::Held(Box::new(shard)), size);
            return Ok(());
        }
        let scratch = match gathered.scratch.take() {
            Some(scratch) => scratch,
            None => tempfile::TempDir::with_prefix("termhood-")
                .map_err(Error::file(Path::new(&std::env::temp_dir())))?,
        };
        let path = scratch.path().join(gathered.shards.len().to_string());
        gathered.scratch = Some(scratch);
        gathered.add(Slot::Stored(path.clone()), size);
        drop(gathered);
        SHARD.cache(&shard, &path)
    }

    fn finish(self) -> Result<Gathered> {
        let mut gathered = self.gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
        gathered.failure.take().map_or(Ok(gathered), Err)
    }
}
