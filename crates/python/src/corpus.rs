//! A corpus, and the work that is done on one.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use termhood::project::Project;
use termhood::read::{Document, TaggedToken};
use termhood::{Classifier, Error, Listing, Measure, Ranking, Result, export};

use crate::call::{self, ask};
use crate::cluster::Cluster;
use crate::error::exception;
use crate::results::{Listed, Table, Terms};
use crate::settings::{Candidates, Comparison, Reading};

/// A token's first and past-the-end byte, its tag and lemma, and whether it starts a sentence.
type Token = (u32, u32, String, String, bool);

/// The documents of an iterator of batches, which ends early if the iterator raises.
pub fn documents(batches: Py<PyIterator>) -> impl Iterator<Item = Document> {
    let batches = Arc::new(batches);
    let next = move || {
        let batches = batches.clone();
        let batch = ask(move |py| {
            py.check_signals()?;
            let batch = batches.bind(py).clone().next();
            batch.map(|batch| batch?.extract::<Vec<(String, String, Vec<Token>)>>()).transpose()
        });
        batch.ok().flatten()
    };
    let token = |(start, end, tag, lemma, first): Token| TaggedToken::new(start, end, tag, lemma, first);
    std::iter::from_fn(next).fuse().flatten().map(move |(id, text, tokens)| {
        Document::new(id, text).with_tokens(tokens.into_iter().map(token).collect())
    })
}

#[derive(FromPyObject)]
pub enum Source {
    Batches(Py<PyIterator>),
    Paths(Vec<PathBuf>),
}

/// A category, its seeds, how many of them are recognised, and the doubtful ones with what they look like.
type SeedQuality = (String, usize, usize, Vec<(String, String)>);

#[pyclass(frozen, module = "termhood._native")]
pub struct Corpus {
    open: Mutex<Option<Arc<termhood::Corpus>>>,
    threads: usize,
    #[pyo3(get)]
    lang: String,
    #[pyo3(get)]
    documents: u64,
    #[pyo3(get)]
    tokens: u64,
}

impl Corpus {
    fn wrap(corpus: termhood::Corpus, threads: usize) -> Self {
        let (lang, documents, tokens) = (corpus.language().into(), corpus.documents(), corpus.tokens());
        Self { open: Mutex::new(Some(Arc::new(corpus))), threads, lang, documents, tokens }
    }

    fn share(&self) -> Result<Arc<termhood::Corpus>> {
        let open = self.open.lock().unwrap_or_else(PoisonError::into_inner).clone();
        open.ok_or_else(|| {
            Error::Setting("the corpus is closed; use it and save its results before that".into())
        })
    }

    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&termhood::Corpus) -> Result<T> + Send,
    ) -> PyResult<T> {
        call::run(py, self.threads, || work(&*self.share()?))
    }
}

fn compare(
    corpus: &termhood::Corpus,
    candidates: &Candidates,
    comparison: &Comparison,
    list: impl for<'r> FnOnce(&Classifier, &'r Ranking) -> Result<Listing<'r>>,
) -> Result<Listed> {
    let background = comparison.background.as_ref().map(|corpus| corpus.get().share()).transpose()?;
    let classifier = comparison.classifier(background.as_deref())?;
    // A given list holds terms already, so its termhood is not needed.
    let measure = if candidates.terms.is_some() { Measure::Frequency } else { Measure::Learned };
    let ranking = candidates.extractor(corpus)?.measure(measure).extract(corpus)?;
    Listed::try_new(ranking, |ranking| list(&classifier, ranking))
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
        Ok(Self::wrap(corpus, reading.threads))
    }

    fn close(&self, py: Python) {
        let open = self.open.lock().unwrap_or_else(PoisonError::into_inner).take();
        py.detach(|| drop(open));
    }

    fn extract(
        this: Bound<Self>,
        candidates: Candidates,
        measure: &str,
        top: Option<usize>,
        explain: bool,
    ) -> PyResult<Terms> {
        Terms::new(this, |corpus| {
            let measure: Measure = measure.parse()?;
            if explain && measure != Measure::Learned {
                return Err(Error::Setting(
                    "`explain` explains the learned ranker; leave out `measure`".into(),
                ));
            }
            Ok(Listed::new(candidates.extractor(corpus)?.measure(measure).extract(corpus)?, |ranking| {
                let listing =
                    Listing::new(ranking, ranking.all().take(top.unwrap_or(ranking.believed().len())));
                if explain { listing.explained() } else { listing }
            }))
        })
    }

    fn classify(
        this: Bound<Self>,
        candidates: Candidates,
        comparison: Comparison,
        seeds: Vec<(String, String)>,
        category: Option<&str>,
        top: Option<usize>,
    ) -> PyResult<(Terms, Vec<SeedQuality>)> {
        let mut qualities = Vec::new();
        let terms = Terms::new(this, |corpus| {
            compare(corpus, &candidates, &comparison, |classifier, ranking| {
                let classification = classifier.classify(corpus, ranking, &seeds)?;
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
        this: Bound<Self>,
        candidates: Candidates,
        comparison: Comparison,
        term: &str,
        top: usize,
    ) -> PyResult<Terms> {
        Terms::new(this, |corpus| {
            compare(corpus, &candidates, &comparison, |classifier, ranking| {
                let mut neighbours = classifier.similar(corpus, ranking, term)?;
                neighbours.truncate(top);
                Ok(Listing::scored(ranking, &neighbours))
            })
        })
    }

    fn suggest(this: Bound<Self>, candidates: Candidates, top: usize) -> PyResult<Terms> {
        Terms::new(this, |corpus| {
            Listed::try_new(candidates.extractor(corpus)?.extract(corpus)?, |ranking| {
                Ok(Listing::scored(ranking, &termhood::suggest(corpus, ranking, top)?).with_categories())
            })
        })
    }

    fn concordance(&self, py: Python, term: &str, width: usize, top: Option<usize>) -> PyResult<Table> {
        let mut table = export::Table::new(["left", "term", "right", "document", "page", "offset"]);
        for found in self.run(py, |corpus| corpus.concordance(term, width, top.unwrap_or(usize::MAX)))? {
            table.push(vec![
                found.left.trim().into(),
                found.term.into(),
                found.right.trim().into(),
                found.document.into(),
                found.page.into(),
                found.offset.into(),
            ]);
        }
        Ok(Table(table.align_right("left")))
    }
}
