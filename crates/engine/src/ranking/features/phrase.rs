//! The build of a candidate: its head, its outer word and its largest parts.

use smallvec::SmallVec;

use crate::candidates::{Candidates, TermId};

pub(super) struct Phrase {
    /// Places among the vocabulary's words.
    pub words: SmallVec<[usize; 8]>,
    pub head_at: usize,
    /// The end farthest from the head, which is the word that most often spoils a phrase.
    pub outer_at: usize,
    /// The candidates that remain without the outer word, and without the word at the other end.
    pub parts: [Option<TermId>; 2],
}

impl Phrase {
    pub fn new(candidates: &Candidates, term: TermId) -> Self {
        let forms = &candidates.terms[term].forms;
        let (length, head_at) = (forms.len(), candidates.head(forms));
        let part = |start: usize, end: usize| {
            let mut inner = candidates.nesting().inner[term].iter();
            let found = inner.find(|nested| (nested.start.into(), nested.end.into()) == (start, end));
            found.map(|nested| nested.term)
        };
        let (front, back) = (part(0, length - 1), part(1, length));
        let outer_at = if 2 * head_at < length - 1 { length - 1 } else { 0 };
        Self {
            words: forms.iter().map(|&form| candidates.vocabulary.word_id(form).0 as usize).collect(),
            head_at,
            outer_at,
            parts: if outer_at == 0 { [back, front] } else { [front, back] },
        }
    }

    pub fn head(&self) -> usize {
        self.words[self.head_at]
    }

    pub fn outer(&self) -> usize {
        self.words[self.outer_at]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;

    #[test]
    fn the_outer_word_is_the_one_farthest_from_the_head() {
        let corpus =
            Corpus::builder().language("en").texts(["The hot water pump has a rate of flow."]).unwrap();
        let list = ["hot water pump", "water pump", "hot water", "rate of flow"].map(String::from);
        let candidates = Candidates::of_list(&corpus, &list).unwrap();
        let [pump, rate] = [0, 3].map(|term| Phrase::new(&candidates, TermId(term)));
        assert_eq!((pump.head_at, pump.outer_at, pump.parts), (2, 0, [Some(TermId(1)), Some(TermId(2))]));
        assert_eq!((rate.head_at, rate.outer_at, rate.parts), (0, 2, [None, None]));
    }
}
