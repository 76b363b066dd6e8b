//! Keyword arguments, which arrive as dictionaries, as the library's builders.

use std::path::PathBuf;

use pyo3::prelude::*;
use termhood::read::{self, ListKind};
use termhood::{Classifier, Job, Knn, Method, Result, Settings};

use crate::call;
use crate::language_model::LanguageModel;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Candidates {
    terms: Option<Vec<String>>,
    min_frequency: Option<u32>,
    patterns: Option<Vec<String>>,
    stop_words: Option<Vec<String>>,
    exclude: Option<Vec<String>>,
    model: Option<PathBuf>,
    reference: Option<Py<LanguageModel>>,
    domain_model: Option<Py<LanguageModel>>,
}

impl Candidates {
    pub fn job(self, corpus: &termhood::Corpus) -> Result<Job<'_>> {
        let shared = |model: Py<LanguageModel>| model.get().0.clone();
        let mut settings = Settings::default();
        (settings.terms, settings.exclude) = (self.terms, self.exclude);
        (settings.patterns, settings.stop_words) = (self.patterns, self.stop_words);
        (settings.min_frequency, settings.model) = (self.min_frequency, self.model);
        (settings.reference, settings.domain_model) =
            (self.reference.map(shared), self.domain_model.map(shared));
        Job::new(corpus, settings)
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
    kind: &str,
    lang: &str,
) -> PyResult<Vec<(String, Vec<String>, String)>> {
    let kind = match kind {
        "seeds" => ListKind::Seeds,
        "known" => ListKind::Known,
        _ => ListKind::Terms,
    };
    let rows =
        call::run(py, 1, || Ok(read::read_list(&path, kind, &read::Options::default().language(lang))?))?;
    Ok(rows.into_iter().map(|row| (row.term, row.variants, row.category.unwrap_or_default())).collect())
}
