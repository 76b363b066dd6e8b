//! One candidate, and the id by which it is known.

use std::ops::{Index, IndexMut};

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::vocabulary::FormId;

/// A candidate, by its place among those of one corpus. It indexes any list with an item for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TermId(pub u32);

impl TermId {
    /// The candidate at this place.
    #[inline]
    pub fn at(place: usize) -> Self {
        Self(place as u32)
    }

    /// Its place.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<TermId> for u32 {
    fn from(term: TermId) -> u32 {
        term.0
    }
}

macro_rules! indexed_by_term {
    ($($list:ty),*) => {$(
        impl<T> Index<TermId> for $list {
            type Output = T;

            #[inline]
            fn index(&self, term: TermId) -> &T {
                &self[term.index()]
            }
        }

        impl<T> IndexMut<TermId> for $list {
            #[inline]
            fn index_mut(&mut self, term: TermId) -> &mut T {
                &mut self[term.index()]
            }
        }
    )*};
}

indexed_by_term!([T], Vec<T>);

/// One entry: a concept's written forms, taken together.
pub struct Candidate {
    /// Its commonest written form.
    pub text: CompactString,
    /// Its other written forms, commonest first.
    pub variants: Box<[CompactString]>,
    /// The tokens of its commonest form that is not a short form.
    pub forms: SmallVec<[FormId; 4]>,
    /// Whether the text defines a short form for it.
    pub abbreviated: bool,
    /// Its place among the usages, which stay in the order that the tally gave them.
    pub(super) usage: u32,
}
