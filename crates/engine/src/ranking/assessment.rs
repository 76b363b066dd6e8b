//! A ranker at work on one corpus: its probabilities, and its reasons.

use super::features::{Features, Group, Relatives};
use super::network::Network;
use super::ranker::{Columns, Ranker, Scratch};
use crate::candidates::TermId;
use crate::error::Result;

/// The average candidate is that of about this many, evenly spaced.
const SAMPLE: usize = 2000;

pub(super) struct Assessment {
    pub features: Features,
    columns: Columns,
    relatives: Relatives,
    second: Network,
    hopeless: f32,
}

impl Assessment {
    pub fn new(ranker: &Ranker, features: Features) -> Result<Self> {
        let columns = Columns::new(&ranker.inputs, &features)?;
        let relatives = columns.first_look(&ranker.first, &features);
        Ok(Self { features, columns, relatives, second: ranker.second.clone(), hopeless: ranker.hopeless })
    }

    /// The numbers that the ranker sees of a term.
    pub fn inputs(&self, term: TermId) -> Vec<f32> {
        self.columns.inputs(&self.features, Some(&self.relatives), term, &mut Scratch::default()).to_vec()
    }

    pub fn probabilities(&self) -> Vec<f32> {
        let settled = |term| Some(self.relatives.first(term)).filter(|&first| first < self.hopeless);
        self.columns.score(&self.second, &self.features, Some(&self.relatives), settled)
    }

    /// The inputs of an average candidate, from which explanations measure.
    pub fn average(&self) -> Vec<f32> {
        let candidates = &self.features.candidates;
        let sample: Vec<TermId> =
            candidates.ids().step_by(candidates.len().div_ceil(SAMPLE).max(1)).collect();
        let mut mean = vec![0.0; self.second.inputs()];
        for &term in &sample {
            mean.iter_mut()
                .zip(self.inputs(term))
                .for_each(|(mean, value)| *mean += value / sample.len() as f32);
        }
        mean
    }

    /// What each group of features adds to a term's log odds: the mean of the change when it alone is
    /// made average, and when it alone is not.
    pub fn explain(&self, term: TermId, average: &[f32]) -> Vec<(Group, f32)> {
        let own = self.inputs(term);
        let logit = |is_own: &dyn Fn(Group) -> bool| {
            let choices = self.columns.groups.iter().zip(own.iter().zip(average));
            let chosen = choices.map(|(&group, (&own, &usual))| if is_own(group) { own } else { usual });
            self.second.logit(&mut chosen.collect::<Vec<f32>>())
        };
        let (whole, usual) = (logit(&|_| true), logit(&|_| false));
        let effect =
            |group| (whole - logit(&|other| other != group) + logit(&|other| other == group) - usual) / 2.0;
        let mut groups = self.columns.groups.clone();
        groups.dedup();
        groups.into_iter().map(|group| (group, effect(group))).collect()
    }
}
