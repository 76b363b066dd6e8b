//! A plain table, such as a concordance.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use termhood::export;

use crate::call;
use crate::results::{format_of, list, value};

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
