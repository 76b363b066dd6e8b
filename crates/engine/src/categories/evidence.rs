//! Everything known about each subject, as vectors whose dot products say how alike two subjects are.

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_lang::{VECTOR_DIMENSIONS, mix};
use termhood_meaning::{DIMENSIONS, covers, vector};

use super::cooccurrence::{RANK, word_vectors};
use super::spelling::{Spelling, endings, spellings};
use crate::candidates::FormId;
use crate::corpus::{Corpus, Is};
use crate::error::Result;
use crate::vectors::contexts::{Context, ContextTable, EDGE, Slot};
use crate::vectors::{Dense, Sparse, SubjectId, Subjects, add_scaled, general_vector, normalise};

/// Of the head's and of the whole term's vector in the meaning table. Most other kinds of evidence weigh 1.
const MEANING_WEIGHT: f32 = 1.5;
/// How many tokens on each side are a term's context.
const REACH: usize = 3;
/// A term's occurrences beyond this many are sampled.
const ENOUGH_OCCURRENCES: f32 = 300.0;

/// One subject's evidence. The dot product of two is the weighted mean of the cosines of its kinds.
#[derive(Default)]
pub(super) struct Profile {
    pub sparse: Vec<(u64, f32)>,
    pub dense: Vec<f32>,
    weight: f32,
}

impl Profile {
    fn add_sparse(&mut self, kind: u64, weight: f32, features: impl IntoIterator<Item = (u64, f32)>) {
        let start = self.sparse.len();
        self.sparse.extend(features.into_iter().map(|(feature, value)| (mix(feature ^ mix(kind)), value)));
        let length =
            self.sparse[start..].iter().map(|(_, value)| value * value).sum::<f32>().sqrt().max(1e-9);
        self.sparse[start..].iter_mut().for_each(|(_, value)| *value *= weight.sqrt() / length);
        self.weight += weight;
    }

    fn add_dense(&mut self, weight: f32, vectors: &Dense, words: impl IntoIterator<Item = (usize, f32)>) {
        let start = self.dense.len();
        self.dense.resize(start + vectors.width, 0.0);
        let sum = &mut self.dense[start..];
        words.into_iter().for_each(|(word, factor)| add_scaled(sum, factor, vectors.row(word)));
        normalise(sum);
        sum.iter_mut().for_each(|value| *value *= weight.sqrt());
        self.weight += weight;
    }

    fn finish(mut self) -> Self {
        let scale = self.weight.sqrt().recip();
        self.dense
            .iter_mut()
            .chain(self.sparse.iter_mut().map(|(_, value)| value))
            .for_each(|value| *value *= scale);
        self
    }
}

pub(super) struct Evidence<'a> {
    pub subjects: &'a Subjects<'a>,
    /// Whether each subject was seen at all, and whether beside any word.
    pub occurs: Vec<bool>,
    pub has_context: Vec<bool>,
    table: ContextTable,
    contexts: Sparse,
    spellings: Vec<Spelling>,
    /// By word: the reduced contexts of all the subjects that it heads.
    head_contexts: Dense,
    words: [Dense; 2],
    general: Option<Dense>,
    /// By word: its vector in the multilingual table.
    meanings: Option<Dense>,
}

