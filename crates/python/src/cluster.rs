//! Hands the library's steps to `termhood._dask`, and runs them on its workers.

use std::sync::Arc;

use pyo3::prelude::*;
use termhood::Result;

use crate::call::ask;
use crate::error::exception;

/// A Python object with the methods `workers` and `run`.
pub struct Cluster(pub Arc<Py<PyAny>>);

impl termhood::cluster::Cluster for Cluster {
    fn workers(&self) -> usize {
        let cluster = self.0.clone();
        // A failure cancels the call, and the `run` that follows reports it.
        ask(move |py| cluster.bind(py).call_method0("workers")?.extract()).unwrap_or(1)
    }

    fn run(&self, stage: &str, steps: Vec<Vec<u8>>) -> Result<()> {
        let (cluster, stage) = (self.0.clone(), stage.to_string());
        ask(move |py| cluster.bind(py).call_method1("run", (stage, steps)).map(drop))
    }
}

#[pyfunction]
pub fn run_step(py: Python, step: &[u8]) -> PyResult<()> {
    py.detach(|| termhood::cluster::run_step(step)).map_err(exception)
}
