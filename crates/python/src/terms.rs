//! A list of terms, which gathers what a format needs only when it is asked for.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use termhood::export::{Format, TermBase};
use termhood::{Listing, Ranking, Result};

use crate::open::Open;
use crate::results::{columns, format_of};

self_cell::self_cell!(
    /// Keeps the ranking, since examples and vectors are gathered only when a format needs them.
    pub struct Listed {
        owner: Ranking,
        #[covariant]
        dependent: Listing,
    }
);

#[pyclass(frozen, module = "termhood._native")]
pub struct Terms {
    corpus: Open,
    listed: Listed,
}

impl Terms {
    pub fn new(
        py: Python,
        corpus: &Open,
        list: impl FnOnce(&termhood::Corpus) -> Result<Listed> + Send,
    ) -> PyResult<Self> {
        Ok(Self { listed: corpus.run(py, list)?, corpus: corpus.clone() })
    }

    fn term_base(&self, corpus: &termhood::Corpus, format: Format, examples: bool) -> Result<TermBase> {
        let listing = self.listed.borrow_dependent().clone();
        if examples { listing.with_quotes() } else { listing }.term_base(corpus, format)
    }
}

#[pymethods]
impl Terms {
    fn columns<'py>(&self, py: Python<'py>, examples: bool) -> PyResult<Bound<'py, PyDict>> {
        columns(py, &self.corpus.run(py, |corpus| self.term_base(corpus, Format::Tsv, examples))?)
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>, examples: bool) -> PyResult<()> {
        self.corpus.run(py, |corpus| {
            let format = format_of(&path, format, corpus.project())?;
            Ok(self.term_base(corpus, format, examples)?.save(format, &path)?)
        })
    }
}
