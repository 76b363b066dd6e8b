//! What either method says of a term.

/// How many seeds are given as the reason for a verdict.
pub(super) const NEAREST_SEEDS: usize = 3;

pub(super) struct Verdict {
    /// For each category. The combined method's are confidences.
    pub scores: Vec<f32>,
    /// Places among the seeds.
    pub nearest: Vec<usize>,
}

/// Each subject's verdict, unless it has no context, and each seed's scores when it is left out.
pub(super) type Judgement = (Vec<Option<Verdict>>, Vec<Vec<f32>>);
