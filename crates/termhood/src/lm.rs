//! N-gram language models. [`Corpus::language_model`](crate::Corpus) trains one on documents.

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use termhood_engine::language_models::score_lines;
use termhood_engine::{Observer, Result};
pub use termhood_lm::*;
use termhood_project::CorpusBuilder;

/// Enough of a file to pass the comments before an ARPA model.
const RECOGNISED_BYTES: u64 = 4096;

/// The model in an ARPA or binary file, or else a trigram model of the lemmas of the documents at `path`.
pub fn open_or_train(path: &Path, builder: CorpusBuilder) -> Result<Model> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(RECOGNISED_BYTES).read_to_end(&mut start))
            .map_err(termhood_engine::Error::file(path))?;
    }
    if Model::recognises(&start)
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("arpa"))
    {
        return Ok(Model::open(path)?);
    }
    Ok(builder.read([path])?.language_model(Trainer::new(3)?, Unit::Lemmas)?.into_model())
}

/// Ends the training, with a notice if fixed discounts had to be used.
#[doc(hidden)]
pub fn finish(trainer: Trainer, observer: &dyn Observer) -> Result<Estimate> {
    termhood_engine::language_models::finish(trainer, observer)
}
