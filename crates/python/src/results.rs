//! Results as columns for Python, and as files.

use std::path::{Path, PathBuf};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use termhood::export::{self, Cell, Entry, Format, Quote, TermBase};
use termhood::project::Project;
use termhood::{Listing, Ranking, Result};

use crate::call;
use crate::corpus::Corpus;

self_cell::self_cell!(
    /// Keeps the ranking, since examples and vectors are gathered only when a format needs them.
    pub struct Listed {
        owner: Ranking,
        #[covariant]
        dependent: Listing,
    }
);

/// The format in which to write a file, if it may be written.
pub fn format_of(path: &Path, name: Option<&str>, project: Option<&Project>) -> Result<Format> {
    termhood::check_replaceable(path, project)?;
    Ok(name.map_or_else(|| Format::from_path(path), str::parse)?)
}

fn value<'py>(py: Python<'py>, cell: Option<&Cell>) -> PyResult<Bound<'py, PyAny>> {
    match cell {
        None | Some(Cell::Empty) => Ok(py.None().into_bound(py)),
        Some(Cell::Text(text)) => text.into_bound_py_any(py),
        Some(Cell::Integer(integer)) => integer.into_bound_py_any(py),
        Some(Cell::Number(number)) => number.into_bound_py_any(py),
    }
}

fn list<'py>(
    py: Python<'py>,
    values: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, values.collect::<PyResult<Vec<_>>>()?)
}

pub fn columns<'py>(py: Python<'py>, base: &TermBase) -> PyResult<Bound<'py, PyDict>> {
    let (columns, mut extras) = (PyDict::new(py), 0);
    for name in base.columns() {
        let mut is_extra = false;
        let quoted = |quote: &Option<Quote>| quote.as_ref().map(|quote| &quote.text).into_bound_py_any(py);
        let cell = |entry: &Entry| match name {
            "term" => entry.term.as_str().into_bound_py_any(py),
            "score" => entry.score.into_bound_py_any(py),
            "frequency" => entry.frequency.into_bound_py_any(py),
            "documents" => entry.documents.into_bound_py_any(py),
            "variants" => PyTuple::new(py, &entry.variants).map(Bound::into_any),
            "category" => entry.category.as_deref().into_bound_py_any(py),
            "example" => quoted(&entry.example),
            "source" => entry.example.as_ref().map(|quote| &quote.source).into_bound_py_any(py),
            "definition" => quoted(&entry.definition),
            _ => {
                is_extra = true;
                value(py, entry.extra.get(extras))
            }
        };
        columns.set_item(name, list(py, base.entries().iter().map(cell))?)?;
        extras += usize::from(is_extra);
    }
    Ok(columns)
}

#[pyclass(frozen, module = "termhood._native")]
pub struct Terms {
    corpus: Py<Corpus>,
    listed: Listed,
}

impl Terms {
    pub fn new(
        corpus: Bound<Corpus>,
        list: impl FnOnce(&termhood::Corpus) -> Result<Listed> + Send,
    ) -> PyResult<Self> {
        Ok(Self { listed: corpus.get().run(corpus.py(), list)?, corpus: corpus.unbind() })
    }

    fn term_base(&self, corpus: &termhood::Corpus, format: Format, examples: bool) -> Result<TermBase> {
        let listing = self.listed.borrow_dependent().clone();
        if examples { listing.with_quotes() } else { listing }.term_base(corpus, format)
    }
}

#[pymethods]
impl Terms {
    fn columns<'py>(&self, py: Python<'py>, examples: bool) -> PyResult<Bound<'py, PyDict>> {
        columns(py, &self.corpus.get().run(py, |corpus| self.term_base(corpus, Format::Tsv, examples))?)
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>, examples: bool) -> PyResult<()> {
        self.corpus.get().run(py, |corpus| {
            let format = format_of(&path, format, corpus.project())?;
            Ok(self.term_base(corpus, format, examples)?.save(format, &path)?)
        })
    }
}

#[pyclass(frozen, module = "termhood._native")]
pub struct Table(pub export::Table);

#[pymethods]
impl Table {
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let columns = PyDict::new(py);
        for (number, name) in self.0.columns().iter().enumerate() {
            columns.set_item(name, list(py, self.0.rows().iter().map(|row| value(py, row.get(number))))?)?;
        }
        Ok(columns)
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        call::run(py, 1, || Ok(self.0.save(format_of(&path, format, None)?, &path)?))
    }
}