impl<'a> Evidence<'a> {
    pub fn gather(subjects: &'a Subjects<'a>) -> Result<Self> {
        let vocabulary = &*subjects.vocabulary;
        let shares = |corpus: &Corpus| {
            let growth = corpus.tokens() as f32 / subjects.corpus.tokens() as f32;
            subjects
                .all()
                .map(|subject| ENOUGH_OCCURRENCES / (subjects.frequency(subject).max(1) as f32 * growth))
                .collect()
        };
        let table =
            ContextTable::gather(subjects.corpora(), vocabulary, subjects.matcher.clone(), shares, REACH)?;
        let occurs = subjects.all().map(|subject| !table.of(subject.index()).is_empty()).collect();
        let has_context =
            subjects.all().map(|s| table.of(s.index()).iter().any(|context| context.word != EDGE)).collect();

        let mut columns = HashMap::<(u32, i8), u32>::default();
        let mut row = |subject: SubjectId| {
            let mut row = Vec::new();
            for context in table.of(subject.index()) {
                let place = match context.slot {
                    Slot::Before(distance) => -(distance.min(2) as i8),
                    Slot::After(distance) => distance.min(2) as i8,
                };
                let next = columns.len() as u32;
                row.push((*columns.entry((context.word, place)).or_insert(next), context.count as f32));
            }
            row.sort_unstable_by_key(|&(column, _)| column);
            row.chunk_by(|a, b| a.0 == b.0)
                .map(|same| (same[0].0, same.iter().map(|(_, count)| count).sum()))
                .collect()
        };
        let rows = subjects.all().map(&mut row).collect();
        let contexts = Sparse { rows, columns: columns.len() }.ppmi();

        let mut headed = vec![Vec::new(); vocabulary.words.len()];
        for subject in subjects.all().filter(|&subject| !subjects.forms(subject).is_empty()) {
            let forms = subjects.forms(subject);
            headed
                [vocabulary.word_id(forms[vocabulary.head(&subjects.candidates.language, forms)]).0 as usize]
                .push((subject.into(), 1.0));
        }
        let head_contexts = Sparse { rows: headed, columns: subjects.len() }
            .times(&contexts.times(&contexts.basis(RANK)).standardise());

        let language = &subjects.candidates.language;
        let general = language.has_vectors().then(|| {
            let mut general = Dense::zeros(vocabulary.words.len(), VECTOR_DIMENSIONS);
            general.rows_mut().zip(&vocabulary.words).for_each(|(row, word)| {
                general_vector(language, &vocabulary.form(word.commonest).text)
                    .inspect(|vector| row.copy_from_slice(vector));
            });
            general.standardise()
        });
        let meanings = covers(language.code()).then(|| {
            let mut meanings = Dense::zeros(vocabulary.words.len(), DIMENSIONS);
            meanings.rows_mut().zip(&vocabulary.words).for_each(|(row, word)| {
                vector(&vocabulary.form(word.commonest).text).inspect(|vector| row.copy_from_slice(vector));
            });
            meanings.standardise()
        });
        let (spellings, words) = (spellings(subjects), word_vectors(subjects)?);
        Ok(Self {
            subjects,
            occurs,
            has_context,
            table,
            contexts,
            spellings,
            head_contexts,
            words,
            general,
            meanings,
        })
    }

    pub fn profile(&self, subject: SubjectId) -> Profile {
        let (language, vocabulary) = (&self.subjects.candidates.language, &*self.subjects.vocabulary);
        let (forms, mut profile) = (self.subjects.forms(subject), Profile::default());
        let number = |form: FormId| vocabulary.word_id(form).0 as usize;
        let head_form = forms[vocabulary.head(language, forms)];
        let head = number(head_form);
        let is_content =
            |form: FormId| vocabulary.form(form).is(Is::Word) && !vocabulary.form(form).is(Is::Stop);
        let content =
            || forms.iter().filter(|&&form| form == head_form || is_content(form)).map(|&form| number(form));
        let each = |features: &[u64]| features.iter().map(|&feature| (feature, 1.0)).collect::<Vec<_>>();

        let spelling = &self.spellings[head];
        profile.add_sparse(
            0,
            if language.rules().closed_compounds { 1.5 } else { 0.5 },
            each(&spelling.head),
        );
        profile.add_sparse(1, 1.0, content().flat_map(|word| self.spellings[word].ngrams.iter().copied()));
        profile.add_sparse(2, 1.0, each(&spelling.shape));
        profile.add_sparse(3, 1.0, each(&endings(&vocabulary.form(forms[forms.len() - 1]).text)));
        let contexts = self.contexts.rows[subject].iter();
        profile.add_sparse(4, 2.0, contexts.map(|&(column, value)| (u64::from(column), value)));

        let [near, wide] = &self.words;
        let meaning = self.general.as_ref().or(self.meanings.as_ref()).unwrap_or(wide);
        for vectors in [&self.head_contexts, near, wide].into_iter().chain(&self.general) {
            profile.add_dense(1.0, vectors, [(head, 1.0)]);
        }
        profile.add_dense(1.0, near, content().filter(|&word| word != head).map(|word| (word, 1.0)));
        for vectors in [wide].into_iter().chain(&self.general) {
            profile.add_dense(1.0, vectors, content().map(|word| (word, 1.0)));
        }
        // What the neighbours mean carries over between terms that have not one neighbour in common.
        let around = self.table.of(subject.index()).iter().filter(|context| context.word != EDGE);
        let weighted = |context: &Context| (context.word as usize, (context.count as f32).sqrt());
        profile.add_dense(
            1.0,
            meaning,
            around.clone().filter(|context| context.slot == Slot::Before(1)).map(weighted),
        );
        profile.add_dense(2.0, meaning, around.map(weighted));
        if let Some(meanings) = &self.meanings {
            profile.add_dense(MEANING_WEIGHT, meanings, [(head, 1.0)]);
            profile.add_dense(MEANING_WEIGHT, meanings, content().map(|word| (word, 1.0)));
        }
        profile.finish()
    }
}
