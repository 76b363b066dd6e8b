//! Sets the comparison of terms up, and runs it by either method.

use foldhash::HashMap;
use rayon::prelude::*;

use super::classification::Classification;
use super::evidence::Evidence;
use super::kernel::Kernel;
use super::meaning::meaning;
use super::names::stand_ins;
use super::seeds::Seed;
use super::verdict::{Judgement, NEAREST_SEEDS, Verdict};
use super::{combined, seeds};
use crate::candidates::{Candidates, TermId};
use crate::corpus::{AsCorpus, Corpus};
use crate::error::{Error, Result};
use crate::ranking::{Ranking, Term};
use crate::text::strings;
use crate::vectors::{Background, Knn, SubjectId, Subjects, nearest};

/// How terms are compared with seeds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Method {
    /// By their words, spelling and contexts together.
    #[default]
    Combined,
    /// By their contexts alone, as Zadeh published it.
    Knn(Knn),
}

/// Sorts ranked terms into the categories of some seeds.
#[derive(Clone, Default)]
pub struct Classifier<'a> {
    method: Method,
    background: Option<&'a Corpus>,
    min_terms: usize,
    all: bool,
    names: Vec<String>,
}

impl<'a> Classifier<'a> {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// How terms are compared.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// More text, used only for contexts and word vectors.
    pub fn background(self, corpus: &'a impl AsCorpus) -> Self {
        Self { background: Some(corpus.as_corpus()), ..self }
    }

    /// Keeps only the background documents that hold at least this many of the terms.
    pub fn min_terms(self, min_terms: usize) -> Self {
        Self { min_terms, ..self }
    }

    /// Whether to take every candidate, rather than those that are believed to be terms.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Categories by name. One that no seed has starts from the terms that are nearest to its name in meaning.
    pub fn categories(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut names: Vec<String> = strings(names).iter().map(|name| tidy(name)).collect();
        names.retain(|name| !name.is_empty() && !name.eq_ignore_ascii_case(seeds::NONE));
        names.sort_by_key(|name| name.to_lowercase());
        names.dedup_by_key(|name| name.to_lowercase());
        Self { names, ..self }
    }

    fn subjects(
        &self,
        corpus: &'a Corpus,
        ranking: &'a Ranking,
        named: &[&str],
    ) -> (Vec<TermId>, Subjects<'a>, Vec<SubjectId>) {
        let (believed, others) =
            ranking.order.split_at(if self.all { ranking.len() } else { ranking.believed().len() });
        // What the user names is a term, whatever the ranker believes.
        let known: foldhash::HashSet<TermId> =
            named.iter().filter_map(|text| ranking.candidates.find(text)).collect();
        let listed: Vec<TermId> =
            believed.iter().chain(others.iter().filter(|id| known.contains(id))).copied().collect();
        let (mut subjects, numbers) = Subjects::new(corpus, &ranking.candidates, listed.clone(), named);
        subjects.background = self.background.map(|corpus| Background { corpus, min_terms: self.min_terms });
        (listed, subjects, numbers)
    }

    /// Classifies the terms of `ranking`, which was extracted from `corpus`.
    ///
    /// A seed is a term and its category. A term may be given with several; the category `none` marks an
    /// example of none; and if every category is empty, the seeds are examples of one, called `match`.
    pub fn classify<'r>(
        &self,
        corpus: &Corpus,
        ranking: &'r Ranking,
        seeds: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Classification<'r>> {
        let mut given: Vec<(String, String)> =
            seeds.iter().map(|(term, category)| (tidy(term.as_ref()), tidy(category.as_ref()))).collect();
        given.retain(|(term, _)| !corpus.language.forms(term).is_empty());
        let stand_ins = stand_ins(corpus, ranking, &self.names, &given);
        given.extend(stand_ins.iter().cloned());
        given.sort();
        let (listed, subjects, numbers) =
            self.subjects(corpus, ranking, &given.iter().map(|(term, _)| term.as_str()).collect::<Vec<_>>());
        let (categories, mut seeds) = seeds::tidy(corpus, &given, &numbers)?;
        for seed in &mut seeds {
            subjects
                .ids
                .get(seed.subject.index())
                .inspect(|&&id| seed.text = ranking.term(id).text().to_string());
            seed.is_guess = stand_ins.iter().any(|(text, _)| *text == seed.text);
        }

