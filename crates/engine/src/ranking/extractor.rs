//! The settings of an extraction, and its steps from a corpus to a ranking.

use std::sync::Arc;

use rayon::prelude::*;

use super::assessment::Assessment;
use super::features::Features;
use super::foo::{Contrast, LanguageModels};
use super::guidelines::Guidelines;
use super::importance::importance;
use super::measures::Measure;
use super::model::{Learned, Machine, Model};
use super::ranked::Ranking;
use super::ranker::Ranker;
use super::ranker_file;
use super::reference::Reference;
use super::{domain, foo, measures};
use crate::candidates::{Candidates, Search, TermId};
use crate::corpus::Corpus;
use crate::error::Result;
use crate::text::strings;

/// Finds and ranks the terms of a corpus.
#[derive(Clone, Default)]
pub struct Extractor {
    search: Search,
    terms: Option<Vec<String>>,
    excluded: Vec<String>,
    noun_phrases: bool,
    guidelines: bool,
    measure: Measure,
    model: Option<Model>,
    pub(super) language_models: LanguageModels,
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

    /// Whether candidates are noun phrases alone, as Foo's were. They are with his SVM, and are not if
    /// [`Extractor::patterns`] are given.
    pub fn noun_phrases(mut self, only: bool) -> Self {
        self.noun_phrases = only;
        self
    }

    /// Whether to leave out what Foo's guidelines refuse: fragments, non-words, general language, numbers,
    /// chemical formulas, and phrases that start with a verb or a subjective adjective.
    pub fn foo_guidelines(mut self, follow: bool) -> Self {
        self.guidelines = follow;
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

    /// A trained model in place of the built-in ranker.
    pub fn model(mut self, model: Model) -> Self {
        self.model = Some(model);
        self
    }

    /// A model of general language in place of the built-in one.
    pub fn reference(mut self, model: impl Into<Arc<termhood_lm::Model>>) -> Self {
        self.language_models.reference = Some(model.into());
        self
    }

    /// A model of the domain, trained on other and more text than the corpus. It helps to rank a short text.
    pub fn domain_model(mut self, model: impl Into<Arc<termhood_lm::Model>>) -> Self {
        self.language_models.domain = Some(model.into());
        self
    }

    /// Makes these terms candidates too, whether or not they fit a pattern.
    #[doc(hidden)]
    pub fn also(mut self, terms: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.search.also.extend(strings(terms));
        self
    }

    /// Takes out the list that was to be ranked, if there is one.
    pub(crate) fn take_list(&mut self) -> Option<Vec<String>> {
        self.terms.take()
    }

    /// The candidates, counted and not ranked.
    #[doc(hidden)]
    pub fn candidates(&self, corpus: &Corpus) -> Result<Arc<Candidates>> {
        let mut search = self.search.clone();
        if search.patterns.is_empty() && (self.noun_phrases || self.machine().is_some()) {
            search.patterns.push(foo::noun_phrase_pattern(&corpus.language).into());
        }
        Ok(Arc::new(match &self.terms {
            Some(list) => Candidates::of_list(corpus, list)?,
            None => Candidates::extract(corpus, &search)?,
        }))
    }

    /// Foo's two language models, as these settings choose them.
    #[doc(hidden)]
    pub fn contrast(&self, corpus: &Corpus, candidates: &Candidates) -> Result<Contrast> {
        Contrast::new(&self.language_models, corpus, candidates)
    }

    /// Foo's guidelines, against these settings' general language.
    #[doc(hidden)]
    pub fn guidelines<'a>(&self, candidates: &'a Candidates) -> Result<Guidelines<'a>> {
        Guidelines::new(self.language_models.reference.as_ref(), candidates)
    }

    pub(super) fn machine(&self) -> Option<&Machine> {
        if let Some(Model(Learned::Svm(machine))) = &self.model { Some(machine) } else { None }
    }

    /// The ranker for these candidates, and the features that it reads.
    pub(super) fn ranker(&self, candidates: Arc<Candidates>) -> Result<(&Ranker, Features)> {
        let ranker = match &self.model {
            Some(Model(Learned::Ranker(ranker))) => ranker,
            _ => ranker_file::embedded(termhood_meaning::covers(candidates.language.code()))?,
        };
        Ok((ranker, Features::new(candidates, self.language_models.reference.as_ref(), &ranker.inputs)?))
    }

    /// Each candidate's probability of being a term, with the ranker's reasons if it was the ranker.
    fn judge(&self, corpus: &Corpus, candidates: &Arc<Candidates>) -> Result<(Vec<f32>, Option<Assessment>)> {
        if let Some(machine) = self.machine() {
            return Ok((machine.probabilities(&self.language_models, corpus, candidates)?, None));
        }
        let (ranker, features) = self.ranker(candidates.clone())?;
        let assessment = Assessment::new(ranker, features)?;
        let mut probabilities = assessment.probabilities();
        if let Some(domain) = &self.language_models.domain {
            domain::Evidence::new(candidates, &assessment.features.reference, domain)
                .revise(&mut probabilities)?;
        }
        Ok((probabilities, Some(assessment)))
    }

    fn follow_guidelines(&self, ranking: &mut Ranking) -> Result<()> {
        let guidelines = self.guidelines(&ranking.candidates)?;
        let allowed = |term: &&TermId| guidelines.breach(**term).is_none();
        let (believed, rest) = ranking.order.split_at(ranking.believed);
        let mut order: Vec<TermId> = believed.par_iter().filter(allowed).copied().collect();
        ranking.believed = order.len();
        order.par_extend(rest.par_iter().filter(allowed));
        ranking.order = order;
        Ok(())
    }

    /// Ranks the terms of a corpus.
    pub fn extract(&self, corpus: &Corpus) -> Result<Ranking> {
        let needs_ranker = matches!(self.measure, Measure::Learned | Measure::Importance);
        if needs_ranker || self.guidelines {
            corpus.require_tags()?;
        }
        let candidates = self.candidates(corpus)?;
        corpus.check_cancelled()?;
        // The ranker also says how long the default list is under another measure; a user's list is whole.
        let (probabilities, assessment) = if needs_ranker || !candidates.listed {
            self.judge(corpus, &candidates)?
        } else {
            Default::default()
        };
        corpus.check_cancelled()?;
        let scores = match self.measure {
            Measure::Learned => probabilities.iter().map(|&probability| f64::from(probability)).collect(),
            Measure::Importance => match &assessment {
                Some(assessment) => importance(&candidates, &probabilities, &assessment.features.reference),
                None => {
                    let reference = Reference::new(&candidates, self.language_models.reference.as_ref())?;
                    importance(&candidates, &probabilities, &reference)
                }
            },
            measure => {
                let (reference, domain) =
                    (self.language_models.reference.as_ref(), self.language_models.domain.as_ref());
                measures::Sources { corpus, candidates: &candidates, reference, domain }.score(measure)?
            }
        };
        let mut ranking = Ranking::new(candidates, scores, probabilities, assessment, &self.excluded);
        if self.guidelines {
            self.follow_guidelines(&mut ranking)?;
        }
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
}
