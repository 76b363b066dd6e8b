//! What a language model of a larger collection adds to the ranking of a short text.
//!
//! A small network revises the ranker's probability. The model is smoothed, so a phrase that the collection
//! never held is still judged, by its words and their pairs.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use smallvec::SmallVec;
use termhood_lm::{Model, WordId};

use super::network::{Example, Network, Schedule, sigmoid};
use super::reference::{PHRASE, Reference};
use crate::candidates::{Candidates, FormId, TermId};
use crate::corpus::Is;
use crate::error::Result;
use crate::language_models::Bound;
use crate::stored::Kind;

pub(super) const REVISER: Kind = Kind { name: "reviser", version: 1 };
pub(super) const SCHEDULE: Schedule = Schedule { steps: 30_000, rate: 0.002, decay: 0.001 };

/// How many of the text's commonest function words and marks stand for the edge of a phrase.
const EDGE_FORMS: usize = 16;

/// What the collection says of one word of the text. All are base-10 logarithms.
#[derive(Clone, Copy)]
struct WordFacts {
    /// How much likelier it is than a word that the collection lacks: about its count there.
    attested: f32,
    /// How much likelier it is there than in general language.
    weirdness: f32,
    zipf: f32,
    /// How much likelier than by chance it comes just after a function word or mark, and just before one.
    edges: [f32; 2],
}

pub(super) struct Evidence<'a> {
    candidates: &'a Candidates,
    domain: Bound<Arc<Model>>,
    words: Vec<WordFacts>,
    /// The sizes of the text and the collection, and how well they fit each other.
    setting: [f32; 3],
}

impl<'a> Evidence<'a> {
    pub fn new(candidates: &'a Candidates, reference: &Reference, model: &Arc<Model>) -> Self {
        let (vocabulary, domain) = (&candidates.vocabulary, Bound::new(model.clone(), candidates));
        // Other toolkits may set nothing aside for unknown words.
        let floor = (model.score(&[WordId::UNKNOWN], PHRASE).log10 as f32)
            .max(-(model.vocabulary_size().max(1) as f32).log10() - 1.5);
        let probability = |forms: &[FormId]| 10_f64.powf(domain.score(forms, PHRASE).log10).max(1e-30);
        let forms = (0..vocabulary.forms.len() as u32).map(FormId);
        let marks: Vec<FormId> =
            forms.filter(|&form| !is_content(candidates, form)).take(EDGE_FORMS).collect();
        let any_mark: f64 = marks.iter().map(|&mark| probability(&[mark])).sum();
        let edges = |word: FormId| {
            let pairs = |side: usize| marks.iter().map(move |&mark| [[mark, word], [word, mark]][side]);
            let seen = [0, 1].map(|side| pairs(side).map(|pair| probability(&pair)).sum::<f64>());
            seen.map(|seen| ((seen + 1e-60) / (any_mark * probability(&[word]) + 1e-60)).log10() as f32)
        };
        let describe = |(word, &zipf): (&crate::candidates::Word, &f32)| {
            let own = (domain.score(&[word.commonest], PHRASE).log10 as f32).max(floor);
            let weirdness = own - (10_f32.powf(zipf - 9.0) + 10_f32.powf(floor)).log10();
            WordFacts { attested: own - floor, weirdness, zipf, edges: edges(word.commonest) }
        };
        let words: Vec<WordFacts> = vocabulary.words.par_iter().zip(&reference.zipf).map(describe).collect();
        let (mut gain, mut tokens) = (0.0, 1.0);
        for (word, facts) in vocabulary.words.iter().zip(&words) {
            if is_content(candidates, word.commonest) {
                gain += word.count as f32 * facts.weirdness.max(0.0);
                tokens += word.count as f32;
            }
        }
        let size = (vocabulary.running_words() as f32).clamp(100.0, 20_000.0).log10();
        Self { candidates, domain, words, setting: [size, floor.clamp(-6.0, -4.0), gain / tokens] }
    }

    /// How much likelier, as a log10, the collection makes a phrase than its two parts apart.
    fn bond(&self, forms: &[FormId], cut: usize) -> f32 {
        let log10 = |forms: &[FormId]| self.domain.score(forms, PHRASE).log10 as f32;
        (log10(forms) - log10(&forms[..cut]) - log10(&forms[cut..])).clamp(-2.0, 5.0)
    }

    fn inputs(&self, term: TermId, probability: f32) -> Vec<f32> {
        let candidates = self.candidates;
        let forms = &candidates.terms[term].forms[..];
        let (length, head) = (forms.len(), candidates.head(forms));
        let outer = if 2 * head < length - 1 { length - 1 } else { 0 };
        let word = |at: usize| &self.words[candidates.vocabulary.word_id(forms[at]).0 as usize];
        let content: SmallVec<[usize; 8]> =
            (0..length).filter(|&at| at == head || is_content(candidates, forms[at])).collect();
        let probability = probability.clamp(1e-4, 1.0 - 1e-4);
        let mut inputs = vec![(probability / (1.0 - probability)).ln(), probability];
        inputs.push((candidates.usage(term).frequency.max(1) as f32).ln().min(4.0));
        inputs.extend([1, 2, 3].map(|words| f32::from(u8::from(length == words))));
        inputs.extend(self.setting);
        let facts: [fn(&WordFacts) -> f32; 3] = [|w| w.attested, |w| w.weirdness, |w| w.zipf];
        for fact in facts {
            inputs.extend([fact(word(head)), fact(word(outer))]);
            inputs.extend(spread(content.iter().map(|&at| fact(word(at)))));
        }
        inputs.extend([word(head).edges, word(outer).edges].as_flattened());
        inputs.extend(spread(forms.windows(2).map(|pair| self.bond(pair, 1))));
        // Positive only if the collection holds the whole run of three words.
        let third = |run: &[FormId]| self.bond(run, 2) - self.bond(&run[1..], 1);
        inputs.extend(spread(forms.windows(3).map(third)));
        inputs
    }

    pub fn examples(&self, probabilities: &[f32], is_term: &[bool]) -> Vec<Example> {
        let example =
            |term| Example { inputs: self.inputs(term, probabilities[term]), is_term: is_term[term] };
        self.candidates.ids().map(example).collect()
    }

    pub fn revise(&self, probabilities: &mut [f32]) -> Result<()> {
        let network: Network =
            REVISER.decode(include_bytes!("../../models/reviser.bin"), Path::new("the built-in reviser"))?;
        let found = |&(term, _): &(TermId, &mut f32)| self.candidates.usage(term).frequency > 0;
        self.candidates.par_ids().zip(probabilities).filter(found).for_each(|(term, probability)| {
            *probability = sigmoid(network.logit(&mut self.inputs(term, *probability)));
        });
        Ok(())
    }
}

fn is_content(candidates: &Candidates, form: FormId) -> bool {
    let form = candidates.vocabulary.form(form);
    form.is(Is::Word) && !form.is(Is::Stop)
}

/// The least, the greatest and the mean, or zeros if there are no values.
fn spread(values: impl ExactSizeIterator<Item = f32>) -> [f32; 3] {
    let count = values.len() as f32;
    let summary = values
        .map(|value| [value, value, value / count])
        .reduce(|[low, high, mean], [value, _, part]| [low.min(value), high.max(value), mean + part]);
    summary.unwrap_or_default()
}
