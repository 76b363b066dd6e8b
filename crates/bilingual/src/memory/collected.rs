//! Segment pairs, with the document that each comes from.

use crate::equivalents::Pairs;
use crate::sentences::Alignment;

/// A bead less likely than this would mislead more often than it would help.
const LEAST_CONFIDENCE: f32 = 0.3;

/// The documents of the pairs' translations.
#[derive(Clone, Debug, Default)]
pub struct Origins(Vec<(usize, String)>);

impl Origins {
    /// The name of the document that holds a pair's translation.
    pub fn document(&self, pair: usize) -> &str {
        let runs_begun = self.0.partition_point(|(first, _)| *first <= pair);
        runs_begun.checked_sub(1).map_or("", |run| &self.0[run].1)
    }
}

/// Segment pairs from any number of files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Memory {
    /// Their texts.
    pub pairs: Pairs,
    /// Their documents.
    pub origins: Origins,
}

impl Memory {
    /// Adds a segment and its translation.
    pub fn push(&mut self, source: &str, target: &str, document: &str) {
        if self.origins.0.last().is_none_or(|(_, last)| last != document) {
            self.origins.0.push((self.pairs.len(), document.to_string()));
        }
        self.pairs.push(source, target);
    }

    /// Adds the translated sentences of aligned documents.
    pub fn add(&mut self, alignment: &Alignment) {
        let likely = alignment.beads.iter().filter(|bead| bead.confidence >= LEAST_CONFIDENCE);
        for (source, target) in likely.filter_map(|bead| bead.pair()) {
            self.push(&source.text, &target.text, &alignment.translations[target.document]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_knows_its_document() {
        let (mut memory, documents) = (Memory::default(), ["a", "a", "b", "a"]);
        documents.iter().for_each(|document| memory.push("x", "y", document));
        assert_eq!([0, 1, 2, 3].map(|pair| memory.origins.document(pair)), documents);
    }
}
