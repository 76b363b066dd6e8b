//! Everything known about each subject, as vectors whose dot products say how alike two subjects are.

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_lang::{VECTOR_DIMENSIONS, lower, mix, stable_hash};

use super::Subjects;
use super::contexts::{ContextTable, Slot};
use super::cooccurrence::{RANK, word_vectors};
use crate::Result;
use crate::candidates::FormId;
use crate::corpus::{Corpus, Is};
use crate::vectors::{Dense, Sparse, add_scaled, general_vector, normalise};

const REACH: usize = 3;
/// A term's occurrences beyond this many are sampled.
const ENOUGH_OCCURRENCES: f32 = 300.0;

/// One subject's evidence. Each kind has unit length, times the root of its weight.
#[derive(Default)]
pub(super) struct Profile {
    pub sparse: Vec<(u64, f32)>,
    pub dense: Vec<f32>,
}

impl Profile {
    fn add_sparse(&mut self, kind: u64, weight: f32, features: impl IntoIterator<Item = (u64, f32)>) {
        let start = self.sparse.len();
        self.sparse.extend(features.into_iter().map(|(feature, value)| (mix(feature ^ mix(kind)), value)));
        let length =
            self.sparse[start..].iter().map(|(_, value)| value * value).sum::<f32>().sqrt().max(1e-9);
        self.sparse[start..].iter_mut().for_each(|(_, value)| *value *= weight.sqrt() / length);
    }

    fn add_dense<'a>(
        &mut self,
        weight: f32,
        width: usize,
        parts: impl IntoIterator<Item = (f32, &'a [f32])>,
    ) {
        let start = self.dense.len();
        self.dense.resize(start + width, 0.0);
        let sum = &mut self.dense[start..];
        parts.into_iter().for_each(|(factor, vector)| add_scaled(sum, factor, vector));
        normalise(sum);
        sum.iter_mut().for_each(|value| *value *= weight.sqrt());
    }
}

pub(super) struct Evidence<'a> {
    pub subjects: &'a Subjects<'a>,
    /// Whether each subject was seen at all, and whether beside any word.
    pub occurs: Vec<bool>,
    pub has_context: Vec<bool>,
    contexts: Sparse,
    basis: Dense,
    /// By word: the reduced contexts of all the subjects that it heads.
    head_contexts: Dense,
    words: [Dense; 2],
    general: Dense,
}

fn shape(form: &str) -> u64 {
    let class = |c: char| {
        if c.is_lowercase() {
            'x'
        } else if c.is_uppercase() {
            'X'
        } else if c.is_numeric() {
            '9'
        } else {
            c
        }
    };
    let mut classes: Vec<char> = form.chars().map(class).collect();
    classes.dedup();
    stable_hash(&classes.into_iter().collect::<String>())
}

fn character_ngrams(word: &str) -> Vec<(u64, f32)> {
    let marked = format!("<{word}>");
    let cuts: Vec<usize> = marked.char_indices().map(|(at, _)| at).chain([marked.len()]).collect();
    let grams = (3..=5)
        .flat_map(|length| cuts.windows(length + 1))
        .map(|cuts| stable_hash(&marked[cuts[0]..cuts[cuts.len() - 1]]));
    grams.map(|gram| (gram, 1.0)).collect()
}

impl<'a> Evidence<'a> {
    pub fn gather(subjects: &'a Subjects<'a>) -> Result<Self> {
        let (vocabulary, all) = (&*subjects.vocabulary, 0..subjects.len() as u32);
        let shares = |corpus: &Corpus| {
            let growth = corpus.tokens() as f32 / subjects.corpus.tokens() as f32;
            all.clone()
                .map(|subject| ENOUGH_OCCURRENCES / (subjects.frequency(subject).max(1) as f32 * growth))
                .collect()
        };
        let table =
            ContextTable::gather(subjects.corpora(), vocabulary, subjects.matcher.clone(), shares, REACH)?;
        let occurs = all.clone().map(|subject| !table.of(subject as usize).is_empty()).collect();
        let has_context = all
            .clone()
            .map(|s| table.of(s as usize).iter().any(|context| context.word != super::contexts::EDGE))
            .collect();

        let mut columns = HashMap::<(u32, i8), u32>::default();
        let mut row = |subject: u32| {
            let mut row = Vec::new();
            for context in table.of(subject as usize) {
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
        let rows = all.clone().map(&mut row).collect();
        let contexts = Sparse { rows, columns: columns.len() }.ppmi();
        drop(table);
        let basis = contexts.basis(RANK);

        let mut headed = vec![Vec::new(); vocabulary.words.len()];
        for subject in all.clone().filter(|&subject| !subjects.forms(subject).is_empty()) {
            let forms = subjects.forms(subject);
            headed
                [vocabulary.word_id(forms[vocabulary.head(&subjects.candidates.language, forms)]).0 as usize]
                .push((subject, 1.0));
        }
        let head_contexts =
            Sparse { rows: headed, columns: subjects.len() }.times(&contexts.times(&basis).standardise());

        let mut general = Dense::zeros(vocabulary.words.len(), VECTOR_DIMENSIONS);
        general.rows_mut().zip(&vocabulary.words).for_each(|(row, word)| {
            general_vector(&subjects.candidates.language, &vocabulary.form(word.commonest).text)
                .inspect(|vector| row.copy_from_slice(vector));
        });
        Ok(Self {
            subjects,
            occurs,
            has_context,
            contexts,
            basis,
            head_contexts,
            words: word_vectors(subjects)?,
            general: general.standardise(),
        })
    }

    pub fn profile(&self, subject: u32) -> Profile {
        let (language, vocabulary) = (&self.subjects.candidates.language, &*self.subjects.vocabulary);
        let (forms, mut profile) = (self.subjects.forms(subject), Profile::default());
        let head = forms[vocabulary.head(language, forms)];
        let number = |form: FormId| vocabulary.word_id(form).0 as usize;
        let written = |form: FormId| vocabulary.form(vocabulary.word(form).commonest).text.as_str();
        let content = || {
            forms.iter().copied().filter(|&form| {
                form == head || vocabulary.form(form).is(Is::Word) && !vocabulary.form(form).is(Is::Stop)
            })
        };
        let head_fold = language.fold(&lower(written(head)), true);
        let head_part = language.compound_head(head_fold.rsplit(' ').next().unwrap_or_default());
        let contexts = &self.contexts.rows[subject as usize];

        profile.add_sparse(0, 1.0, [(stable_hash(head_part), 1.0)]);
        profile.add_sparse(1, 1.0, character_ngrams(&head_fold));
        profile.add_sparse(2, 1.0, content().map(|form| (number(form) as u64, 1.0)));
        profile.add_sparse(3, 1.0, [(shape(written(head)), 1.0)]);
        profile.add_sparse(4, 1.0, contexts.iter().map(|&(column, value)| (u64::from(column), value)));
        profile.add_dense(
            1.0,
            RANK,
            contexts.iter().map(|&(column, value)| (value, self.basis.row(column as usize))),
        );
        profile.add_dense(1.0, RANK, [(1.0, self.head_contexts.row(number(head)))]);
        for vectors in [&self.words[0], &self.words[1], &self.general] {
            profile.add_dense(1.0, vectors.width, [(1.0, vectors.row(number(head)))]);
            profile.add_dense(1.0, vectors.width, content().map(|form| (1.0, vectors.row(number(form)))));
        }
        profile
    }
}
