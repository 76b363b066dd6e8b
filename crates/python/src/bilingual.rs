//! Aligned sentences, and the equivalents of a glossary's concepts.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use termhood::Input;

use crate::call;
use crate::glossary::Glossary;
use crate::results::format_of;
use crate::source::{Reading, Source, documents};
use crate::table::columns_of;

fn input(source: Source) -> Input {
    match source {
        Source::Paths(paths) => paths.into(),
        Source::Batches(batches) => documents(batches).collect::<Vec<_>>().into(),
    }
}

#[pyclass(frozen, module = "termhood._native")]
pub struct Aligned(termhood::Aligned);

#[pymethods]
impl Aligned {
    #[new]
    fn new(
        py: Python,
        source: Source,
        translation: Source,
        reading: Reading,
        to: Option<&str>,
        sentences: bool,
        min_confidence: f64,
    ) -> PyResult<Self> {
        call::run(py, reading.threads, || {
            let bilingual = reading.bilingual().sentences(sentences);
            let aligned = bilingual.align(input(source), input(translation), reading.lang.as_deref(), to)?;
            Ok(Self(aligned.at_least(min_confidence)))
        })
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        columns_of(py, &self.0.table())
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        call::run(py, 1, || {
            if termhood::Aligned::is_tmx(Some(&path), format) {
                return self.0.save_tmx(&path);
            }
            Ok(self.0.table().save(format_of(&path, format, None)?, &path)?)
        })
    }
}

/// The glossary with its equivalents in the languages `to`.
#[pyfunction]
pub fn add_equivalents(
    py: Python,
    glossary: &Glossary,
    source: Source,
    reading: Reading,
    to: Vec<String>,
    translations: Vec<Source>,
) -> PyResult<Glossary> {
    call::run(py, reading.threads, || {
        let (mut terminology, translations) =
            (glossary.terminology.clone(), translations.into_iter().map(input).collect());
        reading.bilingual().add_equivalents(&mut terminology, input(source), &to, translations)?;
        Ok(Glossary { terminology, project: glossary.project.clone() })
    })
}
