//! Foo's noun phrases, and the six features of his Table 2.

use std::sync::Arc;

use termhood_lang::{HeadSide, Language};
use termhood_lm::{Model, Scoring, Trainer, Unit};

use super::reference::{PHRASE, Reference};
use crate::candidates::{Candidates, FormId};
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::language_models::Bound;

/// The names of the features.
pub const FEATURES: [&str; 6] =
    ["words", "logprob_general", "ppl_general", "logprob_domain", "ppl_domain", "logprob_ratio"];

/// A phrase's values of [`FEATURES`].
pub type Point = [f64; FEATURES.len()];

/// A noun with its modifiers, and no determiner before it.
pub(super) fn noun_phrase_pattern(language: &Language) -> &'static str {
    match language.rules().head {
        HeadSide::Last => "((ADJ|PARTICIPLE|NOUN|PROPN) (ADJ|PARTICIPLE|NOUN|PROPN|NUM)*)? (NOUN|PROPN)",
        HeadSide::First => "ADJ? (NOUN|PROPN)+ (ADJ|PARTICIPLE)* (ADP DET? (NOUN|PROPN) (ADJ|PARTICIPLE)*)?",
    }
}

/// The n-gram models that a user gives in place of the defaults.
#[derive(Clone, Default)]
pub(super) struct LanguageModels {
    pub reference: Option<Arc<Model>>,
    pub domain: Option<Arc<Model>>,
}

/// A general and a domain language model, side by side.
pub struct Contrast {
    pub(super) general: Bound<Arc<Model>>,
    pub(super) domain: Bound<Arc<Model>>,
    scoring: Scoring,
}

impl Contrast {
    /// With the user's models, or else the built-in general one and a trigram model of the corpus.
    pub(super) fn new(models: &LanguageModels, corpus: &Corpus, candidates: &Candidates) -> Result<Self> {
        let general = Reference::new(candidates, models.reference.as_ref())?.model.ok_or_else(|| {
            let name = &candidates.language.rules().name;
            Error::Setting(format!("there is no built-in general model of {name}: give one with --reference"))
        })?;
        let domain = match &models.domain {
            Some(model) => model.clone(),
            None => Arc::new(corpus.language_model(Trainer::new(3)?, Unit::Lemmas)?.into_model()),
        };
        let scoring = PHRASE.shared_vocabulary(general.model.vocabulary_size() + domain.vocabulary_size());
        Ok(Self { general, domain: Bound::new(domain, candidates), scoring })
    }

    /// The features of a phrase.
    pub fn point(&self, forms: &[FormId]) -> Point {
        let [general, domain] = [&self.general, &self.domain].map(|model| model.score(forms, self.scoring));
        [
            forms.len() as f64,
            general.log10,
            // A model from another toolkit may give a word no probability at all.
            general.perplexity().min(1e100),
            domain.log10,
            domain.perplexity().min(1e100),
            domain.log10 / general.log10.min(-1e-6),
        ]
    }
}
