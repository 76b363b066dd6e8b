//! Aligned documents.

use std::ops::Range;

use super::collection::{Collection, Sentences, append};
use super::matching::match_documents;
use super::rounds;

/// One side of a bead: consecutive sentences.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// The sentences, on one line.
    pub text: String,
    /// The number of their document among those of its language.
    pub document: usize,
    /// Each sentence's line from 1 if it was added as a line, and otherwise its first byte.
    pub places: Vec<usize>,
}

/// Sentences that translate each other, or one that the other version omits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bead {
    /// The original, unless the translator added the sentence.
    pub source: Option<Passage>,
    /// The translation, unless it is left out.
    pub target: Option<Passage>,
    /// The probability that exactly these sentences belong together.
    pub confidence: f32,
}

/// Documents and their translations, sentence by sentence.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Alignment {
    /// Every sentence of the matched documents, in order.
    pub beads: Vec<Bead>,
    /// The names of the source documents.
    pub sources: Vec<String>,
    /// The names of the translations.
    pub translations: Vec<String>,
    /// The names of the documents of either language that have no counterpart.
    pub unmatched: Vec<String>,
}

impl Bead {
    /// Whether the translation only repeats the original.
    pub fn is_untranslated(&self) -> bool {
        self.source
            .as_ref()
            .zip(self.target.as_ref())
            .is_some_and(|(source, target)| source.text == target.text)
    }

    /// Both sides, if one is a translation of the other.
    pub fn pair(&self) -> Option<(&Passage, &Passage)> {
        self.source.as_ref().zip(self.target.as_ref()).filter(|_| !self.is_untranslated())
    }
}

fn passage(collection: &Collection, sentences: Range<usize>) -> Option<Passage> {
    let mut text = String::new();
    collection.texts(sentences.clone()).for_each(|sentence| append(&mut text, sentence));
    let places = collection.positions[sentences.clone()].iter().map(|position| position.place).collect();
    (!sentences.is_empty()).then(|| Passage {
        text,
        document: collection.document_of(sentences.start),
        places,
    })
}

fn unmatched<'a>(collection: &Collection, matched: impl Iterator<Item = &'a Range<usize>>) -> Vec<String> {
    let mut is_matched = vec![false; collection.documents.len()];
    for sentences in matched {
        is_matched[collection.document_of(sentences.start)..collection.document_of(sentences.end)].fill(true);
    }
    collection
        .documents
        .iter()
        .zip(is_matched)
        .filter(|(_, matched)| !matched)
        .map(|(document, _)| document.name.clone())
        .collect()
}

impl Alignment {
    /// Matches the documents, and then their sentences. The result does not depend on the number of threads.
    pub fn new(source: Sentences, target: Sentences) -> Self {
        let (source, target) = rayon::join(|| source.analyse(), || target.analyse());
        let (source, target, documents) = match_documents(source, target);
        let beads = rounds::align(&source, &target, &documents).into_iter().flatten().map(|bead| Bead {
            source: passage(&source, bead.source),
            target: passage(&target, bead.target),
            confidence: bead.probability,
        });
        let names = |collection: &Collection| {
            collection.documents.iter().map(|document| document.name.clone()).collect()
        };
        let mut without_counterpart = unmatched(&source, documents.iter().map(|versions| &versions.0));
        without_counterpart.extend(unmatched(&target, documents.iter().map(|versions| &versions.1)));
        Self {
            beads: beads.collect(),
            sources: names(&source),
            translations: names(&target),
            unmatched: without_counterpart,
        }
    }
}
