//! The second look: what the first scores of related terms say about a term.

use super::features::{Group, Row};
use crate::candidates::{Candidates, FormId, TermId};

/// A mean that starts from the corpus's own.
#[derive(Clone, Copy, Default)]
struct Pool {
    sum: f32,
    count: f32,
}

impl Pool {
    fn add(&mut self, probability: f32) {
        (self.sum, self.count) = (self.sum + probability, self.count + 1.0);
    }

    /// The mean without a term's own probability.
    fn without(self, own: Option<f32>, prior: f32) -> f32 {
        (self.sum - own.unwrap_or(0.0) + prior) / (self.count + if own.is_some() { 0.0 } else { 1.0 })
    }
}

pub(super) struct Relatives {
    first: Vec<f32>,
    prior: f32,
    /// For each word: the phrases that it heads, those where it stands elsewhere, and the word alone.
    headed: Vec<Pool>,
    modified: Vec<Pool>,
    alone: Vec<f32>,
    best_container: Vec<f32>,
}

impl Relatives {
    pub fn new(candidates: &Candidates, first: Vec<f32>) -> Self {
        let words = candidates.vocabulary.words.len();
        let (mut headed, mut modified, mut alone) =
            (vec![Pool::default(); words], vec![Pool::default(); words], vec![0.0; words]);
        let mut best_container = vec![0.0_f32; first.len()];
        for ((term, inner), &probability) in
            candidates.terms.iter().zip(&candidates.nesting().inner).zip(&first)
        {
            let head = candidates.head(&term.forms);
            for (at, &form) in term.forms.iter().enumerate() {
                let word = candidates.vocabulary.word_id(form).0 as usize;
                match term.forms.len() {
                    1 => alone[word] = probability,
                    _ if at == head => headed[word].add(probability),
                    _ => modified[word].add(probability),
                }
            }
            for nested in inner {
                best_container[nested.term] = best_container[nested.term].max(probability);
            }
        }
        let prior = (first.iter().map(|&p| f64::from(p)).sum::<f64>() / first.len().max(1) as f64) as f32;
        Self { first, prior, headed, modified, alone, best_container }
    }

    pub fn describe(&self, candidates: &Candidates, number: TermId, row: &mut Row) {
        let (forms, own) = (&candidates.terms[number].forms, self.first[number]);
        let (length, head) = (forms.len(), candidates.head(forms));
        let outer = if 2 * head < length - 1 { length - 1 } else { 0 };
        let word = |form: FormId| candidates.vocabulary.word_id(form).0 as usize;
        let pooled = Some(own).filter(|_| length > 1);
        let inner = &candidates.nesting().inner[number];
        let part = |start: usize, end: usize| {
            let found = inner
                .iter()
                .find(|nested| (usize::from(nested.start), usize::from(nested.end)) == (start, end));
            found.map_or(0.0, |nested| self.first[nested.term])
        };
        let (front, back) = (part(0, length - 1), part(1, length));
        row.group(Group::Relatives, if outer == 0 { [back, front] } else { [front, back] }).and([
            self.headed[word(forms[head])].without(pooled, self.prior),
            self.modified[word(forms[outer])].without(pooled.filter(|_| outer != head), self.prior),
            if length > 1 { self.alone[word(forms[head])] } else { 0.0 },
            if length > 1 { self.alone[word(forms[outer])] } else { 0.0 },
            self.best_container[number],
            inner.iter().map(|nested| self.first[nested.term]).fold(0.0, f32::max),
        ]);
    }
}
