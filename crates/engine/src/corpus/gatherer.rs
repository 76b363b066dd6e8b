//! Turns batches of documents into shards on whichever threads are free, and spills those past the budget.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use termhood_lang::Language;

use super::annotate::{Annotation, Batch};
use super::form::KnownForms;
use super::pass::Slot;
use super::shard::{SHARD, Size};
use crate::error::{Error, Result};
use crate::observer::Observer;

/// With this many parts to read for each thread, all are busy without handing batches on.
const PARTS_PER_BUSY_THREAD: usize = 4;

/// How much of a memory budget the shards may take. The rest is for the counts.
pub fn shard_budget(memory: u64) -> u64 {
    memory / 6
}

/// The shards of a corpus in the making.
#[derive(Default)]
pub struct Gathered {
    pub(super) shards: Vec<Slot>,
    /// Of all the shards.
    pub size: Size,
    /// What the user is to hear, in any order.
    pub notices: Vec<String>,
    pub(super) scratch: Option<tempfile::TempDir>,
    held_bytes: u64,
    failure: Option<Error>,
}

impl Gathered {
    /// Adds a shard of this size.
    pub fn add(&mut self, slot: Slot, size: Size) {
        self.shards.push(slot);
        self.size.documents += size.documents;
        self.size.tokens += size.tokens;
    }
}

pub(super) struct Gatherer<'a> {
    annotation: &'a Annotation,
    language: &'a Language,
    observer: &'a dyn Observer,
    memory: u64,
    /// How many batches have been handed on and are not shards yet.
    waiting: AtomicUsize,
    gathered: Mutex<Gathered>,
    /// One for each thread that is between shards.
    known: Mutex<Vec<KnownForms>>,
}

impl<'a> Gatherer<'a> {
    pub fn new(
        annotation: &'a Annotation,
        language: &'a Language,
        observer: &'a dyn Observer,
        memory: u64,
    ) -> Self {
        let (waiting, gathered, known) = Default::default();
        Self { annotation, language, observer, memory, waiting, gathered, known }
    }

    pub fn lock(&self) -> MutexGuard<'_, Gathered> {
        self.gathered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With few `readers`, batches are handed on, so that one long stream still keeps every thread busy.
    pub fn take<'s>(&'s self, scope: &rayon::Scope<'s>, batch: Batch, readers: usize) -> Result<()> {
        if self.observer.cancelled() {
            return Err(Error::Cancelled);
        }
        if self.waiting.load(Relaxed).saturating_add(readers / PARTS_PER_BUSY_THREAD)
            >= rayon::current_num_threads()
        {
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
        let (shard, notices) = self.annotation.annotate(self.language, batch, Some(&mut known))?;
        spare().push(known);
        let size = shard.size();
        let mut gathered = self.lock();
        gathered.notices.extend(notices);
        if gathered.held_bytes + shard.bytes() <= shard_budget(self.memory) {
            gathered.held_bytes += shard.bytes();
            gathered.add(Slot::Held(Box::new(shard)), size);
            return Ok(());
        }
        let scratch = match gathered.scratch.take() {
            Some(scratch) => scratch,
            None => {
                tempfile::TempDir::with_prefix("termhood-").map_err(Error::file(&std::env::temp_dir()))?
            }
        };
        let path = scratch.path().join(gathered.shards.len().to_string());
        gathered.scratch = Some(scratch);
        gathered.add(Slot::Stored(path.clone()), size);
        drop(gathered);
        SHARD.cache(&shard, &path)
    }

    pub fn finish(self) -> Result<Gathered> {
        let mut gathered = self.gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
        gathered.failure.take().map_or(Ok(gathered), Err)
    }
}
