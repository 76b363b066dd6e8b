//! Which candidates a glossary lists.

use termhood_termbase::Kind;

use crate::ranking::{Ranking, Term};

/// Terminology grows about as the square root of the text (Heaps' law), and no client reads more than this.
const CONCEPTS_PER_ROOT_WORD: f64 = 2.0;
const MOST_CONCEPTS: usize = 2000;
/// Below this importance a list is mostly not terms.
const LEAST_IMPORTANCE: f64 = 0.4;
/// A name is a key concept if, though names count for less, it is among this share of the list.
const KEY_NAME_SHARE: f64 = 0.15;

/// How long a list is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// As long as the documents call for.
    #[default]
    Sensible,
    /// At most this many rows.
    Top(usize),
    /// Every candidate.
    All,
}

impl Length {
    /// What `--top` and `--all` ask for.
    pub fn asked(top: Option<usize>, all: bool) -> Self {
        match top {
            Some(rows) => Self::Top(rows),
            None if all => Self::All,
            None => Self::Sensible,
        }
    }
}

/// The terms of a ranking by importance that a glossary of this length may list, and how many it does.
pub(super) fn select(ranking: &Ranking, length: Length) -> (impl Iterator<Item = Term<'_>>, usize) {
    let words = ranking.candidates.vocabulary.running_words() as f64;
    let usual = ((CONCEPTS_PER_ROOT_WORD * words.sqrt()) as usize).min(MOST_CONCEPTS);
    let is_glossed = |term: Term| ranking.candidates.usage(term.id).presentation.glossed > 0;
    let belongs = move |&(place, term): &(usize, Term)| match term.kind() {
        _ if length == Length::All || is_glossed(term) => true,
        _ if length == Length::Sensible && term.score() < LEAST_IMPORTANCE => false,
        Kind::Term => true,
        Kind::Name => (place as f64) < KEY_NAME_SHARE * usual as f64,
        _ => false,
    };
    let rows = match length {
        // What the authors chose for their own glossary is never cut.
        Length::Sensible => usual.max(ranking.all().filter(|&term| is_glossed(term)).count() * 3 / 2),
        Length::Top(rows) => rows,
        Length::All => usize::MAX,
    };
    (ranking.all().enumerate().filter(belongs).map(|(_, term)| term), rows)
}
