//! Foo's noun phrases, and the six features of his Table 2.

use std::sync::Arc;

use termhood_lang::{HeadSide, Language};
use termhood_lm::{Model, Scoring, Trainer, Unit};

use super::Extractor;
use super::reference::{PHRASE, Reference};
use crate::candidates::{Candidates, FormId};
use crate::corpus::Corpus;
use crate::language_models::Bound;
use crate::{Error, Result};

pub(crate) const FEATURES: [&str; 6] =
    ["words", "logprob_general", "ppl_general", "logprob_domain", "ppl_domain", "logprob_ratio"];

/// A phrase's values of [`FEATURES`].
pub(crate) type Point = [f64; FEATURES.len()];

/// A noun with its modifiers, and no determiner before it.
pub(super) fn noun_phrase_pattern(language: &Language) -> &'static str {
    match language.rules().head {
        HeadSide::Last => "((ADJ|PARTICIPLE|NOUN|PROPN) (ADJ|PARTICIPLE|NOUN|PROPN|NUM)*)? (NOUN|PROPN)",
        HeadSide::First => "ADJ? (NOUN|PROPN)+ (ADJ|PARTICIPLE)* (ADP DET? (NOUN|PROPN) (ADJ|PARTICIPLE)*)?",
    }
}

/// A general and a domain language model, side by side.
pub(crate) struct Contrast {
    pub(super) general: Bound<Arc<Model>>,
    pub(super) domain: Bound<Arc<Model>>,
    scoring: Scoring,
}

impl Contrast {
    /// With the extractor's models, or else the built-in general one and a trigram model of the corpus.
    pub fn new(extractor: &Extractor, corpus: &Corpus, candidates: &Candidates) -> Result<Self> {
        let general = Reference::new(candidates, extractor.reference.as_ref())?.model.ok_or_else(|| {
            let name = &candidates.language.rules().name;
            Error::Setting(format!("there is no built-in general model of {name}: give one with --reference"))
        })?;
        let domain = match &extractor.domain {
            Some(model) => model.clone(),
            None => Arc::new(corpus.language_model(Trainer::new(3)?, Unit::Lemmas)?.into_model()),
        };
        let scoring = PHRASE.shared_vocabulary(general.model.vocabulary_size() + domain.vocabulary_size());
        Ok(Self { general, domain: Bound::new(domain, candidates), scoring })
    }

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
