//! Occurrences of a term in their context.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::candidates::{Matcher, Variants};
use crate::corpus::{Corpus, Key, Pass, Shard, ShardDocument};
use crate::error::Result;
use crate::ranking::{Ranking, Term};
use crate::text::{one_line, widen};

/// One occurrence of a term.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Occurrence {
    /// The document's path or id.
    pub document: String,
    /// The first byte of the term in the document's text.
    pub offset: u64,
    /// The page, from 1, in a document that has pages.
    pub page: Option<u32>,
    /// The text before it.
    pub left: String,
    /// The term as it is written here.
    pub term: String,
    /// The text after it.
    pub right: String,
}

impl Occurrence {
    /// Some tokens of a document, with up to `width` characters on either side.
    pub(crate) fn at(shard: &Shard, document: &ShardDocument, tokens: Range<usize>, width: usize) -> Self {
        let (text, span) = (&document.text, shard.span(document, tokens));
        let window = widen(text, &span, width);
        Self {
            document: document.id.clone(),
            offset: document.piece.map_or(0, |piece| piece.offset) + span.start as u64,
            page: document.page(span.start),
            left: one_line(&text[window.start..span.start]),
            right: one_line(&text[span.end..window.end]),
            term: one_line(&text[span]),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Search {
    matcher: Matcher,
    width: usize,
    limit: usize,
}

impl Pass for Search {
    const STAGE: &'static str = "Searching";
    type Sum = Vec<Occurrence>;

    fn scan(&self, shard: &Shard) -> Vec<Occurrence> {
        let (mut matching, mut found) = (self.matcher.in_shard(shard), Vec::new());
        for document in &shard.documents {
            let earlier = found.len();
            for sentence in shard.sentences(document) {
                if found.len() - earlier >= self.limit {
                    break;
                }
                matching.find(&sentence, |_, tokens| {
                    found.push(Occurrence::at(shard, document, tokens, self.width))
                });
            }
        }
        let mut first = Vec::new();
        self.merge(&mut first, found);
        first
    }

    fn merge(&self, sum: &mut Vec<Occurrence>, other: Vec<Occurrence>) {
        sum.extend(other);
        if sum.len() > self.limit {
            sum.sort();
            sum.truncate(self.limit);
        }
    }
}

impl Corpus {
    /// The first `limit` occurrences of a phrase, in any case, number or spelling and as a short form that
    /// the text defines, by document and place, each with up to `width` characters on either side.
    pub fn concordance(&self, phrase: &str, width: usize, limit: usize) -> Result<Vec<Occurrence>> {
        let tokens = self.language.forms(phrase).len();
        // Another reading is tried only if the likelier one is not in the text.
        let mut readings = Key::readings(&self.language, phrase).to_vec();
        readings.dedup();
        for key in readings.into_iter().filter(|_| tokens > 0) {
            let found = self.search(Variants::matcher(self, key, tokens)?, width, limit)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    fn search(&self, matcher: Matcher, width: usize, limit: usize) -> Result<Vec<Occurrence>> {
        let mut found = self.run(&Search { matcher, width, limit })?;
        found.sort();
        Ok(found)
    }
}

impl Ranking {
    /// As [`Corpus::concordance`], but of a ranked term with all its variants, short forms included.
    pub fn concordance(
        &self,
        corpus: &Corpus,
        term: Term,
        width: usize,
        limit: usize,
    ) -> Result<Vec<Occurrence>> {
        corpus.search(self.candidates.matcher.subset(&[term.id]), width, limit)
    }
}
