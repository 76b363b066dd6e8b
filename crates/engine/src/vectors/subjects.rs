//! What is being classified: some ranked terms, and any seeds that are not among them.

use std::borrow::Cow;

use foldhash::HashMap;

use super::indexing::Gate;
use crate::candidates::{Candidates, FormId, Matcher, TermId, Vocabulary};
use crate::corpus::{Corpus, Key};

/// Text that adds contexts, and nothing to the terms or their counts.
#[derive(Clone, Copy)]
pub(crate) struct Background<'a> {
    pub corpus: &'a Corpus,
    pub min_terms: usize,
}

/// Subjects are numbered from 0: first the candidates, then the others.
pub(crate) struct Subjects<'a> {
    pub corpus: &'a Corpus,
    pub background: Option<Background<'a>>,
    pub candidates: &'a Candidates,
    /// The candidates' own numbers.
    pub ids: Vec<TermId>,
    others: Vec<Vec<FormId>>,
    pub vocabulary: Cow<'a, Vocabulary>,
    pub matcher: Matcher,
}

impl<'a> Subjects<'a> {
    /// The subjects, and the number of each of the `named` terms among them.
    pub fn new(
        corpus: &'a Corpus,
        candidates: &'a Candidates,
        mut ids: Vec<TermId>,
        named: &[&str],
    ) -> (Self, Vec<u32>) {
        let found: Vec<Option<TermId>> = named.iter().map(|text| candidates.find(text)).collect();
        ids.extend(found.iter().flatten());
        ids.sort_unstable();
        ids.dedup();
        let (matcher, vocabulary) = (candidates.matcher.subset(&ids), Cow::Borrowed(&candidates.vocabulary));
        let mut subjects =
            Self { corpus, background: None, candidates, ids, others: Vec::new(), vocabulary, matcher };
        let mut by_key = HashMap::default();
        let number = |(text, found): (&&str, Option<TermId>)| match found {
            Some(id) => subjects.ids.partition_point(|&other| other < id) as u32,
            None => {
                let readings = Key::readings(&candidates.language, text);
                *by_key.entry(readings[1].parts.value).or_insert_with(|| subjects.add(text, readings))
            }
        };
        let numbers = named.iter().zip(found).map(number).collect();
        (subjects, numbers)
    }

    fn add(&mut self, text: &str, readings: [Key; 3]) -> u32 {
        let (language, number) = (&self.candidates.language, self.len() as u32);
        let forms: Vec<FormId> =
            language.forms(text).iter().map(|form| self.vocabulary.to_mut().intern(language, form)).collect();
        readings.iter().for_each(|key| self.matcher.add_folded(key.parts.value, forms.len(), number));
        self.others.push(forms);
        number
    }

    pub fn len(&self) -> usize {
        self.ids.len() + self.others.len()
    }

    pub fn forms(&self, subject: u32) -> &[FormId] {
        match self.ids.get(subject as usize) {
            Some(&id) => &self.candidates.terms[id].forms,
            None => &self.others[subject as usize - self.ids.len()],
        }
    }

    /// Its frequency in the corpus, or 0 if it was never counted.
    pub fn frequency(&self, subject: u32) -> u32 {
        self.ids.get(subject as usize).map_or(0, |&id| self.candidates.usage(id).frequency)
    }

    /// How often each word of the vocabulary stands in a subject.
    pub fn word_uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.vocabulary.words.len()];
        let forms = (0..self.len() as u32).flat_map(|subject| self.forms(subject));
        forms.for_each(|&form| uses[self.vocabulary.word_id(form).0 as usize] += 1);
        uses
    }

    /// The subject that a candidate is, if it is one.
    pub fn of_candidate(&self, id: TermId) -> Option<u32> {
        self.ids.binary_search(&id).ok().map(|subject| subject as u32)
    }

    /// The corpus and then the background, each with the gate that its documents must pass.
    pub fn corpora(&self) -> impl Iterator<Item = (&'a Corpus, Gate)> {
        let gated = |background: Background<'a>| match background.min_terms {
            0 => (background.corpus, Gate::default()),
            fewest => (background.corpus, Gate { matcher: self.matcher.clone(), fewest }),
        };
        [(self.corpus, Gate::default())].into_iter().chain(self.background.map(gated))
    }
}
