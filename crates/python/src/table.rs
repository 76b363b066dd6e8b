//! A plain table, such as a concordance.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use termhood::export;

use crate::call;
use crate::results::{format_of, list, value};

pub fn columns_of<'py>(py: Python<'py>, table: &export::Table) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    for (number, name) in table.columns().iter().enumerate() {
        columns.set_item(name, list(py, table.rows().iter().map(|row| value(py, row.get(number))))?)?;
    }
    Ok(columns)
}

#[pyclass(frozen, module = "termhood._native")]
pub struct Table(pub export::Table);

#[pymethods]
impl Table {
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        columns_of(py, &self.0)
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        call::run(py, 1, || Ok(self.0.save(format_of(&path, format, None)?, &path)?))
    }
}
