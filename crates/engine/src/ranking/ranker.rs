//! The learned ranker: one network scores each candidate, and a second looks again with its relatives' scores.

use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::{Features, Group, Row};
use super::network::{Example, Network, Schedule, sigmoid};
use super::relatives::Relatives;
use crate::candidates::TermId;
use crate::error::{Error, Result};
use crate::stored::Kind;

/// The version names the features too: other features need another version, beside this one.
pub(super) const RANKER: Kind = Kind { name: "ranker", version: 1 };
const FROM_SCRATCH: Schedule = Schedule { steps: 30_000, rate: 0.002, decay: 0.0006 };

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ranker {
    /// Whether it uses general vectors and an n-gram model, which only some languages have.
    pub full: bool,
    first: Network,
    second: Network,
}

/// A corpus's features with a verdict on some of its candidates, and its share of the training.
pub(super) struct Lesson<'a> {
    pub features: &'a Features,
    pub verdicts: Vec<(TermId, bool)>,
    pub share: f32,
}

/// A ranker at work on one corpus.
pub(super) struct Assessment {
    pub features: Features,
    ranker: Ranker,
    relatives: Relatives,
}

fn each(features: &Features, score: impl Fn(TermId, &mut Row) -> f32 + Sync) -> Vec<f32> {
    let found = |term| features.candidates.usage(term).frequency > 0;
    // Short runs keep every thread busy to the end.
    let terms = features.candidates.par_ids().with_max_len(1024);
    terms.map_init(Row::default, |row, term| if found(term) { score(term, row) } else { 0.0 }).collect()
}

fn first_look(network: &Network, full: bool, features: &Features) -> Relatives {
    let scores = each(features, |term, row| {
        features.describe(term, full, row);
        sigmoid(network.logit(&mut row.values))
    });
    Relatives::new(&features.candidates, scores)
}

fn examples(
    features: &Features,
    verdicts: &[(TermId, bool)],
    full: bool,
    relatives: Option<&Relatives>,
) -> Vec<Example> {
    let example = |&(term, is_term): &(TermId, bool)| {
        let mut row = Row::default();
        features.describe(term, full, &mut row);
        relatives.inspect(|relatives| relatives.describe(&features.candidates, term, &mut row));
        Example { inputs: row.values, is_term }
    };
    verdicts.par_iter().map(example).collect()
}

impl Ranker {
    pub fn embedded(full: bool) -> Result<&'static Ranker> {
        static FILES: [&[u8]; 2] =
            [include_bytes!("../../models/ranker-plain.bin"), include_bytes!("../../models/ranker-full.bin")];
        static LOADED: [OnceLock<Ranker>; 2] = [OnceLock::new(), OnceLock::new()];
        let cell = &LOADED[usize::from(full)];
        match cell.get() {
            Some(ranker) => Ok(ranker),
            None => RANKER
                .decode(FILES[usize::from(full)], Path::new("the built-in ranker"))
                .map(|ranker| cell.get_or_init(|| ranker)),
        }
    }

    pub fn fit(lessons: &[Lesson], full: bool) -> Ranker {
        let plain = |lesson: &Lesson| (lesson.share, examples(lesson.features, &lesson.verdicts, full, None));
        let first = Network::fit(&lessons.iter().map(plain).collect::<Vec<_>>(), FROM_SCRATCH);
        let related = |lesson: &Lesson| {
            let relatives = first_look(&first, full, lesson.features);
            (lesson.share, examples(lesson.features, &lesson.verdicts, full, Some(&relatives)))
        };
        let second = Network::fit(&lessons.iter().map(related).collect::<Vec<_>>(), FROM_SCRATCH);
        Ranker { full, first, second }
    }

    /// This ranker, moved towards a user's verdicts. The fewer they are, the less it moves.
    pub fn tuned(&self, features: &Features, verdicts: &[(TermId, bool)]) -> Ranker {
        let relatives = first_look(&self.first, self.full, features);
        let schedule = Schedule {
            steps: (verdicts.len() / 2).clamp(400, 10_000),
            rate: 0.002,
            decay: 30.0 / verdicts.len() as f32,
        };
        Ranker {
            second: self.second.tuned(examples(features, verdicts, self.full, Some(&relatives)), schedule),
            ..self.clone()
        }
    }

    pub fn assess(&self, features: Features) -> Result<Assessment> {
        if self.full && !features.are_full() {
            let name = &features.candidates.language.rules().name;
            return Err(Error::Setting(format!(
                "this model was trained on English and cannot rank {name}; train one on {name} text"
            )));
        }
        let mut row = Row::default();
        if !features.candidates.is_empty() {
            features.describe(TermId(0), self.full, &mut row);
            if row.values.len() != self.first.inputs() || !self.first.is_whole() || !self.second.is_whole() {
                return Err(Error::Setting(
                    "this model does not fit this release's features; train it again".into(),
                ));
            }
        }
        Ok(Assessment {
            relatives: first_look(&self.first, self.full, &features),
            features,
            ranker: self.clone(),
        })
    }
}

impl Assessment {
    pub fn describe(&self, term: TermId, row: &mut Row) {
        self.features.describe(term, self.ranker.full, row);
        self.relatives.describe(&self.features.candidates, term, row);
    }

    pub fn probabilities(&self) -> Vec<f32> {
        each(&self.features, |term, row| {
            self.describe(term, row);
            sigmoid(self.ranker.second.logit(&mut row.values))
        })
    }

    /// The features of an average candidate, from which explanations measure.
    pub fn average(&self) -> Vec<f32> {
        let terms = self.features.candidates.len();
        let sample: Vec<TermId> =
            self.features.candidates.ids().step_by(terms.div_ceil(2000).max(1)).collect();
        let (mut row, mut mean) = (Row::default(), Vec::new());
        for &term in &sample {
            self.describe(term, &mut row);
            mean.resize(row.values.len(), 0.0);
            mean.iter_mut().zip(&row.values).for_each(|(mean, value)| *mean += value / sample.len() as f32);
        }
        mean
    }

    /// What each group of features adds to a term's log odds: the mean of the change when it alone is
    /// made average, and when it alone is not.
    pub fn explain(&self, term: TermId, average: &[f32]) -> Vec<(Group, f32)> {
        let mut row = Row::default();
        self.describe(term, &mut row);
        let logit = |base: &[f32], other: &[f32], span: std::ops::Range<usize>| {
            let mut inputs = base.to_vec();
            inputs[span.clone()].copy_from_slice(&other[span]);
            self.ranker.second.logit(&mut inputs)
        };
        let (own, usual) = (logit(&row.values, average, 0..0), logit(average, average, 0..0));
        let ends = row.groups.iter().skip(1).map(|&(_, start)| start).chain([row.values.len()]);
        let effect = |(&(group, start), end): (&(Group, usize), usize)| {
            (
                group,
                (own - logit(&row.values, average, start..end) + logit(average, &row.values, start..end)
                    - usual)
                    / 2.0,
            )
        };
        row.groups.iter().zip(ends).map(effect).collect()
    }
}