        let (mut verdicts, left_out) = match self.method {
            Method::Knn(knn) => by_neighbours(knn, &subjects, &mut seeds, categories.len())?,
            Method::Combined => {
                let evidence = Evidence::gather(&subjects)?;
                seeds::retain(corpus, &mut seeds, "in a sentence of the documents", |seed| {
                    evidence.occurs[seed]
                })?;
                let believed: Vec<SubjectId> =
                    ranking.believed().filter_map(|term| subjects.of_candidate(term.id)).collect();
                combined::classify(&evidence, &seeds, categories.len(), &believed)?
            }
        };
        let places: HashMap<SubjectId, usize> = seeds
            .iter()
            .enumerate()
            .filter(|(_, seed)| !seed.is_guess)
            .map(|(place, seed)| (seed.subject, place))
            .collect();
        let row = |id: TermId| {
            let subject = subjects.of_member(id);
            (id, verdicts[subject].take(), places.get(&subject).copied())
        };
        let (calibrated, whole) =
            (matches!(self.method, Method::Combined), self.all || ranking.candidates.listed);
        let seed_meaning = |seed: &Seed| {
            let term = *subjects.ids.get(seed.subject.index())?;
            Some((meaning(&ranking.candidates, term)?, seed.categories.first().copied()))
        };
        let by_meaning = calibrated && termhood_meaning::covers(corpus.language());
        Ok(Classification {
            seed_meanings: seeds.iter().filter(|_| by_meaning).filter_map(seed_meaning).collect(),
            ranking,
            rows: listed.into_iter().map(row).collect(),
            categories,
            seeds,
            left_out,
            calibrated,
            whole,
        })
    }

    /// The terms of `ranking` that are most like `term`, with their similarities, highest first.
    pub fn similar<'r>(
        &self,
        corpus: &Corpus,
        ranking: &'r Ranking,
        term: &str,
    ) -> Result<Vec<(Term<'r>, f64)>> {
        let absent = || {
            Error::Examples(format!(
                "`{term}` does not occur in a sentence of the documents; check its spelling"
            ))
        };
        if corpus.language.forms(term).is_empty() {
            return Err(absent());
        }
        let (listed, subjects, asked) = self.subjects(corpus, ranking, &[term]);
        let (usable, similarities) = match self.method {
            Method::Knn(knn) => {
                let (usable, similarities) = knn
                    .compare(&subjects, &asked, |_, _, to_seeds| to_seeds.first().copied().unwrap_or(0.0))?;
                (!usable.is_empty(), similarities)
            }
            Method::Combined => {
                let evidence = Evidence::gather(&subjects)?;
                let kernel = Kernel::new(&evidence, &asked);
                let likeness = |subject: SubjectId| {
                    evidence.occurs[subject].then(|| kernel.row(&evidence.profile(subject))[0])
                };
                (evidence.occurs[asked[0]], subjects.par_all().map(likeness).collect())
            }
        };
        let scored = |id: TermId| {
            let subject = subjects.of_member(id);
            Some((ranking.term(id), similarities[subject].filter(|_| subject != asked[0])?))
        };
        let mut neighbours: Vec<(Term, f64)> = listed.into_iter().filter_map(scored).collect();
        neighbours.sort_by(|a, b| b.1.total_cmp(&a.1));
        if usable { Ok(neighbours) } else { Err(absent()) }
    }
}

fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Zadeh's Equation 1 for every category: the sum of the similarities of the k nearest seeds that have it.
fn by_neighbours(
    knn: Knn,
    subjects: &Subjects,
    seeds: &mut Vec<Seed>,
    categories: usize,
) -> Result<Judgement> {
    let labels: HashMap<SubjectId, Vec<usize>> =
        seeds.iter().map(|seed| (seed.subject, seed.categories.clone())).collect();
    let vote = |usable: &[SubjectId], similarities: &[f64], voters: &[usize]| {
        let mut sums = vec![0.0; categories];
        voters.iter().for_each(|&voter| {
            labels[&usable[voter]].iter().for_each(|&category| sums[category] += similarities[voter])
        });
        sums.into_iter().map(|sum: f64| sum as f32).collect::<Vec<f32>>()
    };
    let judge = |subject: SubjectId, usable: &[SubjectId], similarities: &[f64]| {
        let mut nearest = nearest(similarities, knn.k.saturating_add(1));
        let left_out = labels.contains_key(&subject).then(|| {
            let others: Vec<usize> =
                nearest.iter().copied().filter(|&seed| usable[seed] != subject).take(knn.k).collect();
            vote(usable, similarities, &others)
        });
        nearest.truncate(knn.k);
        let scores = vote(usable, similarities, &nearest);
        (Verdict { scores, nearest: nearest[..nearest.len().min(NEAREST_SEEDS)].to_vec() }, left_out)
    };
    let (usable, mut judged) =
        knn.compare(subjects, &seeds.iter().map(|seed| seed.subject).collect::<Vec<_>>(), judge)?;
    seeds::retain(subjects.corpus, seeds, "with a word in their window", |seed| usable.contains(&seed))?;
    if knn.k > seeds.len() {
        subjects.corpus.notice(format!(
            "k is reduced from {} to {}, the number of usable seeds",
            knn.k,
            seeds.len()
        ));
    }
    let left_out = usable.iter().filter_map(|&seed| judged[seed].as_mut()?.1.take()).collect();
    Ok((judged.into_iter().map(|judged| judged.map(|(verdict, _)| verdict)).collect(), left_out))
}

/// A dense vector of unit length for each of `terms`.
pub fn term_vectors(corpus: &Corpus, candidates: &Candidates, terms: &[TermId]) -> Result<Vec<Vec<f32>>> {
    let (subjects, _) = Subjects::new(corpus, candidates, terms.to_vec(), &[]);
    let evidence = Evidence::gather(&subjects)?;
    let vector = |&id: &TermId| {
        let mut vector = evidence.profile(subjects.of_member(id)).dense;
        crate::vectors::normalise(&mut vector);
        vector
    };
    Ok(terms.par_iter().map(vector).collect())
}
