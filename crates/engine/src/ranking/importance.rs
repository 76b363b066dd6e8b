//! Importance: how central a concept is to these documents.
//!
//! Termhood asks whether a phrase is a term, so a rare and obvious term beats the subject's central one.
//! Importance multiplies termhood by how much the documents use the term, and by how they present it.

use rayon::prelude::*;
use termhood_termbase::Kind;

use super::reference::Reference;
use crate::candidates::{Candidates, TermId};

pub(super) fn importance(candidates: &Candidates, probabilities: &[f32], _reference: &Reference) -> Vec<f64> {
    let score = |term: TermId| {
        let shown = &candidates.usage(term).presentation;
        let kind = if candidates.kind(term) == Kind::Term { 1.0 } else { 0.2 };
        let uses = shown.prose as f32 * shown.freshness()
            + 0.3 * shown.fragments as f32
            + 50.0 * f32::from(shown.glossed);
        f64::from(kind * probabilities[term] * uses.ln_1p())
    };
    candidates.par_ids().map(score).collect()
}
