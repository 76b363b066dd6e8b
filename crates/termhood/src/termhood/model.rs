//! Rankers trained on labelled terms, and their files.

use std::collections::BTreeMap;
use std::path::Path;

use super::Extractor;
use super::features::Features;
use super::ranker::{Lesson, RANKER, Ranker};
use crate::candidates::Candidates;
use crate::corpus::Corpus;
use crate::error::some_of;
use crate::{Error, Result};

/// A ranker trained on labelled terms, to give to [`Extractor::model`].
#[derive(Clone)]
pub struct Model(pub(super) Ranker);

impl Model {
    /// Reads a file that [`Model::save`] wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Model> {
        RANKER.load(path.as_ref()).map(Model)
    }

    /// Writes the model, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(termhood_export::save_atomically(path.as_ref(), |out| out.write_all(&RANKER.encode(&self.0)))?)
    }

    /// Trains the built-in rankers from nothing, on corpora whose terms are all listed, each with its share
    /// of the training. The first is for languages without general vectors, the second for English.
    #[doc(hidden)]
    pub fn built_in(corpora: &[(Corpus, Vec<String>, f32)]) -> Result<[Model; 2]> {
        let features =
            |(corpus, ..): &(Corpus, _, _)| Features::new(Extractor::new().candidates(corpus)?, None);
        let features = corpora.iter().map(features).collect::<Result<Vec<_>>>()?;
        let mut lessons = Vec::new();
        for (features, (_, terms, share)) in features.iter().zip(corpora) {
            let mut verdicts: Vec<(usize, bool)> =
                (0..features.candidates.len()).map(|term| (term, false)).collect();
            terms
                .iter()
                .filter_map(|term| features.candidates.find(term))
                .for_each(|term| verdicts[term as usize].1 = true);
            lessons.push(Lesson { features, verdicts, share: *share });
        }
        let (plain, full) = rayon::join(|| Ranker::fit(&lessons, false), || Ranker::fit(&lessons, true));
        Ok([Model(plain), Model(full)])
    }
}

/// The candidates that labels name, with their verdicts. Both verdicts must occur.
pub(super) fn verdicts(
    corpus: &Corpus,
    candidates: &Candidates,
    labels: &[(String, bool)],
) -> Result<Vec<(usize, bool)>> {
    let mut votes = BTreeMap::<usize, [bool; 2]>::new();
    let mut unmatched = Vec::new();
    for (text, is_term) in labels {
        match candidates
            .find(text)
            .map(|term| term as usize)
            .filter(|&term| candidates.usage(term).frequency > 0)
        {
            Some(term) => votes.entry(term).or_default()[usize::from(*is_term)] = true,
            None => unmatched.push(text),
        }
    }
    let missing = match unmatched.len() {
        0 => String::new(),
        count => format!(
            "{count} of {} labels matched nothing in the documents ({})",
            labels.len(),
            some_of(&unmatched)
        ),
    };
    let torn: Vec<&str> = votes
        .iter()
        .filter(|(_, votes)| **votes == [true; 2])
        .map(|(&t, _)| candidates.terms[t].text.as_str())
        .collect();
    if !torn.is_empty() {
        corpus.notice(format!("labelled both as a term and as none, and left out: {}", some_of(&torn)));
    }
    let verdicts: Vec<(usize, bool)> =
        votes.into_iter().filter(|(_, votes)| votes[0] != votes[1]).map(|(t, votes)| (t, votes[1])).collect();
    let accepted = verdicts.iter().filter(|(_, is_term)| *is_term).count();
    if accepted == 0 || accepted == verdicts.len() {
        let cause = if missing.is_empty() { missing } else { missing + ", so " };
        let rejected = verdicts.len() - accepted;
        return Err(Error::Examples(format!(
            "{cause}there are {accepted} accepted and {rejected} rejected terms to learn from; label some of each, as they are written in the text"
        )));
    }
    if !missing.is_empty() {
        corpus.notice(missing);
    }
    Ok(verdicts)
}
