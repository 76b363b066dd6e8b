//! Training on a user's labels, and the estimate of how good the result is.

use rayon::prelude::*;

use super::assessment::Assessment;
use super::extractor::Extractor;
use super::features::Features;
use super::foo::Point;
use super::model::{Learned, Machine, Model, verdicts};
use super::ranker::Ranker;
use super::svm::{Platt, Scaling, Svm};
use crate::candidates::TermId;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::evaluate::Evaluation;

const FOLDS: usize = 5;
/// An SVM's training grows with the square of the examples, or faster.
const MOST_SVM_LABELS: usize = 20_000;

/// What kind of model to train.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Learner {
    /// The built-in ranker, moved towards the labels.
    #[default]
    Ranker,
    /// Foo's support vector machine over the scores of a general and a domain language model.
    Svm,
}

/// How well labels were predicted by models trained without them, in five-fold cross-validation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HeldOut {
    /// How many labels were usable.
    pub labels: usize,
    /// The share of them that are terms, which is the precision of accepting everything.
    pub accepted: f64,
    /// The precision of calling a phrase a term when it is likelier to be one than not.
    pub precision: f64,
    /// The recall of doing so.
    pub recall: f64,
    /// The average precision of the labelled phrases, ranked.
    pub average_precision: f64,
    /// The same for the ranker as it was before training.
    pub untrained_average_precision: f64,
}

/// The average precision of scored verdicts. Ties go against the terms.
pub fn average_precision(scored: &[(f64, bool)]) -> f64 {
    let mut ranked = scored.to_vec();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let terms = ranked.iter().filter(|(_, is_term)| *is_term).count();
    Evaluation::of_verdicts(ranked.into_iter().map(|(_, is_term)| is_term), terms).average_precision()
}

/// The precision and recall of accepting the verdicts whose score is above `threshold`.
pub fn precision_and_recall(scored: &[(f64, bool)], threshold: f64) -> (f64, f64) {
    let count = |keep: &dyn Fn(f64, bool) -> bool| scored.iter().filter(|&&(s, t)| keep(s, t)).count() as f64;
    let found = count(&|score, is_term| score > threshold && is_term);
    (found / count(&|score, _| score > threshold).max(1.0), found / count(&|_, is_term| is_term).max(1.0))
}

impl HeldOut {
    /// `None` unless every fold held both verdicts.
    fn new(trained: &[(f64, bool)], untrained: &[(f64, bool)]) -> Option<Self> {
        let (labels, terms) = (trained.len(), trained.iter().filter(|(_, is_term)| *is_term).count());
        let (precision, recall) = precision_and_recall(trained, 0.5);
        (terms.min(labels - terms) >= FOLDS).then(|| Self {
            labels,
            accepted: terms as f64 / labels as f64,
            precision,
            recall,
            average_precision: average_precision(trained),
            untrained_average_precision: average_precision(untrained),
        })
    }
}

/// The examples to train on and to test on in each fold, which has its share of both verdicts.
fn folds<T: Copy>(examples: &[(T, bool)]) -> Vec<[Vec<(T, bool)>; 2]> {
    let mut dealt = examples.to_vec();
    fastrand::Rng::with_seed(0).shuffle(&mut dealt);
    dealt.sort_by_key(|&(_, is_term)| is_term);
    let part = |fold: usize, tested: bool| {
        dealt.iter().enumerate().filter(|(at, _)| (at % FOLDS == fold) == tested).map(|(_, &e)| e).collect()
    };
    (0..FOLDS).map(|fold| [part(fold, false), part(fold, true)]).collect()
}

fn scored(probabilities: &[f32], verdicts: &[(TermId, bool)]) -> Vec<(f64, bool)> {
    verdicts.iter().map(|&(term, is_term)| (f64::from(probabilities[term]), is_term)).collect()
}

/// The features of a corpus with some labels, and the ranker to start from.
struct Start<'a> {
    ranker: &'a Ranker,
    features: Features,
    verdicts: Vec<(TermId, bool)>,
    untrained: Vec<(f64, bool)>,
}

