//! What lies at the edge of a span of units.

use termhood_lang::Tag;

use crate::text::{Class, Joint, Unit};

/// How the unit after an edge is attached: `Free` at the end of the segment.
pub(super) fn joint_at(units: &[Unit], edge: usize) -> Joint {
    units.get(edge).map_or(Joint::Free, |unit| unit.joint)
}

fn is_modifier_or_noun(unit: &Unit) -> bool {
    unit.class == Class::Content && matches!(unit.tag, Tag::Noun | Tag::Propn | Tag::Adj | Tag::X)
}

/// Whether an edge lies inside a run of nouns and adjectives.
pub(super) fn cuts_phrase(units: &[Unit], edge: usize) -> bool {
    edge > 0 && units.get(edge).is_some_and(is_modifier_or_noun) && is_modifier_or_noun(&units[edge - 1])
}
