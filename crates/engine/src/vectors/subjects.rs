//! What is being classified: some ranked terms, and any seeds that are not among them.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use rayon::prelude::*;

use super::indexing::Gate;
use crate::candidates::{Candidates, FormId, Matcher, TermId, Vocabulary};
use crate::corpus::{Corpus, Key};

/// Text that adds contexts, and nothing to the terms or their counts.
#[derive(Clone, Copy)]
pub(crate) struct Background<'a> {
    pub corpus: &'a Corpus,
    pub min_terms: usize,
}

/// A subject, by its place: first the candidates, then the others. It indexes any list with an item for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SubjectId(u32);

impl SubjectId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<SubjectId> for u32 {
    fn from(subject: SubjectId) -> u32 {
        subject.0
    }
}

impl<T> Index<SubjectId> for Vec<T> {
    type Output = T;

    fn index(&self, subject: SubjectId) -> &T {
        &self[subject.index()]
    }
}

impl<T> IndexMut<SubjectId> for Vec<T> {
    fn index_mut(&mut self, subject: SubjectId) -> &mut T {
        &mut self[subject.index()]
    }
}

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
    ) -> (Self, Vec<SubjectId>) {
        let found: Vec<Option<TermId>> = named.iter().map(|text| candidates.find(text)).collect();
        ids.extend(found.iter().flatten());
        ids.sort_unstable();
        ids.dedup();
        let (matcher, vocabulary) = (candidates.matcher.subset(&ids), Cow::Borrowed(&candidates.vocabulary));
        let mut subjects =
            Self { corpus, background: None, candidates, ids, others: Vec::new(), vocabulary, matcher };
        let mut by_key = HashMap::default();
        let number = |(text, found): (&&str, Option<TermId>)| match found {
            Some(id) => subjects.of_member(id),
            None => {
                let readings = Key::readings(&candidates.language, text);
                *by_key.entry(readings[1].parts.value).or_insert_with(|| subjects.add(text, readings))
            }
        };
        let numbers = named.iter().zip(found).map(number).collect();
        (subjects, numbers)
    }

    fn add(&mut self, text: &str, readings: [Key; 3]) -> SubjectId {
        let (language, number) = (&self.candidates.language, self.len() as u32);
        let forms: Vec<FormId> =
            language.forms(text).iter().map(|form| self.vocabulary.to_mut().intern(language, form)).collect();
        readings.iter().for_each(|key| self.matcher.add_folded(key.parts.value, forms.len(), number));
        self.others.push(forms);
        SubjectId(number)
    }

    pub fn len(&self) -> usize {
        self.ids.len() + self.others.len()
    }

    pub fn forms(&self, subject: SubjectId) -> &[FormId] {
        match self.ids.get(subject.index()) {
            Some(&id) => &self.candidates.terms[id].forms,
            None => &self.others[subject.index() - self.ids.len()],
        }
    }

    /// Its frequency in the corpus, or 0 if it was never counted.
    pub fn frequency(&self, subject: SubjectId) -> u32 {
        self.ids.get(subject.index()).map_or(0, |&id| self.candidates.usage(id).frequency)
    }

    /// How often each word of the vocabulary stands in a subject.
    pub fn word_uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.vocabulary.words.len()];
        let forms = self.all().flat_map(|subject| self.forms(subject));
        forms.for_each(|&form| uses[self.vocabulary.word_id(form).0 as usize] += 1);
        uses
    }

    /// The subject that a candidate is, if it is one.
    pub fn of_candidate(&self, id: TermId) -> Option<SubjectId> {
        self.ids.binary_search(&id).ok().map(|place| SubjectId(place as u32))
    }

    /// The subject of a candidate that is known to be one.
    pub fn of_member(&self, id: TermId) -> SubjectId {
        SubjectId(self.ids.partition_point(|&other| other < id) as u32)
    }

    pub fn all(&self) -> impl Iterator<Item = SubjectId> + use<> {
        (0..self.len() as u32).map(SubjectId)
    }

    pub fn par_all(&self) -> impl IndexedParallelIterator<Item = SubjectId> + use<> {
        (0..self.len() as u32).into_par_iter().map(SubjectId)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_term_is_a_candidate_if_it_can_be_and_has_one_subject_in_any_spelling() {
        let corpus = Corpus::builder().language("en").texts(["The pump feeds the boiler."]).unwrap();
        let candidates = Candidates::of_list(&corpus, &["pump".into(), "boiler".into()]).unwrap();
        let (subjects, named) =
            Subjects::new(&corpus, &candidates, vec![TermId(1)], &["Valve", "pumps", "valves"]);
        assert_eq!(named, [SubjectId(2), SubjectId(0), SubjectId(2)]);
        assert_eq!(subjects.of_candidate(TermId(1)), Some(SubjectId(1)));
        assert_eq!(subjects.all().map(|subject| subjects.frequency(subject)).collect::<Vec<_>>(), [1, 1, 0]);
    }
}
