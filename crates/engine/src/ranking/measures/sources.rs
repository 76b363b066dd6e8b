//! Feeds each measure's formula with the counts of a corpus.

use std::sync::Arc;

use rayon::prelude::*;
use termhood_lm::{Model, Trainer, Unit};

use super::measure::Measure;
use super::{contrast, nested, spread};
use crate::candidates::{Candidates, ENTROPY_UNIT, TermId};
use crate::corpus::{Corpus, Is};
use crate::error::{Error, Result};
use crate::language_models::Bound;
use crate::ranking::reference::{PHRASE, Reference};
use crate::vectors::{ContextTable, Slot};

/// What the measures draw on.
pub(in crate::ranking) struct Sources<'a> {
    pub corpus: &'a Corpus,
    pub candidates: &'a Candidates,
    pub reference: Option<&'a Arc<Model>>,
    pub domain: Option<&'a Arc<Model>>,
}

impl Sources<'_> {
    /// Scores every term that occurs; the others get 0.
    fn each(&self, score: impl Fn(TermId, f64) -> f64 + Sync) -> Vec<f64> {
        let one = |term| match self.candidates.usage(term).frequency {
            0 => 0.0,
            frequency => score(term, f64::from(frequency)),
        };
        self.candidates.par_ids().map(one).collect()
    }

    fn c_values(&self, length_factor: fn(usize) -> f64) -> Vec<f64> {
        let containers = &self.candidates.nesting().containers;
        self.each(|term, frequency| {
            let longer = containers[term];
            nested::c_value(
                length_factor(self.candidates.terms[term].forms.len()),
                frequency,
                longer.total_frequency as f64,
                longer.count,
            )
        })
    }

    fn nc_values(&self) -> Result<Vec<f64>> {
        let vocabulary = &self.candidates.vocabulary;
        let contexts = ContextTable::gather(
            [(self.corpus, Default::default())],
            vocabulary,
            self.candidates.matcher.clone(),
            |_| vec![1.0; self.candidates.len()],
            1,
        )?;
        let is_content = |word: u32| {
            vocabulary.words.get(word as usize).is_some_and(|word| {
                let form = vocabulary.form(word.commonest);
                // The first four classes are nouns, names, adjectives and verbs.
                form.is(Is::Word)
                    && !form.is(Is::Stop)
                    && 2 * word.classes[..4].iter().sum::<u64>() > word.count
            })
        };
        let adjacent = |term| {
            let near = contexts
                .of(term)
                .iter()
                .filter(|c| matches!(c.slot, Slot::Before(1) | Slot::After(1)) && is_content(c.word));
            near.map(|context| (context.word, context.count)).collect()
        };
        Ok(nested::nc_values(
            &self.c_values(nested::length_factor),
            &(0..self.candidates.len()).map(adjacent).collect::<Vec<_>>(),
        ))
    }

    fn lm_ratios(&self, reference: &Reference) -> Result<Vec<f64>> {
        let Some(general) = &reference.model else {
            let name = &self.candidates.language.rules().name;
            return Err(Error::Setting(format!(
                "there is no built-in general model of {name}: give one with --reference"
            )));
        };
        let domain = match self.domain {
            Some(model) => model.clone(),
            None => Arc::new(self.corpus.language_model(Trainer::new(3)?, Unit::Lemmas)?.into_model()),
        };
        let scoring = PHRASE.shared_vocabulary(general.model.vocabulary_size() + domain.vocabulary_size());
        let domain = Bound::new(domain, self.candidates);
        Ok(self.each(|term, _| {
            let forms = &self.candidates.terms[term].forms;
            contrast::lm_ratio(domain.score(forms, scoring).log10, general.score(forms, scoring).log10)
        }))
    }

    pub fn score(&self, measure: Measure) -> Result<Vec<f64>> {
        let candidates = self.candidates;
        let forms = |term: TermId| candidates.terms[term].forms.as_slice();
        let size = candidates.vocabulary.running_words().max(1) as f64;
        let reference = || Reference::new(candidates, self.reference);
        let against_general = |formula: fn(f64, f64, f64) -> f64| -> Result<Vec<f64>> {
            let reference = reference()?;
            Ok(self.each(|term, frequency| {
                formula(frequency, size, 10_f64.powf(reference.phrase_log10(candidates, forms(term))))
            }))
        };
        Ok(match measure {
            // The extractor scores the first two itself.
            Measure::Learned | Measure::Importance | Measure::Frequency => {
                self.each(|_, frequency| frequency)
            }
            Measure::TfIdf => self.each(|term, frequency| {
                spread::tf_idf(
                    frequency,
                    f64::from(candidates.usage(term).documents),
                    candidates.size.documents as f64,
                )
            }),
            Measure::DomainConsensus => self.each(|term, frequency| {
                spread::consensus(frequency, candidates.usage(term).entropy_sum as f64 / ENTROPY_UNIT)
            }),
            Measure::CValue => self.c_values(nested::length_factor),
            Measure::CValueOffset => self.c_values(nested::offset_length_factor),
            Measure::NcValue => self.nc_values()?,
            Measure::Basic | Measure::ComboBasic => {
                let nesting = candidates.nesting();
                self.each(|term, frequency| match (measure, nesting.containers[term].count) {
                    (Measure::Basic, longer) => nested::basic(forms(term).len(), frequency, longer),
                    (_, longer) => {
                        nested::combo_basic(forms(term).len(), frequency, longer, nesting.inner[term].len())
                    }
                })
            }
            Measure::Weirdness => {
                let reference = reference()?;
                let shares = |&form| {
                    (
                        candidates.vocabulary.word(form).count.max(1) as f64 / size,
                        10_f64.powf(reference.word_log10(candidates, form)),
                    )
                };
                self.each(|term, _| contrast::weirdness(forms(term).iter().map(shares)))
            }
            Measure::Keyness => against_general(|frequency, size, general| {
                contrast::log_likelihood(
                    frequency,
                    size,
                    general * contrast::REFERENCE_WORDS,
                    contrast::REFERENCE_WORDS,
                )
            })?,
            Measure::DomainPertinence => {
                against_general(|frequency, size, general| contrast::pertinence(frequency / size, general))?
            }
            Measure::LmRatio => self.lm_ratios(&reference()?)?,
        })
    }
}
