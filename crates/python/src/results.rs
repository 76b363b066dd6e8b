//! Results as columns for Python, and as files.

use std::path::Path;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use termhood::Result;
use termhood::export::{Cell, Format, TermBase, Terminology, Value};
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

fn cell<'py>(py: Python<'py>, value: Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Integer(integer) => integer.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) => PyTuple::new(py, items).map(Bound::into_any),
        _ => Ok(py.None().into_bound(py)),
    }
}

/// The columns that a TSV file of a term base has.
pub fn concept_columns<'py>(py: Python<'py>, base: &Terminology) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    for (name, values) in base.cells() {
        columns.set_item(name, list(py, values.into_iter().map(|value| cell(py, value)))?)?;
    }
    Ok(columns)
}

pub fn columns<'py>(py: Python<'py>, base: &TermBase) -> PyResult<Bound<'py, PyDict>> {
    concept_columns(py, &base.to_terminology())
}
