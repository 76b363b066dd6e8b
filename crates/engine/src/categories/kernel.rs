//! How alike a subject is to each of some reference subjects.

use foldhash::HashMap;
use rayon::prelude::*;

use super::evidence::{Evidence, Profile};
use crate::vectors::{Dense, SubjectId};

pub(super) struct Kernel {
    /// For each sparse feature, the references that have it.
    postings: HashMap<u64, Vec<(u32, f32)>>,
    /// The references' dense evidence, a row for each dimension.
    dense: Dense,
}

impl Kernel {
    pub fn new(evidence: &Evidence, references: &[SubjectId]) -> Self {
        let profiles: Vec<Profile> =
            references.par_iter().map(|&subject| evidence.profile(subject)).collect();
        let mut postings = HashMap::<u64, Vec<(u32, f32)>>::default();
        for (profile, place) in profiles.iter().zip(0..) {
            profile
                .sparse
                .iter()
                .for_each(|&(feature, value)| postings.entry(feature).or_default().push((place, value)));
        }
        let mut dense = Dense::zeros(profiles[0].dense.len(), profiles.len());
        dense
            .rows_mut()
            .enumerate()
            .for_each(|(at, row)| row.iter_mut().zip(&profiles).for_each(|(value, p)| *value = p.dense[at]));
        Self { postings, dense }
    }

    /// From about 0 for unrelated subjects to about 1 for the same.
    pub fn row(&self, profile: &Profile) -> Vec<f64> {
        let mut sums = vec![0.0; self.dense.width];
        self.dense.add_rows(&mut sums, &(0..).zip(profile.dense.iter().copied()).collect::<Vec<_>>());
        for (feature, value) in &profile.sparse {
            self.postings
                .get(feature)
                .into_iter()
                .flatten()
                .for_each(|&(place, other)| sums[place as usize] += value * other);
        }
        sums.into_iter().map(f64::from).collect()
    }
}