impl Extractor {
    fn start(&self, corpus: &Corpus, labels: &[(String, bool)]) -> Result<Start<'_>> {
        corpus.require_tags()?;
        if self.machine().is_some() {
            return Err(Error::Setting("an SVM cannot be trained further; leave out --model".into()));
        }
        let candidates = self.clone().also(labels.iter().map(|(text, _)| text)).candidates(corpus)?;
        let verdicts = verdicts(corpus, &candidates, labels)?;
        let (ranker, features) = self.ranker(candidates)?;
        let assessment = Assessment::new(ranker, features)?;
        let untrained = scored(&assessment.probabilities(), &verdicts);
        Ok(Start { ranker, features: assessment.features, verdicts, untrained })
    }

    /// Trains a ranker on phrases of the corpus that are labelled as terms (`true`) or not.
    ///
    /// It starts from the built-in ranker, or from [`Extractor::model`], so a hundred labels already help.
    pub fn train(&self, corpus: &Corpus, labels: &[(String, bool)]) -> Result<Model> {
        let start = self.start(corpus, labels)?;
        Ok(Model(Learned::Ranker(start.ranker.tuned(&start.features, &start.verdicts)?)))
    }

    /// Trains either kind of model, and estimates how good it is if there are five labels of each verdict.
    pub fn train_with(
        &self,
        learner: Learner,
        corpus: &Corpus,
        labels: &[(String, bool)],
    ) -> Result<(Model, Option<HeldOut>)> {
        let Start { ranker, mut features, verdicts, untrained } = self.start(corpus, labels)?;
        let mut held_out = Vec::new();
        let learned = match learner {
            Learner::Ranker => {
                if self.language_models.domain.is_some() {
                    corpus.notice("the ranker is trained without the domain model; give that to `extract`");
                }
                for [taught, tested] in folds(&verdicts) {
                    corpus.check_cancelled()?;
                    let assessment = Assessment::new(&ranker.tuned(&features, &taught)?, features)?;
                    held_out.extend(scored(&assessment.probabilities(), &tested));
                    features = assessment.features;
                }
                Learned::Ranker(ranker.tuned(&features, &verdicts)?)
            }
            Learner::Svm if verdicts.len() > MOST_SVM_LABELS => {
                return Err(Error::Examples(format!(
                    "there are {} labels; give the SVM at most {MOST_SVM_LABELS}, or train the ranker",
                    verdicts.len()
                )));
            }
            Learner::Svm => {
                let contrast = self.contrast(corpus, &features.candidates)?;
                let point = |term: TermId| contrast.point(&features.candidates.terms[term].forms);
                let examples: Vec<(Point, bool)> = verdicts.iter().map(|&(t, v)| (point(t), v)).collect();
                let test = |[taught, tested]: [Vec<(Point, bool)>; 2]| {
                    let svm = Svm::fit(&taught, Scaling::standard);
                    tested.into_iter().map(move |(point, is_term)| (svm.decision(&point), is_term))
                };
                held_out = folds(&examples).into_par_iter().flat_map_iter(test).collect();
                let platt = Platt::fit(&held_out);
                held_out.iter_mut().for_each(|(score, _)| *score = platt.probability(*score).into());
                Learned::Svm(Machine {
                    language: corpus.language().to_string(),
                    svm: Svm::fit(&examples, Scaling::standard),
                    platt,
                    domain: contrast.domain.model,
                    reference: self.language_models.reference.clone(),
                })
            }
        };
        Ok((Model(learned), HeldOut::new(&held_out, &untrained)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_tested_once_and_never_by_a_model_that_saw_it() {
        let examples: Vec<(usize, bool)> = (0..23).map(|number| (number, number < 5)).collect();
        let mut all = Vec::new();
        for [taught, tested] in folds(&examples) {
            assert_eq!(taught.len() + tested.len(), examples.len());
            assert!(tested.iter().all(|example| !taught.contains(example)));
            assert_eq!(tested.iter().filter(|(_, is_term)| *is_term).count(), 1);
            all.extend(tested);
        }
        all.sort_unstable();
        assert_eq!(all, examples);
    }

    #[test]
    fn scores_agree_with_a_worked_example() {
        let scored = [(0.9, true), (0.6, true), (0.6, false), (0.2, true), (0.1, true)];
        assert_eq!(precision_and_recall(&scored, 0.5), (2.0 / 3.0, 0.5));
        assert!((average_precision(&scored) - (1.0 + 2.0 / 3.0 + 0.75 + 0.8) / 4.0).abs() < 1e-12);
    }
}
