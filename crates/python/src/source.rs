//! Where documents come from, and how they are read.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use termhood::read::{Document, TaggedToken};
use termhood::{Bilingual, CorpusBuilder};

use crate::call::{Caller, ask};

/// A token's first and past-the-end byte, its tag and lemma, and whether it starts a sentence.
type Token = (u32, u32, String, String, bool);

/// The documents of an iterator of batches, which ends early if the iterator raises.
pub fn documents(batches: Py<PyIterator>) -> impl Iterator<Item = Document> {
    let batches = Arc::new(batches);
    let next = move || {
        let batches = batches.clone();
        let batch = ask(move |py| {
            py.check_signals()?;
            let batch = batches.bind(py).clone().next();
            batch.map(|batch| batch?.extract::<Vec<(String, String, Vec<Token>)>>()).transpose()
        });
        batch.ok().flatten()
    };
    let token = |(start, end, tag, lemma, first): Token| TaggedToken::new(start, end, tag, lemma, first);
    std::iter::from_fn(next).fuse().flatten().map(move |(id, text, tokens)| {
        Document::new(id, text).with_tokens(tokens.into_iter().map(token).collect())
    })
}

#[derive(FromPyObject)]
pub enum Source {
    Batches(Py<PyIterator>),
    Paths(Vec<PathBuf>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    pub lang: Option<String>,
    column: Option<String>,
    strict: bool,
    memory: Option<u64>,
    pub threads: usize,
}

impl Reading {
    pub fn bilingual(&self) -> Bilingual {
        let bilingual = Bilingual::new().strict(self.strict).observer(Arc::new(Caller));
        self.column.iter().fold(bilingual, |bilingual, name| bilingual.column(name))
    }

    pub fn builder(&self) -> CorpusBuilder {
        let builder = termhood::Corpus::builder().strict(self.strict).observer(Arc::new(Caller));
        let builder = self.lang.iter().fold(builder, |builder, code| builder.language(code));
        let builder = self.column.iter().fold(builder, |builder, name| builder.column(name));
        self.memory.into_iter().fold(builder, CorpusBuilder::memory)
    }
}
