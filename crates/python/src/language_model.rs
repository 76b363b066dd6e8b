//! N-gram models.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use termhood::export::save_atomically;
use termhood::lm::{self, Model, Scoring, Trainer, Unit};
use termhood::{Observer, Result, tables};

use crate::call::{self, Caller};
use crate::source::{Reading, Source, documents};
use crate::table::Table;

/// Fewer lines than this are scored sooner than more threads start.
const LINES_FOR_THREADS: usize = 1000;
/// How many lines are scored between two looks for Ctrl-C.
const LINES_AT_ONCE: usize = 500_000;

pub fn trainer(order: usize, prune: &[u64]) -> Result<Trainer> {
    Ok(Trainer::new(order)?.prune(prune)?)
}

#[pyclass(frozen, module = "termhood._native")]
pub struct LanguageModel(pub Arc<Model>);

#[pymethods]
impl LanguageModel {
    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Self> {
        call::run(py, 0, || Ok(Self(Model::open(&path)?.into())))
    }

    #[staticmethod]
    fn train_tokenised(
        py: Python,
        source: Source,
        reading: Reading,
        order: usize,
        prune: Vec<u64>,
    ) -> PyResult<Self> {
        call::run(py, reading.threads, || {
            let mut trainer = trainer(order, &prune)?.unit(Unit::Tokenised);
            let estimate = match source {
                Source::Paths(paths) => reading.builder().tokenised_model(&paths, trainer)?,
                Source::Batches(batches) => {
                    documents(batches).for_each(|document| trainer.add_tokenised(&document.text));
                    if Caller.cancelled() {
                        return Err(termhood::Error::Cancelled);
                    }
                    lm::finish(trainer, &Caller)?
                }
            };
            Ok(Self(estimate.into_model().into()))
        })
    }

    fn ngram_counts(&self) -> Vec<usize> {
        self.0.ngram_counts()
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let arpa = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("arpa"));
        call::run(py, 0, || {
            Ok(save_atomically(&path, |out| {
                if arpa { self.0.write_arpa(out) } else { out.write_all(self.0.as_bytes()) }
            })?)
        })
    }

    fn score(&self, py: Python, lines: Vec<String>, lang: Option<&str>, marks: bool) -> PyResult<Table> {
        let lang = lang.filter(|_| matches!(self.0.unit(), Some(Unit::Lemmas | Unit::Forms)));
        call::run(py, usize::from(lines.len() < LINES_FOR_THREADS), || {
            let mut scores = Vec::new();
            for lines in lines.chunks(LINES_AT_ONCE).take_while(|_| !Caller.cancelled()) {
                scores.extend(lm::score_lines(&self.0, lang, lines, Scoring::new().sentence_marks(marks))?);
            }
            Ok(Table(tables::scores(&lines, &scores)))
        })
    }
}
