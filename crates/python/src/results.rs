//! Results as columns for Python, and as files.

use std::path::Path;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use termhood::Result;
use termhood::export::{Cell, Entry, Format, Quote, TermBase};
use termhood::project::Project;

/// The format in which to write a file, if it may be written.
pub fn format_of(path: &Path, name: Option<&str>, project: Option<&Project>) -> Result<Format> {
    termhood::check_replaceable(path, project)?;
    Ok(name.map_or_else(|| Format::from_path(path), str::parse)?)
}

pub fn value<'py>(py: Python<'py>, cell: Option<&Cell>) -> PyResult<Bound<'py, PyAny>> {
    match cell {
        None | Some(Cell::Empty) => Ok(py.None().into_bound(py)),
        Some(Cell::Text(text)) => text.into_bound_py_any(py),
        Some(Cell::Integer(integer)) => integer.into_bound_py_any(py),
        Some(Cell::Number(number)) => number.into_bound_py_any(py),
    }
}

pub fn list<'py>(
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
