//! An extraction's settings as plain data, which flags, keyword arguments and a project's file all fill in.

use std::path::PathBuf;
use std::sync::Arc;

use super::extractor::Extractor;
use super::model::Model;
use crate::error::Result;

/// Which candidates to take, and what to rank them with. Each is an [`Extractor`]'s method of the same name.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// A list to take in place of extracted candidates.
    pub terms: Option<Vec<String>>,
    /// How often a candidate must occur.
    pub min_frequency: Option<u32>,
    /// Tag patterns in place of the language's own.
    pub patterns: Option<Vec<String>>,
    /// Words that no candidate may contain.
    pub stop_words: Option<Vec<String>>,
    /// Terms to leave out.
    pub exclude: Option<Vec<String>>,
    /// The file of a trained model.
    pub model: Option<PathBuf>,
    /// A model of general language.
    pub reference: Option<Arc<termhood_lm::Model>>,
    /// A model of the domain.
    pub domain_model: Option<Arc<termhood_lm::Model>>,
}

impl Settings {
    /// `base`, with each setting that is given here in place of its own.
    pub fn apply(self, base: Extractor) -> Result<Extractor> {
        let mut extractor = base;
        if let Some(terms) = self.terms {
            extractor = extractor.terms(terms);
        }
        if let Some(frequency) = self.min_frequency {
            extractor = extractor.min_frequency(frequency);
        }
        if let Some(patterns) = self.patterns {
            extractor = extractor.patterns(patterns);
        }
        if let Some(words) = self.stop_words {
            extractor = extractor.stop_words(words);
        }
        if let Some(terms) = self.exclude {
            extractor = extractor.exclude(terms);
        }
        if let Some(path) = self.model {
            extractor = extractor.model(Model::open(path)?);
        }
        if let Some(model) = self.reference {
            extractor = extractor.reference(model);
        }
        if let Some(model) = self.domain_model {
            extractor = extractor.domain_model(model);
        }
        Ok(extractor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;

    #[test]
    fn what_is_given_replaces_the_base_and_the_rest_stands() {
        let corpus =
            Corpus::builder().language("en").texts(["The kiln heats the clinker and the gypsum."]).unwrap();
        let base = Extractor::new().exclude(["kiln"]).stop_words(["gypsum"]);
        let settings = Settings { exclude: Some(vec!["clinker".into()]), ..Settings::default() };
        let ranking = settings.apply(base).unwrap().extract(&corpus).unwrap();
        let listed = |text| ranking.all().any(|term| term.text() == text);
        assert_eq!(["kiln", "clinker", "gypsum"].map(listed), [true, false, false]);
    }
}
