//! The study's settings, and its steps in order.

use termhood_engine::Result;
use termhood_engine::corpus::{AsCorpus, Corpus};

use super::contexts::{Contexts, TIERS};
use super::task::Task;
use super::{future, grid, page, tagger};
use crate::gold::Gold;
use crate::report::Report;

/// Runs Zadeh's experiments, and those that he leaves as future work.
#[derive(Clone, Default)]
pub struct ClassificationStudy<'a> {
    category: Option<String>,
    seeds: Option<Vec<String>>,
    background: Option<&'a Corpus>,
    min_terms: usize,
}

impl<'a> ClassificationStudy<'a> {
    /// The paper's settings, on one corpus.
    pub fn new() -> Self {
        Self::default()
    }

    /// The category to find. By default it is the commonest among the seeds.
    pub fn category(self, category: &str) -> Self {
        Self { category: Some(category.into()), ..self }
    }

    /// The gold terms whose categories are known, in place of the top 100 by C-value.
    pub fn seeds(self, terms: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { seeds: Some(termhood_engine::text::strings(terms)), ..self }
    }

    /// The text that is added to make the enlarged corpus.
    pub fn background(self, corpus: &'a impl AsCorpus) -> Self {
        Self { background: Some(corpus.as_corpus()), ..self }
    }

    /// Keeps only the background documents that hold at least this many of the terms. The paper asks for 3.
    pub fn min_terms(self, min_terms: usize) -> Self {
        Self { min_terms, ..self }
    }

    /// Runs the study on the terms of `gold`. The corpora need no tags.
    pub fn run(&self, corpus: &Corpus, gold: &Gold) -> Result<Report> {
        let task = Task::new(corpus, gold, self.category.as_deref(), self.seeds.as_deref())?;
        let contexts = Contexts::gather(&task, self.background, self.min_terms)?;
        let tiers = if self.background.is_some() { &[0, TIERS - 1][..] } else { &[0] };
        let (cells, taggers) = rayon::join(|| grid::run(&task, &contexts, tiers), || tagger::run(&task));
        let (cells, taggers) = (cells?, taggers?);
        let future = future::run(&task, &contexts, tiers, &cells)?;
        Ok(page::Findings { task: &task, contexts: &contexts, tiers, cells, taggers, future }.report())
    }
}
