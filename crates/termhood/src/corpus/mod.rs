//! Documents as annotated shards, and the passes that scan them.

mod annotate;
mod builder;
mod form;
mod key;
mod shard;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use termhood_lang::Language;

use crate::cluster::Remote;
use crate::{Error, Observer, Result};
pub(crate) use annotate::Annotation;
pub use builder::CorpusBuilder;
pub(crate) use builder::Gathered;
pub(crate) use form::{Form, Is, KnownForms};
pub(crate) use key::{Hash, Key};
pub(crate) use shard::{Piece, SHARD, Shard, ShardDocument, Size};

/// A scan of every shard whose results add up, in any order and grouping, to the same sum.
///
/// Threads and cluster workers run the same passes; a new one is registered in `cluster::dispatch`.
pub(crate) trait Pass: Serialize + DeserializeOwned + Sync {
    /// What a progress bar calls it. No two passes have the same.
    const STAGE: &'static str;
    type Sum: Default + Send + Serialize + DeserializeOwned;

    fn scan(&self, shard: &Shard) -> Self::Sum;
    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum);
}

pub(crate) enum Slot {
    Held(Box<Shard>),
    Stored(PathBuf),
}

impl Slot {
    pub fn with<T>(&self, work: impl FnOnce(&Shard) -> T) -> Result<T> {
        match self {
            Slot::Held(shard) => Ok(work(shard)),
            Slot::Stored(path) => Ok(work(&SHARD.load(path)?)),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Slot::Stored(path) = self { Some(path) } else { None }
    }
}

/// Documents that have been read, split into tokens and tagged.
pub struct Corpus {
    pub(crate) language: Arc<Language>,
    pub(crate) shards: Vec<Slot>,
    pub(crate) size: Size,
    pub(crate) tagged: bool,
    /// The memory budget in bytes.
    pub(crate) memory: u64,
    pub(crate) observer: Arc<dyn Observer>,
    pub(crate) remote: Option<Remote>,
    pub(crate) project: Option<crate::project::Project>,
    /// Holds the shards that did not fit in memory, and is removed with the corpus.
    pub(crate) _scratch: Option<tempfile::TempDir>,
}

impl Corpus {
    /// Starts to describe how documents are read.
    pub fn builder() -> CorpusBuilder {
        CorpusBuilder::default()
    }

    /// Reads files and folders with the default settings.
    pub fn read(sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Corpus> {
        Self::builder().read(sources)
    }

    /// The code of its language.
    pub fn language(&self) -> &str {
        self.language.code()
    }

    /// How many documents it has.
    pub fn documents(&self) -> u64 {
        self.size.documents
    }

    /// How many words and punctuation marks it has.
    pub fn tokens(&self) -> u64 {
        self.size.tokens
    }

    pub(crate) fn notice(&self, message: impl AsRef<str>) {
        self.observer.notice(message.as_ref());
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        if self.observer.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn require_tags(&self) -> Result<()> {
        let advice = "this needs parts of speech, but the corpus was read without tagging";
        if self.tagged { Ok(()) } else { Err(Error::Setting(advice.into())) }
    }

    pub(crate) fn run<P: Pass>(&self, pass: &P) -> Result<P::Sum> {
        if let Some(remote) = &self.remote {
            return remote.run(pass, &self.shards);
        }
        let (sum, done) = (Mutex::new(None), AtomicU64::new(0));
        self.shards.par_iter().with_max_len(1).try_for_each(|slot| {
            self.check_cancelled()?;
            let part = slot.with(|shard| pass.scan(shard))?;
            match &mut *sum.lock().unwrap_or_else(PoisonError::into_inner) {
                Some(sum) => pass.merge(sum, part),
                empty => *empty = Some(part),
            }
            self.observer.progress(
                P::STAGE,
                done.fetch_add(1, Ordering::Relaxed) + 1,
                self.shards.len() as u64,
            );
            Ok::<(), Error>(())
        })?;
        Ok(sum.into_inner().unwrap_or_else(PoisonError::into_inner).unwrap_or_default())
    }
}
