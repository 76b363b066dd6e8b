//! A corpus that is ready for passes.

use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use termhood_lang::Language;

use super::pass::{Pass, Slot};
use super::remote::Remote;
use super::shard::Size;
use crate::error::{Error, Result};
use crate::observer::Observer;

/// Documents that have been read, split into tokens and tagged.
pub struct Corpus {
    #[doc(hidden)]
    pub language: Arc<Language>,
    #[doc(hidden)]
    pub shards: Vec<Slot>,
    #[doc(hidden)]
    pub observer: Arc<dyn Observer>,
    pub(crate) size: Size,
    pub(crate) tagged: bool,
    /// The memory budget in bytes.
    pub(crate) memory: u64,
    pub(super) remote: Option<Remote>,
    /// Holds the shards that did not fit in memory, and is removed with the corpus.
    pub(super) _scratch: Option<tempfile::TempDir>,
}

/// A [`Corpus`], or anything that dereferences to one.
///
/// A reference is converted only in a call. This also lets a builder's method be passed as a function.
pub trait AsCorpus {
    /// The corpus itself.
    fn as_corpus(&self) -> &Corpus;
}

impl AsCorpus for Corpus {
    fn as_corpus(&self) -> &Corpus {
        self
    }
}

impl<T: Deref<Target: AsCorpus>> AsCorpus for T {
    fn as_corpus(&self) -> &Corpus {
        (**self).as_corpus()
    }
}

impl Corpus {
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

    /// Tells the user something.
    #[doc(hidden)]
    pub fn notice(&self, message: impl AsRef<str>) {
        self.observer.notice(message.as_ref());
    }

    /// Fails if the user has asked to stop.
    #[doc(hidden)]
    pub fn check_cancelled(&self) -> Result<()> {
        if self.observer.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn require_tags(&self) -> Result<()> {
        let advice = "this needs parts of speech, but the corpus was read without tagging";
        if self.tagged { Ok(()) } else { Err(Error::Setting(advice.into())) }
    }

    /// The sum of a pass over all shards, on threads or on the cluster.
    #[doc(hidden)]
    pub fn run<P: Pass>(&self, pass: &P) -> Result<P::Sum> {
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
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            self.observer.progress(P::STAGE, done, self.shards.len() as u64);
            Ok::<(), Error>(())
        })?;
        Ok(sum.into_inner().unwrap_or_else(PoisonError::into_inner).unwrap_or_default())
    }
}
