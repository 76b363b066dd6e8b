//! Fits the networks that are built in. The `train` crate gathers their lessons.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::assessment::Assessment;
use super::domain::{self, Evidence, REVISER};
use super::extractor::Extractor;
use super::features::{Features, Group, Name};
use super::model::{Learned, Model, verdicts, write};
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
            let (ranker, features) = extractor.ranker(candidates.clone())?;
            let assessment = Assessment::new(ranker, features)?;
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
    /// of the training. The first is for any language, the second for those of the meaning table.
    #[doc(hidden)]
    pub fn built_in<C: AsCorpus>(corpora: &[(C, Vec<String>, f32)]) -> Result<[Model; 2]> {
        Self::built_in_with_samples(corpora, &[])
    }

    /// The same, also from corpora in which only some phrases are labelled, as terms (`true`) or not.
    #[doc(hidden)]
    #[expect(clippy::type_complexity, reason = "a name for it would be public")]
    pub fn built_in_with_samples<C: AsCorpus>(
        corpora: &[(C, Vec<String>, f32)],
        samples: &[(C, Vec<(String, bool)>, f32)],
    ) -> Result<[Model; 2]> {
        let features =
            |corpus: &C| Features::new(Extractor::new().candidates(corpus.as_corpus())?, None, &[]);
        let mut lessons = Vec::new();
        for (corpus, terms, share) in corpora {
            let features = features(corpus)?;
            let mut verdicts: Vec<(TermId, bool)> =
                features.candidates.ids().map(|term| (term, false)).collect();
            terms
                .iter()
                .filter_map(|term| features.candidates.find(term))
                .for_each(|term| verdicts[term].1 = true);
            lessons.push(Lesson { features, verdicts, share: *share });
        }
        for (corpus, labels, share) in samples {
            let features = features(corpus)?;
            let verdicts = verdicts(corpus.as_corpus(), &features.candidates, labels)?;
            lessons.push(Lesson { features, verdicts, share: *share });
        }
        let needs_table = |name: &Name| matches!(name.group, Group::Meaning | Group::Subject);
        let fit = |full| Ranker::fit(&lessons, |name| full || !needs_table(name));
        let (plain, full) = rayon::join(|| fit(false), || fit(true));
        Ok([plain?, full?].map(|ranker| Model(Learned::Ranker(ranker))))
    }
}
