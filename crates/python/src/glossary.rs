//! A draft term base.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use termhood::export::Terminology;
use termhood::project::Project;
use termhood::{Entries, Length, Result};

use crate::call::{self, Caller};
use crate::results::{concept_columns, format_of};

/// The entries that a user lists.
#[derive(FromPyObject)]
pub enum List {
    File(PathBuf),
    Terms(Vec<String>),
}

impl List {
    pub fn entries(&self, language: Option<&str>) -> Result<Entries> {
        match self {
            Self::File(path) => Entries::read(path, language, &Caller),
            Self::Terms(terms) => Entries::of_terms(terms, language, &Caller),
        }
    }
}

#[pyclass(frozen, module = "termhood._native")]
pub struct Glossary {
    pub terminology: Terminology,
    /// The one that it was drafted from, whose decisions a file may be replaced with.
    pub project: Option<Project>,
}

#[pymethods]
impl Glossary {
    #[staticmethod]
    fn arrange(
        py: Python,
        list: List,
        lang: Option<&str>,
        top: Option<usize>,
        title: String,
    ) -> PyResult<Self> {
        call::run(py, 0, || {
            let entries = list.entries(lang)?;
            let glossary = termhood::Glossary::new().length(Length::asked(top, false)).title(title);
            Ok(Self {
                terminology: glossary.entries(entries.concepts).arrange(&entries.language)?,
                project: None,
            })
        })
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        concept_columns(py, &self.terminology)
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        call::run(py, 1, || {
            Ok(self.terminology.save(format_of(&path, format, self.project.as_ref())?, &path)?)
        })
    }
}
