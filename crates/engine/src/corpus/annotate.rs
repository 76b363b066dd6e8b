//! The first shard step: documents in, shards out.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use termhood_lang::Language;
use termhood_read::{Document, Part};

use super::form::KnownForms;
use super::shard::{Piece, Shard};
use crate::error::{Error, Result};

/// Offsets are 32 bits wide.
const LONGEST_DOCUMENT: usize = u32::MAX as usize;
/// Large enough to outweigh a merge, and small enough to share out among threads.
const SHARD_BYTES: usize = 4 << 20;
/// What a document weighs beside its text, so that a shard of empty ones fills up too.
const DOCUMENT_BYTES: usize = 64;

/// The documents of one shard, each with its place in a longer one.
pub type Batch = Vec<(Document, Option<Piece>)>;

/// The settings that decide what a shard holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Annotation {
    /// How files are read.
    pub options: termhood_read::Options,
    /// Whether parts of speech are found.
    pub tagged: bool,
    /// About how much text a shard holds.
    pub shard_bytes: usize,
}

impl Default for Annotation {
    fn default() -> Self {
        Self { options: termhood_read::Options::default(), tagged: true, shard_bytes: SHARD_BYTES }
    }
}

/// Gathers a stream of documents into batches of about one shard.
pub(crate) struct Batcher {
    shard_bytes: usize,
    batch: Batch,
    bytes: usize,
}

impl Batcher {
    pub fn new(shard_bytes: usize) -> Self {
        Self { shard_bytes, batch: Batch::new(), bytes: 0 }
    }

    /// Takes a document, and gives back the batch before it if that is full.
    pub fn push(&mut self, document: Document) -> Option<Batch> {
        let previous = self.batch.last_mut().filter(|_| document.continued);
        let piece = previous.map(|(previous, piece)| Piece {
            offset: piece.get_or_insert(Piece { offset: 0 }).offset + previous.text.len() as u64,
        });
        let full = if self.bytes >= self.shard_bytes { self.finish() } else { None };
        self.bytes += document.text.len() + DOCUMENT_BYTES;
        self.batch.push((document, piece));
        full
    }

    pub fn finish(&mut self) -> Option<Batch> {
        self.bytes = 0;
        Some(std::mem::take(&mut self.batch)).filter(|batch| !batch.is_empty())
    }
}

impl Annotation {
    /// Streams a part's documents to `take` in batches, and returns notices of the files that were skipped.
    pub fn read(&self, part: &Part, mut take: impl FnMut(Batch) -> Result<()>) -> Result<Vec<String>> {
        let mut batcher = Batcher::new(self.shard_bytes);
        let mut outcome = Ok(());
        let skipped = part.read(&self.options, &mut |document| {
            outcome = batcher.push(document).map_or(Ok(()), &mut take);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome?;
        batcher.finish().map_or(Ok(()), take)?;
        Ok(skipped.iter().map(|warning| format!("skipped {}: {}", warning.file, warning.reason)).collect())
    }

    /// A batch's shard, and notices of the documents left out for being in another language.
    pub fn annotate(
        &self,
        language: &Language,
        mut batch: Batch,
        known: Option<&mut KnownForms>,
    ) -> Result<(Shard, Vec<String>)> {
        if let Some((long, _)) = batch.iter().find(|(document, _)| document.text.len() > LONGEST_DOCUMENT) {
            return Err(Error::Setting(format!(
                "{} is longer than 4 GiB: split it into several documents",
                long.id
            )));
        }
        let mut notices = Vec::new();
        batch.retain(|(document, _)| {
            let other = language.other_language(&document.text);
            let own = &language.rules().name;
            notices
                .extend(other.map(|other| format!("left out {}: it is in {other}, not {own}", document.id)));
            other.is_none()
        });
        Ok((Shard::annotate(language, batch, self.tagged, known), notices))
    }
}
