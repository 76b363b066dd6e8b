//! Fits the networks that are built in. The `train` crate gathers their lessons.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::assessment::Assessment;
use super::domain::{self, Evidence, REVISER};
use super::extractor::Extractor;
use super::features::{Features, Group};
use super::model::{Learned, Model, write};
use super::network::Network;
use super::ranker::{Lesson, Ranker};
use crate::candidates::TermId;
use crate::corpus::AsCorpus;
use crate::error::Result;

impl Model {
    /// Trains the network that revises this ranker's probabilities by a domain model, and writes it.
    ///
    /// Each lesson is a short text, its terms, and models of other text with their shares of the training.
    #[doc(hidden)]
    #[expect(clippy::type_complexity, reason = "a name for it would be public")]
    pub fn save_reviser<C: AsCorpus + Sync>(
        &self,
        lessons: &[(C, &[String], Vec<(Arc<termhood_lm::Model>, f32)>)],
        path: &Path,
    ) -> Result<()> {
        let extractor = Extractor::new().model(self.clone());
        let groups = lessons.par_iter().map(|(corpus, terms, collections)| {
            let candidates = extractor.candidates(corpus.as_corpus())?;
            let features = Features::new(candidates.clone(), None)?;
            let assessment = Assessment::new(extractor.ranker(&features)?, features)?;
            let (probabilities, mut is_term) = (assessment.probabilities(), vec![false; candidates.len()]);
            terms.iter().filter_map(|term| candidates.find(term)).for_each(|t| is_term[t] = true);
            let group = |(domain, share): &(_, f32)| {
                let evidence = Evidence::new(&candidates, &assessment.features.reference, domain);
                (*share, evidence.examples(&probabilities, &is_term))
            };
            Ok(collections.iter().filter(|_| !candidates.is_empty()).map(group).collect())
        });
        let groups: Vec<_> = groups.collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten().collect();
        write(path, &REVISER.encode(&Network::fit(&groups, domain::SCHEDULE)))
    }

    /// Trains the built-in rankers from nothing, on corpora whose terms are all listed, each with its share
    /// of the training. The first is for languages without general vectors, the second for English.
    #[doc(hidden)]
    pub fn built_in<C: AsCorpus>(corpora: &[(C, Vec<String>, f32)]) -> Result<[Model; 2]> {
        let features =
            |(corpus, ..): &(C, _, _)| Features::new(Extractor::new().candidates(corpus.as_corpus())?, None);
        let features = corpora.iter().map(features).collect::<Result<Vec<_>>>()?;
        let mut lessons = Vec::new();
        for (features, (_, terms, share)) in features.iter().zip(corpora) {
            let mut verdicts: Vec<(TermId, bool)> =
                features.candidates.ids().map(|term| (term, false)).collect();
            terms
                .iter()
                .filter_map(|term| features.candidates.find(term))
                .for_each(|term| verdicts[term].1 = true);
            lessons.push(Lesson { features, verdicts, share: *share });
        }
        let fit = |full| Ranker::fit(&lessons, |name| full || name.group != Group::Meaning);
        let (plain, full) = rayon::join(|| fit(false), || fit(true));
        Ok([plain?, full?].map(|ranker| Model(Learned::Ranker(ranker))))
    }
}
