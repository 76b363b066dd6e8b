//! Checks of texts, and comparisons of their versions.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use termhood::{Check, export, tables};

use crate::call;
use crate::corpus::Corpus;
use crate::results::format_of;
use crate::settings::Candidates;
use crate::source::Reading;
use crate::table::{Table, columns_of};

#[pyclass(frozen, module = "termhood._native")]
pub struct Report(export::Report);

#[pymethods]
impl Report {
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        columns_of(py, &self.0.table())
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        call::run(py, 1, || Ok(self.0.save(format_of(&path, format, None)?, &path)?))
    }
}

fn check(base: Option<PathBuf>, to: Option<&str>) -> Check {
    to.into_iter().fold(base.into_iter().fold(Check::new(), Check::base), Check::to)
}

#[pyfunction]
pub fn check_files(
    py: Python,
    paths: Vec<PathBuf>,
    reading: Reading,
    base: Option<PathBuf>,
    to: Option<&str>,
) -> PyResult<Report> {
    call::run(py, reading.threads, || check(base, to).of_files(&reading.builder(), &paths)).map(Report)
}

#[pyfunction]
pub fn check_corpus(
    py: Python,
    corpus: &Corpus,
    base: Option<PathBuf>,
    to: Option<&str>,
) -> PyResult<Report> {
    corpus.open.run(py, |corpus| check(base, to).of_corpus(corpus)).map(Report)
}

/// Each version comes with the settings that choose its candidates.
#[pyfunction]
pub fn compare(
    py: Python,
    old: &Corpus,
    old_candidates: Candidates,
    new: &Corpus,
    candidates: Candidates,
) -> PyResult<Table> {
    let changes = new
        .open
        .run(py, |new| candidates.job(new)?.changes_since(&old_candidates.job(&*old.open.share()?)?))?;
    Ok(Table(tables::changes(changes)))
}
