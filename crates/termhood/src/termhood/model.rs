//! Models trained on labelled terms, and their files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Extractor;
use super::domain::{self, Evidence, REVISER};
use super::features::Features;
use super::foo::Contrast;
use super::network::Network;
use super::ranker::{Lesson, RANKER, Ranker};
use super::svm::{Platt, Svm};
use crate::candidates::Candidates;
use crate::corpus::Corpus;
use crate::error::some_of;
use crate::stored::Kind;
use crate::{Error, Result};

const SVM: Kind = Kind { name: "svm", version: 1 };

/// A model trained on labelled terms, to give to [`Extractor::model`].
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
    /// Of each candidate's being a term. Language models given to the extractor replace the machine's own.
    pub fn probabilities(
        &self,
        extractor: &Extractor,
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
        let mut extractor = extractor.clone();
        extractor.domain.get_or_insert_with(|| self.domain.clone());
        extractor.reference = extractor.reference.or_else(|| self.reference.clone());
        let contrast = Contrast::new(&extractor, corpus, candidates)?;
        let probability = |term: usize| match candidates.usage(term).frequency {
            0 => 0.0,
            _ => self.platt.probability(self.svm.decision(&contrast.point(&candidates.terms[term].forms))),
        };
        Ok((0..candidates.len()).into_par_iter().map(probability).collect())
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(termhood_termbase::save_atomically(path, |out| out.write_all(bytes))?)
}

impl Model {
    /// Reads a file that [`Model::save`] wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Model> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(Error::file(path))?;
        if !SVM.claims(&bytes) {
            return Ok(Model(Learned::Ranker(RANKER.decode(&bytes, path)?)));
        }
        let stored: Machine<Vec<u8>> = SVM.decode(&bytes, path)?;
        let machine = stored.convert(|bytes| Ok(Arc::new(termhood_lm::Model::from_bytes(bytes.clone())?)))?;
        Ok(Model(Learned::Svm(machine)))
    }

    /// Writes the model, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let bytes = match &self.0 {
            Learned::Ranker(ranker) => RANKER.encode(ranker),
            Learned::Svm(machine) => SVM.encode(&machine.convert(|model| Ok(model.as_bytes()))?),
        };
        write(path.as_ref(), &bytes)
    }

    /// Trains the network that revises this ranker's probabilities by a domain model, and writes it.
    ///
    /// Each lesson is a short text, its terms, and models of other text with their shares of the training.
    #[doc(hidden)]
    #[expect(clippy::type_complexity, reason = "a name for it would be public")]
    pub fn save_reviser(
        &self,
        lessons: &[(Corpus, &[String], Vec<(Arc<termhood_lm::Model>, f32)>)],
        path: &Path,
    ) -> Result<()> {
        let extractor = Extractor::new().model(self.clone());
        let groups = lessons.par_iter().map(|(corpus, terms, collections)| {
            let candidates = extractor.candidates(corpus)?;
            let features = Features::new(candidates.clone(), None)?;
            let assessment = extractor.ranker(&features)?.assess(features)?;
            let (probabilities, mut is_term) = (assessment.probabilities(), vec![false; candidates.len()]);
            terms.iter().filter_map(|term| candidates.find(term)).for_each(|t| is_term[t as usize] = true);
            let group = |(domain, share): &(_, f32)| {
                let evidence = Evidence::new(&candidates, &assessment.features.reference, domain);
                (*share, evidence.examples(&probabilities, &is_term))
            };
            Ok(collections.iter().filter(|_| candidates.len() > 0).map(group).collect())
        });
        let groups: Vec<_> = groups.collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten().collect();
        write(path, &REVISER.encode(&Network::fit(&groups, domain::SCHEDULE)))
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
        Ok([plain, full].map(|ranker| Model(Learned::Ranker(ranker))))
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
