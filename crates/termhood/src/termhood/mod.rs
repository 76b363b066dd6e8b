//! Termhood: which candidates are terms, best first.

mod features;
mod measures;
mod model;
mod network;
mod ranker;
mod ranking;
mod reference;
mod relatives;
mod words;

use std::sync::Arc;

use crate::Result;
use crate::candidates::{Candidates, Search};
use crate::corpus::Corpus;
use features::Features;
pub use measures::Measure;
pub use model::Model;
pub(crate) use network::sigmoid;
use ranker::Ranker;
pub(crate) use ranking::best_length;
pub use ranking::{Ranking, Term};

/// Finds and ranks the terms of a corpus.
#[derive(Clone, Default)]
pub struct Extractor {
    search: Search,
    terms: Option<Vec<String>>,
    excluded: Vec<String>,
    measure: Measure,
    model: Option<Model>,
    reference: Option<Arc<termhood_lm::Model>>,
    domain: Option<Arc<termhood_lm::Model>>,
}

pub(crate) fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    items.into_iter().map(Into::into).collect()
}

impl Extractor {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// How candidates are scored.
    pub fn measure(mut self, measure: Measure) -> Self {
        self.measure = measure;
        self
    }

    /// Ranks this list in place of extracted candidates: one row for each entry, found or not, matched as
    /// it is written, in any case.
    pub fn terms(mut self, terms: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.terms = Some(strings(terms));
        self
    }

    /// How often a candidate must occur. The default is 1, and rises slowly from four million tokens on.
    pub fn min_frequency(mut self, frequency: u32) -> Self {
        self.search.min_frequency = Some(frequency);
        self
    }

    /// Tag patterns such as `ADJ* NOUN+`, in place of the language's own.
    pub fn patterns(mut self, patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.search.patterns = strings(patterns);
        self
    }

    /// Words that no candidate may contain.
    pub fn stop_words(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.search.stop_words = strings(words);
        self
    }

    /// Terms that are known already, and are left out of the ranking in all their variants.
    pub fn exclude(mut self, terms: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.excluded = strings(terms);
        self
    }

    /// A trained ranker in place of the built-in one.
    pub fn model(mut self, model: Model) -> Self {
        self.model = Some(model);
        self
    }

    /// A model of general language in place of the built-in one.
    pub fn reference(mut self, model: impl Into<Arc<termhood_lm::Model>>) -> Self {
        self.reference = Some(model.into());
        self
    }

    /// A model of the domain, trained on more text than the corpus holds.
    pub fn domain_model(mut self, model: impl Into<Arc<termhood_lm::Model>>) -> Self {
        self.domain = Some(model.into());
        self
    }

    /// Makes these terms candidates too, whether or not they fit a pattern.
    pub(crate) fn also(mut self, terms: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.search.also.extend(strings(terms));
        self
    }

    fn candidates(&self, corpus: &Corpus) -> Result<Arc<Candidates>> {
        Ok(Arc::new(match &self.terms {
            Some(list) => Candidates::of_list(corpus, list)?,
            None => Candidates::extract(corpus, &self.search)?,
        }))
    }

    fn ranker(&self, features: &Features) -> Result<&Ranker> {
        self.model.as_ref().map_or_else(|| Ranker::embedded(features.are_full()), |model| Ok(&model.0))
    }

    /// Ranks the terms of a corpus.
    pub fn extract(&self, corpus: &Corpus) -> Result<Ranking> {
        if self.measure == Measure::Learned {
            corpus.require_tags()?;
        }
        let candidates = self.candidates(corpus)?;
        corpus.check_cancelled()?;
        // The ranker also says how long the default list is under another measure; a user's list is whole.
        let assessment = if self.measure == Measure::Learned || !candidates.listed {
            let features = Features::new(candidates.clone(), self.reference.as_ref())?;
            Some(self.ranker(&features)?.assess(features)?)
        } else {
            None
        };
        corpus.check_cancelled()?;
        let probabilities =
            assessment.as_ref().map(|assessment| assessment.probabilities()).unwrap_or_default();
        let scores = match self.measure {
            Measure::Learned => probabilities.iter().map(|&probability| f64::from(probability)).collect(),
            measure => {
                let (reference, domain) = (self.reference.as_ref(), self.domain.as_ref());
                measures::Sources { corpus, candidates: &candidates, reference, domain }.score(measure)?
            }
        };
        let ranking = Ranking::new(candidates, scores, probabilities, assessment, &self.excluded);
        if ranking.is_empty() {
            corpus.notice(match self.search.min_frequency {
                Some(threshold @ 2..) => {
                    format!("no terms were found that occur {threshold} times or more (see --min-frequency)")
                }
                _ => "no terms were found".to_string(),
            });
        }
        Ok(ranking)
    }

    /// Trains a ranker on phrases of the corpus that are labelled as terms (`true`) or not.
    ///
    /// It starts from the built-in ranker, or from [`Extractor::model`], so a hundred labels already help.
    pub fn train(&self, corpus: &Corpus, labels: &[(String, bool)]) -> Result<Model> {
        corpus.require_tags()?;
        let candidates = self.clone().also(labels.iter().map(|(text, _)| text)).candidates(corpus)?;
        let verdicts = model::verdicts(corpus, &candidates, labels)?;
        let features = Features::new(candidates, self.reference.as_ref())?;
        let start = self.ranker(&features)?;
        // Checks that the starting model fits the language.
        let features = start.assess(features)?.features;
        Ok(Model(start.tuned(&features, &verdicts)))
    }
}
