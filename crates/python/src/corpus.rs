//! A corpus, and the work that is done on one.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use termhood::lm::Unit;
use termhood::project::Project;
use termhood::{Classifier, Error, Job, Length, Listing, Measure, Ranking, Result, tables};

use crate::call;
use crate::cluster::Cluster;
use crate::error::exception;
use crate::glossary::{Glossary, List};
use crate::language_model::{LanguageModel, trainer};
use crate::open::Open;
use crate::settings::{Candidates, Comparison};
use crate::source::{Reading, Source, documents};
use crate::table::Table;
use crate::terms::{Listed, Terms};

/// A category, its seeds, how many of them are recognised, and the doubtful ones with what they look like.
type SeedQuality = (String, usize, usize, Vec<(String, String)>);

#[pyclass(frozen, module = "termhood._native")]
pub struct Corpus {
    pub open: Open,
    #[pyo3(get)]
    lang: String,
    #[pyo3(get)]
    documents: u64,
    #[pyo3(get)]
    tokens: u64,
}

fn compare(
    job: &Job,
    comparison: &Comparison,
    background: Option<&Corpus>,
    list: impl for<'r> FnOnce(&Classifier, &'r Ranking) -> Result<Listing<'r>>,
) -> Result<Listed> {
    let background = background.map(|corpus| corpus.open.share()).transpose()?;
    let classifier = comparison.classifier(background.as_deref())?;
    Listed::try_new(job.rank_for_comparison()?, |ranking| list(&classifier, ranking))
}

#[pymethods]
impl Corpus {
    #[new]
    fn new(
        py: Python,
        source: Source,
        reading: Reading,
        tagged: bool,
        cluster: Option<(Py<PyAny>, PathBuf)>,
    ) -> PyResult<Self> {
        let mut builder = reading.builder().tagged(tagged);
        if let Some((cluster, scratch)) = cluster {
            if matches!(&source, Source::Paths(paths) if paths.iter().any(Project::exists)) {
                let advice = "a project stays on one machine; give the cluster the documents themselves";
                return Err(exception(Error::Setting(advice.into())));
            }
            builder = builder.cluster(Arc::new(Cluster(Arc::new(cluster))), scratch);
        }
        let corpus = call::run(py, reading.threads, || match source {
            Source::Paths(paths) => builder.read(paths),
            Source::Batches(batches) => builder.documents(documents(batches)),
        })?;
        let (lang, documents, tokens) = (corpus.language().into(), corpus.documents(), corpus.tokens());
        Ok(Self { open: Open::new(corpus, reading.threads), lang, documents, tokens })
    }

    fn close(&self, py: Python) {
        self.open.close(py);
    }

    #[expect(clippy::too_many_arguments, reason = "they are the arguments of the Python function")]
    fn glossary(
        &self,
        py: Python,
        candidates: Candidates,
        list: Option<List>,
        seeds: Vec<(String, String)>,
        top: Option<usize>,
        all: bool,
        title: String,
    ) -> PyResult<Glossary> {
        self.open.run(py, |corpus| {
            let mut glossary =
                termhood::Glossary::new().length(Length::asked(top, all)).seeds(seeds).title(title);
            if let Some(list) = list {
                glossary = glossary.entries(list.entries(Some(corpus.language()))?.concepts);
            }
            let terminology = candidates.job(corpus)?.glossary(glossary)?;
            Ok(Glossary { terminology, project: corpus.project().cloned() })
        })
    }

    fn extract(
        &self,
        py: Python,
        candidates: Candidates,
        measure: &str,
        top: Option<usize>,
        explain: bool,
    ) -> PyResult<Terms> {
        Terms::new(py, &self.open, |corpus| {
            let measure: Measure = measure.parse()?;
            if explain && measure != Measure::Learned {
                return Err(Error::Setting(
                    "`explain` explains the learned ranker; leave out `measure`".into(),
                ));
            }
            Ok(Listed::new(candidates.job(corpus)?.rank(measure)?, |ranking| {
                let listing = Job::list(ranking, Length::asked(top, false));
                if explain { listing.explained() } else { listing }
            }))
        })
    }

    #[expect(clippy::too_many_arguments, reason = "they are the arguments of the Python function")]
    fn classify(
        &self,
        py: Python,
        candidates: Candidates,
        comparison: Comparison,
        background: Option<&Corpus>,
        examples: (Vec<(String, String)>, Vec<String>),
        category: Option<&str>,
        top: Option<usize>,
    ) -> PyResult<(Terms, Vec<SeedQuality>)> {
        let ((seeds, categories), mut qualities) = (examples, Vec::new());
        let terms = Terms::new(py, &self.open, |corpus| {
            compare(&candidates.job(corpus)?, &comparison, background, |classifier, ranking| {
                let classification =
                    classifier.clone().categories(&categories).classify(corpus, ranking, &seeds)?;
                for quality in classification.seed_quality() {
                    let doubtful = quality.doubtful.iter().map(|&(seed, like)| (seed.into(), like.into()));
                    let category = quality.category.into();
                    qualities.push((category, quality.seeds, quality.recognised, doubtful.collect()));
                }
                let mut rows = match category {
                    Some(category) => classification.ranked_for(category)?,
                    None => classification.best(),
                };
                rows.truncate(top.unwrap_or(usize::MAX));
                Ok(Listing::classified(ranking, &rows))
            })
        })?;
        Ok((terms, qualities))
    }

    fn similar(
        &self,
        py: Python,
        candidates: Candidates,
        comparison: Comparison,
        background: Option<&Corpus>,
        term: &str,
        top: usize,
    ) -> PyResult<Terms> {
        Terms::new(py, &self.open, |corpus| {
            compare(&candidates.job(corpus)?, &comparison, background, |classifier, ranking| {
                let mut neighbours = classifier.similar(corpus, ranking, term)?;
                neighbours.truncate(top);
                Ok(Listing::scored(ranking, &neighbours))
            })
        })
    }

    fn suggest(&self, py: Python, candidates: Candidates, top: usize) -> PyResult<Terms> {
        Terms::new(py, &self.open, |corpus| {
            Listed::try_new(candidates.job(corpus)?.rank_for_comparison()?, |ranking| {
                Ok(Listing::scored(ranking, &termhood::suggest(corpus, ranking, top)?).with_categories())
            })
        })
    }

    fn concordance(&self, py: Python, term: &str, width: usize, top: Option<usize>) -> PyResult<Table> {
        let found = self.open.run(py, |corpus| corpus.concordance(term, width, top.unwrap_or(usize::MAX)))?;
        Ok(Table(tables::concordance(found)))
    }

    fn language_model(
        &self,
        py: Python,
        order: usize,
        prune: Vec<u64>,
        lemmas: bool,
    ) -> PyResult<LanguageModel> {
        let unit = if lemmas { Unit::Lemmas } else { Unit::Forms };
        let estimate = self.open.run(py, |corpus| corpus.language_model(trainer(order, &prune)?, unit))?;
        Ok(LanguageModel(estimate.into_model().into()))
    }
}
