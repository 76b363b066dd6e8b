//! Picks the terms most worth labelling.

use crate::corpus::Corpus;
use crate::{Ranking, Result, Term};

/// The `count` terms whose labels would teach a classifier most.
pub fn suggest<'a>(_corpus: &Corpus, ranking: &'a Ranking, count: usize) -> Result<Vec<(Term<'a>, f64)>> {
    Ok(ranking.all().take(count).map(|term| (term, term.score())).collect())
}
