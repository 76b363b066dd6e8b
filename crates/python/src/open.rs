//! A corpus that Python holds open, shared by the results that were made from it.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use termhood::{Corpus, Error, Result};

use crate::call;

/// Closing one handle closes them all.
#[derive(Clone)]
pub struct Open {
    corpus: Arc<Mutex<Option<Arc<Corpus>>>>,
    threads: usize,
}

impl Open {
    pub fn new(corpus: Corpus, threads: usize) -> Self {
        Self { corpus: Arc::new(Mutex::new(Some(Arc::new(corpus)))), threads }
    }

    /// The corpus, which stays usable while it is held even if it is closed meanwhile.
    pub fn share(&self) -> Result<Arc<Corpus>> {
        let corpus = self.corpus.lock().unwrap_or_else(PoisonError::into_inner).clone();
        corpus.ok_or_else(|| {
            Error::Setting("the corpus is closed; use it and save its results before that".into())
        })
    }

    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Corpus) -> Result<T> + Send) -> PyResult<T> {
        call::run(py, self.threads, || work(&*self.share()?))
    }

    pub fn close(&self, py: Python) {
        let corpus = self.corpus.lock().unwrap_or_else(PoisonError::into_inner).take();
        py.detach(|| drop(corpus));
    }
}
