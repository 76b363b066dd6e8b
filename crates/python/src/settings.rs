//! Keyword arguments, which arrive as dictionaries, as the library's builders.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use termhood::project::Project;
use termhood::read::{self, ListKind};
use termhood::{Classifier, CorpusBuilder, Extractor, Knn, Method, Model, Result, lm};

use crate::call::{self, Caller};
use crate::language_model::LanguageModel;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    lang: Option<String>,
    column: Option<String>,
    strict: bool,
    memory: Option<u64>,
    pub threads: usize,
}

impl Reading {
    pub fn builder(&self) -> CorpusBuilder {
        let builder = termhood::Corpus::builder().strict(self.strict).observer(Arc::new(Caller));
        let builder = self.lang.iter().fold(builder, |builder, code| builder.language(code));
        let builder = self.column.iter().fold(builder, |builder, name| builder.column(name));
        self.memory.into_iter().fold(builder, CorpusBuilder::memory)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Candidates {
    pub terms: Option<Vec<String>>,
    min_frequency: Option<u32>,
    patterns: Option<Vec<String>>,
    stop_words: Option<Vec<String>>,
    exclude: Option<Vec<String>>,
    model: Option<PathBuf>,
    reference: Option<Py<LanguageModel>>,
    domain_model: Option<Py<LanguageModel>>,
}

impl Candidates {
    /// What is given takes the place of a project's own settings.
    pub fn extractor(&self, corpus: &termhood::Corpus) -> Result<Extractor> {
        let shared = |model: &Py<LanguageModel>| -> Arc<lm::Model> { model.get().0.clone() };
        let extractor = corpus.project().map(Project::extractor).transpose()?.unwrap_or_default();
        let extractor = self.patterns.iter().fold(extractor, Extractor::patterns);
        let extractor = self.stop_words.iter().fold(extractor, Extractor::stop_words);
        let extractor = self.exclude.iter().fold(extractor, Extractor::exclude);
        let extractor = self.terms.iter().fold(extractor, Extractor::terms);
        let extractor = self.min_frequency.into_iter().fold(extractor, Extractor::min_frequency);
        let extractor = self.reference.iter().map(shared).fold(extractor, Extractor::reference);
        let extractor = self.domain_model.iter().map(shared).fold(extractor, Extractor::domain_model);
        Ok(self.model.as_ref().map(Model::open).transpose()?.into_iter().fold(extractor, Extractor::model))
    }
}

#[derive(FromPyObject)]
struct Neighbours {
    window: usize,
    direction: String,
    ordered: bool,
    k: usize,
    metric: String,
    dimensions: u32,
    random_seed: u64,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Comparison {
    knn: Option<Neighbours>,
    pub background: Option<Py<crate::corpus::Corpus>>,
    min_terms: usize,
    all: bool,
}

impl Comparison {
    pub fn classifier<'a>(&self, background: Option<&'a termhood::Corpus>) -> Result<Classifier<'a>> {
        let method = match &self.knn {
            None => Method::Combined,
            Some(knn) => Method::Knn(
                Knn::default()
                    .window(knn.window)
                    .direction(knn.direction.parse()?)
                    .ordered(knn.ordered)
                    .k(knn.k)
                    .metric(knn.metric.parse()?)
                    .dimensions(knn.dimensions)
                    .random_seed(knn.random_seed),
            ),
        };
        let classifier = Classifier::new().method(method).all(self.all).min_terms(self.min_terms);
        Ok(background.into_iter().fold(classifier, Classifier::background))
    }
}

/// Each row's term, variants and category.
#[pyfunction]
pub fn read_list(
    py: Python,
    path: PathBuf,
    seeds: bool,
    lang: &str,
) -> PyResult<Vec<(String, Vec<String>, String)>> {
    let kind = if seeds { ListKind::Seeds } else { ListKind::Terms };
    let rows =
        call::run(py, 1, || Ok(read::read_list(&path, kind, &read::Options::default().language(lang))?))?;
    Ok(rows.into_iter().map(|row| (row.term, row.variants, row.category.unwrap_or_default())).collect())
}
