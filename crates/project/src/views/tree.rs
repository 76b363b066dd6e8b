//! The accepted concepts under their broader ones.

use serde::Serialize;

use super::card::View;
use crate::id::{ActionId, ConceptId};
use crate::outline::{Outline, Placement};

#[derive(Serialize)]
struct Branch {
    id: ConceptId,
    term: String,
    broader: Vec<ConceptId>,
    is_proposed: bool,
}

/// The accepted concepts in alphabetical order, each with those directly above it.
#[derive(Serialize)]
pub struct Tree {
    seen: ActionId,
    branches: Vec<Branch>,
}

impl View<'_> {
    pub fn tree(self, outline: &Outline) -> Tree {
        let grouping = &self.ledger.grouping;
        let branch = |(entry, placement): (_, Placement)| Branch {
            id: grouping.id(entry),
            term: self.ledger.text(entry).into(),
            broader: placement.broader.into_iter().map(|above| grouping.id(above)).collect(),
            is_proposed: placement.is_proposed,
        };
        let mut branches: Vec<Branch> =
            outline.placements(self.ledger, &self.ledger.accepted()).into_iter().map(branch).collect();
        branches.sort_by_cached_key(|branch| (branch.term.to_lowercase(), branch.id));
        Tree { seen: self.journal.last(), branches }
    }
}
