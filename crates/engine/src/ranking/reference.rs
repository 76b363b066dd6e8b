//! General language, against which a corpus's own stands out.

use std::sync::Arc;

use rayon::prelude::*;
use termhood_lang::lower;
use termhood_lm::{Model, Scoring};

use crate::candidates::{Candidates, FormId};
use crate::error::Result;
use crate::language_models::Bound;

/// The Zipf value (log10 of uses in a billion words) given to a word that the reference lacks.
pub(crate) const UNKNOWN_ZIPF: f32 = 1.0;
/// A phrase is scored by itself, not as a sentence.
pub(crate) const PHRASE: Scoring = Scoring::new().sentence_marks(false);

pub(crate) struct Reference {
    /// The Zipf value of each word of the corpus, all its forms together.
    pub zipf: Vec<f32>,
    pub model: Option<Bound<Arc<Model>>>,
}

impl Reference {
    /// From the user's own model if there is one, or else from the language pack.
    pub fn new(candidates: &Candidates, own: Option<&Arc<Model>>) -> Result<Self> {
        let (language, vocabulary) = (&candidates.language, &candidates.vocabulary);
        let embedded = language.reference_model().map(Model::from_static).transpose()?.map(Arc::new);
        let model = own.cloned().or(embedded).map(|model| Bound::new(model, candidates));
        let zipf = |word: &crate::candidates::Word| match &model {
            Some(model) if own.is_some() && model.knows(word.commonest) => {
                model.score(&[word.commonest], PHRASE).log10 as f32 + 9.0
            }
            _ if own.is_some() => 0.0,
            _ => {
                let form = &vocabulary.form(word.commonest).text;
                let (written, fold) = (lower(form), language.fold(form, false));
                let zipf = |word: &str| language.usage(word).zipf;
                match written.contains('-') {
                    // The lists count the parts of a hyphenated word, which is far rarer than either.
                    true => written.split('-').map(zipf).fold(9.0, f32::min) - 2.5,
                    // A short form is not the ordinary word that it looks like.
                    false if fold.contains(char::is_uppercase) => zipf(&written) - 2.5,
                    false => zipf(&written).max(zipf(&fold)),
                }
            }
        };
        Ok(Self {
            zipf: vocabulary.words.par_iter().map(|word| zipf(word).max(UNKNOWN_ZIPF)).collect(),
            model,
        })
    }

    /// log10 of a word's share of general text.
    pub fn word_log10(&self, candidates: &Candidates, form: FormId) -> f64 {
        f64::from(self.zipf[candidates.vocabulary.word_id(form).0 as usize]) - 9.0
    }

    /// log10 of a phrase's share of general text. Without an n-gram model its words count as independent.
    pub fn phrase_log10(&self, candidates: &Candidates, forms: &[FormId]) -> f64 {
        let independent: f64 = forms.iter().map(|&form| self.word_log10(candidates, form)).sum();
        independent + self.cohesion(forms)
    }

    /// How much likelier, as a log10, general text makes a phrase than its words one by one.
    pub fn cohesion(&self, forms: &[FormId]) -> f64 {
        let Some(model) = self.model.as_ref().filter(|_| forms.len() > 1) else { return 0.0 };
        model.score(forms, PHRASE).log10
            - forms.iter().map(|&form| model.score(&[form], PHRASE).log10).sum::<f64>()
    }
}
