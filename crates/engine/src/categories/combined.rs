//! The default classifier: kernel ridge regression on the seeds, over all the evidence.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::evidence::Evidence;
use super::kernel::Kernel;
use super::seeds::Seed;
use super::verdict::{Judgement, NEAREST_SEEDS, Verdict};
use crate::error::{Error, Result};
use crate::vectors::{SubjectId, Subjects, nearest};

/// The noise of a seed's label, against a likeness of 1 to itself.
pub(super) const RIDGE: f64 = 0.5;
/// Added to every likeness, so that a category's share of the seeds can be learned apart from them.
pub(super) const BIAS: f64 = 1.0;
/// Unlabelled terms that stand as faint examples of no category, and how many seeds they weigh together.
const BYSTANDERS: usize = 128;
const BYSTANDER_WEIGHT: f64 = 2.0;
/// How sharply regression scores turn into confidences.
const SHARPNESS: f64 = 6.0;
/// The score at which a category without rivals has even odds.
const EVEN_SCORE: f64 = 0.3;
/// At 1 this would be a softmax, in which a common category smothers a rare one beside it.
const RIVALRY: f64 = 0.35;
/// Below 1, since many bystanders do belong to a category.
const NONE_WEIGHT: f64 = 0.5;
/// A bystander is at least this many times less certain than a seed.
const FAINTNESS: f64 = 8.0;
/// A seed of n categories is an example of each with n to this power: more than an even share.
const SHARED_SEED: f64 = -0.75;

/// A subject's score for each category, and its nearest seeds.
type Regressed = (DVector<f64>, Vec<usize>);

/// Up to `count` of `items`, evenly spaced.
pub(super) fn spaced<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|place| items[(2 * place + 1) * items.len() / (2 * count)]).collect()
}

/// Each category's score less a part of its strongest rival's, through a logistic curve. One rival is none,
/// whose score grows with what the categories' lack of 1.
fn confidences(scores: &[f64]) -> Vec<f32> {
    let odds = |score: f64| (SHARPNESS * score.clamp(-2.0, 2.0)).exp();
    let total = scores.iter().map(|&score| odds(score)).sum::<f64>()
        + odds(NONE_WEIGHT * (1.0 - scores.iter().sum::<f64>()));
    let confidence =
        |&score: &f64| 1.0 / (1.0 + odds(EVEN_SCORE) * (total - odds(score)).powf(RIVALRY) / odds(score));
    scores.iter().map(|score| confidence(score) as f32).collect()
}

/// `terms` are the subjects from which bystanders are drawn.
pub(super) fn classify(
    evidence: &Evidence,
    seeds: &[Seed],
    categories: usize,
    terms: &[SubjectId],
) -> Result<Judgement> {
    let mut references: Vec<SubjectId> = seeds.iter().map(|seed| seed.subject).collect();
    let is_seed: foldhash::HashSet<SubjectId> = references.iter().copied().collect();
    let unlabelled: Vec<SubjectId> = terms
        .iter()
        .copied()
        .filter(|&term| evidence.has_context[term] && !is_seed.contains(&term))
        .collect();
    let bystanders = spaced(&unlabelled, BYSTANDERS);
    // With positive examples alone, the bystanders are all there is to tell them from. In a short list
    // of terms, too many of them belong to a category to count for much.
    let one_sided = seeds.iter().all(|seed| seed.categories == seeds[0].categories);
    let weight =
        if one_sided { 2.0 * seeds.len() as f64 } else { BYSTANDER_WEIGHT.min(seeds.len() as f64 / 2.0) };
    let faint = RIDGE * (bystanders.len() as f64 / weight).max(FAINTNESS);
    references.extend(bystanders);

    let kernel = Kernel::new(evidence, &references);
    let likeness = |subject: SubjectId| kernel.row(&evidence.profile(subject));
    let rows: Vec<Vec<f64>> = references.par_iter().map(|&subject| likeness(subject)).collect();
    let ridge = |place: usize| if place < seeds.len() { RIDGE } else { faint };
    let gram = DMatrix::from_fn(rows.len(), rows.len(), |a, b| {
        rows[a.min(b)][a.max(b)] + BIAS + if a == b { ridge(a) } else { 0.0 }
    });
    let inverse =
        gram.cholesky().ok_or_else(|| Error::Examples("the seeds could not be told apart".into()))?.inverse();
    let targets = DMatrix::from_fn(rows.len(), categories, |place, category| match seeds.get(place) {
        // A seed of several categories is a weaker example of each.
        Some(seed) if seed.categories.contains(&category) => (seed.categories.len() as f64).powf(SHARED_SEED),
        _ => 0.0,
    });
    let coefficients = &inverse * &targets;
    // Leaving a seed out needs no refit: its residual is its coefficient over its diagonal of the inverse.
    let left_out = |seed: usize| {
        confidences((targets.row(seed) - coefficients.row(seed) / inverse[(seed, seed)]).as_slice())
    };

    evidence.subjects.corpus.check_cancelled()?;
    let regress = |subject: SubjectId| {
        evidence.has_context[subject].then(|| {
            let likeness = likeness(subject);
            let nearest = nearest(&likeness[..seeds.len()], NEAREST_SEEDS);
            (coefficients.tr_mul(&DVector::from_vec(likeness).add_scalar(BIAS)), nearest)
        })
    };
    let regressed: Vec<_> = evidence.subjects.par_all().map(regress).collect();
    let kin = kin(evidence.subjects);
    let verdict = |(own, kin): (&Option<Regressed>, &Vec<SubjectId>)| {
        let (own, nearest) = own.as_ref()?;
        let related = kin.iter().filter_map(|&other| regressed[other].as_ref());
        let (sum, count) =
            related.fold((own.clone(), 1.0), |(sum, count), (scores, _)| (sum + scores, count + 1.0));
        Some(Verdict {
            scores: confidences(((own + sum / count) / 2.0).as_slice()),
            nearest: nearest.clone(),
        })
    };
    Ok((regressed.par_iter().zip(&kin).map(verdict).collect(), (0..seeds.len()).map(left_out).collect()))
}

/// For each subject, those that it is a kind of and that are kinds of it, as *T cell* and *helper T cell* are.
fn kin(subjects: &Subjects) -> Vec<Vec<SubjectId>> {
    let (candidates, mut kin) = (subjects.candidates, vec![Vec::new(); subjects.len()]);
    for (&id, subject) in subjects.ids.iter().zip(subjects.all()) {
        let head = candidates.head(&candidates.terms[id].forms);
        let holds_head = candidates.nesting().inner[id]
            .iter()
            .filter(|nested| (nested.start.into()..nested.end.into()).contains(&head));
        for broader in holds_head.filter_map(|nested| subjects.of_candidate(nested.term)) {
            kin[subject].push(broader);
            kin[broader].push(subject);
        }
    }
    kin
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rival_lowers_a_confidence_but_less_than_in_a_softmax() {
        let (alone, rivalled) = (confidences(&[0.6, 0.0]), confidences(&[0.6, 0.6]));
        assert!(alone[0] > rivalled[0] && alone[1] < 0.1);
        assert!(rivalled[0] == rivalled[1] && rivalled[0] > 0.5);
    }

    #[test]
    fn a_sample_is_spread_evenly() {
        assert_eq!(spaced(&[0, 1, 2, 3, 4, 5], 2), [1, 4]);
        assert_eq!(spaced(&[7], 5), [7]);
    }
}
