//! The second look: what the first scores of related terms say about a term.

use super::meanings::Meanings;
use super::phrase::Phrase;
use super::row::{Group, Row};
use super::subject::{Relevance, relevance};
use super::words::WordFacts;
use crate::candidates::{Candidates, TermId};

/// Probabilities, whose mean starts from the corpus's own.
#[derive(Clone, Copy, Default)]
struct Pool {
    sum: f32,
    count: f32,
}

impl Pool {
    fn add(&mut self, probability: f32) {
        (self.sum, self.count) = (self.sum + probability, self.count + 1.0);
    }

    /// The mean with the prior as one more member, and without a term's own probability.
    fn without(self, own: Option<f32>, prior: f32) -> f32 {
        (self.sum - own.unwrap_or(0.0) + prior) / (self.count + if own.is_some() { 0.0 } else { 1.0 })
    }
}

/// The first scores of the candidates that have one word.
#[derive(Clone, Copy, Default)]
struct Family {
    headed: Pool,
    modified: Pool,
    alone: f32,
}

pub(crate) struct Relatives {
    /// By term.
    first: Vec<f32>,
    best_container: Vec<f32>,
    prior: f32,
    /// By word.
    families: Vec<Family>,
    pub(super) relevance: Vec<Relevance>,
}

impl Relatives {
    /// `first` is each candidate's probability at the first look.
    pub(super) fn new(
        candidates: &Candidates,
        facts: &[WordFacts],
        meanings: Option<&Meanings>,
        first: Vec<f32>,
    ) -> Self {
        let mut families = vec![Family::default(); candidates.vocabulary.words.len()];
        let mut best_container = vec![0.0_f32; first.len()];
        for (term, &probability) in candidates.ids().zip(&first) {
            let forms = &candidates.terms[term].forms;
            let head = candidates.head(forms);
            for (at, &form) in forms.iter().enumerate() {
                let family = &mut families[candidates.vocabulary.word_id(form).0 as usize];
                match forms.len() {
                    1 => family.alone = probability,
                    _ if at == head => family.headed.add(probability),
                    _ => family.modified.add(probability),
                }
            }
            for nested in &candidates.nesting().inner[term] {
                best_container[nested.term] = best_container[nested.term].max(probability);
            }
        }
        let prior = (first.iter().map(|&p| f64::from(p)).sum::<f64>() / first.len().max(1) as f64) as f32;
        let relevance = relevance(candidates, facts, meanings, &first, prior);
        Self { first, best_container, prior, families, relevance }
    }

    /// Relatives that say nothing, from which the names of the features can be had.
    pub fn blank(candidates: &Candidates) -> Self {
        let (scores, words) = (vec![0.0; candidates.len()], candidates.vocabulary.words.len());
        let (families, relevance) = (vec![Family::default(); words], vec![Relevance::default(); words]);
        Self { first: scores.clone(), best_container: scores, prior: 0.0, families, relevance }
    }

    /// A term's probability at the first look.
    pub fn first(&self, term: TermId) -> f32 {
        self.first[term]
    }

    /// Adds to a term's own features.
    pub(super) fn describe(&self, candidates: &Candidates, term: TermId, phrase: &Phrase, row: &mut Row) {
        let (head, outer) = (self.families[phrase.head()], self.families[phrase.outer()]);
        let is_phrase = phrase.words.len() > 1;
        let pooled = is_phrase.then_some(self.first[term]);
        let parts = phrase.parts.map(|part| part.map_or(0.0, |part| self.first[part]));
        let inner = candidates.nesting().inner[term].iter().map(|nested| self.first[nested.term]);
        row.start(Group::Relatives);
        row.parts("part_score", &["without_outer", "without_other"], parts);
        row.put("same_head_score", head.headed.without(pooled, self.prior));
        let modifies = pooled.filter(|_| phrase.outer_at != phrase.head_at);
        row.put("same_modifier_score", outer.modified.without(modifies, self.prior));
        row.parts(
            "word_score",
            &["head", "outer"],
            if is_phrase { [head.alone, outer.alone] } else { [0.0; 2] },
        );
        row.put("best_container_score", self.best_container[term]);
        row.put("best_inner_score", inner.fold(0.0, f32::max));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_left_out_of_its_own_pool() {
        let mut pool = Pool::default();
        [0.75, 0.25].into_iter().for_each(|probability| pool.add(probability));
        assert_eq!(pool.without(Some(0.75), 0.5), (0.25 + 0.5) / 2.0);
        assert_eq!(pool.without(None, 0.5), 0.5);
    }
}
