//! Models trained on labelled terms, and their files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::foo::{Contrast, LanguageModels};
use super::ranker::Ranker;
use super::ranker_file;
use super::svm::{Platt, Svm};
use crate::candidates::{Candidates, TermId};
use crate::corpus::Corpus;
use crate::error::some_of;
use crate::error::{Error, Result};
use crate::stored::Kind;

const SVM: Kind = Kind { name: "svm", version: 1 };

/// A model trained on labelled terms, to give to [`Extractor::model`](super::Extractor::model).
#[derive(Clone)]
pub struct Model(pub(super) Learned);

#[derive(Clone)]
pub(super) enum Learned {
    Ranker(Ranker),
    Svm(Machine),
}

/// Foo's classifier, with the language models whose scores it learnt from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Machine<M = Arc<termhood_lm::Model>> {
    pub language: String,
    pub svm: Svm,
    pub platt: Platt,
    pub domain: M,
    /// `None` for the built-in one.
    pub reference: Option<M>,
}

impl<M> Machine<M> {
    fn convert<'a, N>(&'a self, model: impl Fn(&'a M) -> Result<N>) -> Result<Machine<N>> {
        Ok(Machine {
            language: self.language.clone(),
            svm: self.svm.clone(),
            platt: self.platt,
            domain: model(&self.domain)?,
            reference: self.reference.as_ref().map(model).transpose()?,
        })
    }
}

impl Machine {
    /// Of each candidate's being a term. Language models that are `given` replace the machine's own.
    pub fn probabilities(
        &self,
        given: &LanguageModels,
        corpus: &Corpus,
        candidates: &Candidates,
    ) -> Result<Vec<f32>> {
        if self.language != corpus.language() {
            return Err(Error::Setting(format!(
                "this model was trained on `{}` text and cannot rank `{}`; check --lang, or train another",
                self.language,
                corpus.language()
            )));
        }
        let models = LanguageModels {
            reference: given.reference.clone().or_else(|| self.reference.clone()),
            domain: given.domain.clone().or_else(|| Some(self.domain.clone())),
        };
        let contrast = Contrast::new(&models, corpus, candidates)?;
        let probability = |term: TermId| match candidates.usage(term).frequency {
            0 => 0.0,
            _ => self.platt.probability(self.svm.decision(&contrast.point(&candidates.terms[term].forms))),
        };
        Ok(candidates.par_ids().map(probability).collect())
    }
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(termhood_termbase::save_atomically(path, |out| out.write_all(bytes))?)
}

impl Model {
    /// Reads a file that [`Model::save`] wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Model> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(Error::file(path))?;
        if !SVM.claims(&bytes) {
            return Ok(Model(Learned::Ranker(ranker_file::decode(&bytes, path)?)));
        }
        let stored: Machine<Vec<u8>> = SVM.decode(&bytes, path)?;
        let machine = stored.convert(|bytes| Ok(Arc::new(termhood_lm::Model::from_bytes(bytes.clone())?)))?;
        Ok(Model(Learned::Svm(machine)))
    }

    /// Writes the model, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = match &self.0 {
            Learned::Ranker(ranker) => ranker_file::encode(ranker),
            Learned::Svm(machine) => SVM.encode(&machine.convert(|model| Ok(model.as_bytes()))?),
        };
        write(path.as_ref(), &bytes)
    }
}

/// The candidates that labels name, with their verdicts. Both verdicts must occur.
pub(super) fn verdicts(
    corpus: &Corpus,
    candidates: &Candidates,
    labels: &[(String, bool)],
) -> Result<Vec<(TermId, bool)>> {
    let mut votes = BTreeMap::<TermId, [bool; 2]>::new();
    let mut unmatched = Vec::new();
    for (text, is_term) in labels {
        match candidates.find(text).filter(|&term| candidates.usage(term).frequency > 0) {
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
    let verdicts: Vec<(TermId, bool)> =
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
