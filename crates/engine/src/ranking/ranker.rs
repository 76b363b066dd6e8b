//! The learned ranker: one network scores each candidate, and a second looks again with its relatives' scores.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::{Features, Group, Name, Relatives, Row};
use super::network::{Example, Network, Schedule, sigmoid};
use crate::candidates::TermId;
use crate::error::{Error, Result, some_of};

/// Longer training or weaker decay fits the labelled domains better, and new ones worse.
const FROM_SCRATCH: Schedule = Schedule { steps: 8_000, rate: 0.002, decay: 0.005 };
/// Added to the log odds. So strong a decay lifts the many low probabilities, which would make every list too long.
const CAUTION: f32 = -0.3;
/// The second look would lift next to no candidate from below this into a list, and many are.
const HOPELESS: f32 = 0.02;
/// Tuning draws the weights back to where they were as strongly as this many verdicts draw them away.
const PRIOR_VERDICTS: f32 = 30.0;
/// Threads take candidates in runs this short, which keeps all of them busy to the end.
const RUN: usize = 1024;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ranker {
    /// The names of the second network's inputs. The first network's are those at their start.
    pub inputs: Vec<String>,
    pub first: Network,
    pub second: Network,
    /// A candidate below this probability at the first look keeps it, and gets no second.
    pub hopeless: f32,
}

/// A corpus's features with a verdict on some of its candidates, and its share of the training.
pub(super) struct Lesson {
    pub features: Features,
    pub verdicts: Vec<(TermId, bool)>,
    pub share: f32,
}

/// Where a ranker's inputs stand among the features of one corpus.
#[derive(Default)]
pub(super) struct Columns {
    places: Vec<usize>,
    pub groups: Vec<Group>,
}

/// Buffers that serve one candidate after another.
#[derive(Default)]
pub(super) struct Scratch {
    row: Row,
    inputs: Vec<f32>,
}

/// The names of all the features of a corpus that has a candidate.
fn feature_names(features: &Features) -> Vec<Name> {
    Row::names(|row| features.describe(TermId(0), Some(&Relatives::blank(&features.candidates)), row))
}

impl Columns {
    pub fn new(inputs: &[String], features: &Features) -> Result<Self> {
        if features.candidates.is_empty() {
            return Ok(Self::default());
        }
        let names = feature_names(features);
        let known: HashMap<&str, usize> = names.iter().map(|name| name.text.as_str()).zip(0..).collect();
        let missing: Vec<&String> = inputs.iter().filter(|name| !known.contains_key(name.as_str())).collect();
        if !missing.is_empty() {
            let language = &features.candidates.language.rules().name;
            let lacks_meaning = !termhood_meaning::covers(features.candidates.language.code());
            return Err(Error::Setting(if Features::needs_english(inputs) {
                format!(
                    "this model was trained on English and cannot rank {language}; train one on {language} text"
                )
            } else if lacks_meaning {
                format!(
                    "this model needs the meanings of words, which termhood lacks for {language}; train one on {language} text"
                )
            } else {
                format!(
                    "this model needs features that this release lacks ({}); use the latest release",
                    some_of(&missing)
                )
            }));
        }
        let places: Vec<usize> = inputs.iter().map(|name| known[name.as_str()]).collect();
        Ok(Self { groups: places.iter().map(|&place| names[place].group).collect(), places })
    }

    /// A term's inputs: the second network's if there are `relatives`, or else the first's.
    pub fn inputs<'a>(
        &self,
        features: &Features,
        relatives: Option<&Relatives>,
        term: TermId,
        Scratch { row, inputs }: &'a mut Scratch,
    ) -> &'a mut [f32] {
        features.describe(term, relatives, row);
        inputs.clear();
        inputs.extend(self.places.iter().map_while(|&place| row.values.get(place)));
        inputs
    }

    /// Each candidate's probability by one network, unless it is `settled` without.
    pub fn score(
        &self,
        network: &Network,
        features: &Features,
        relatives: Option<&Relatives>,
        settled: impl Fn(TermId) -> Option<f32> + Sync,
    ) -> Vec<f32> {
        let score = |scratch: &mut Scratch, term| match features.candidates.usage(term).frequency {
            0 => 0.0,
            _ => settled(term)
                .unwrap_or_else(|| sigmoid(network.logit(self.inputs(features, relatives, term, scratch)))),
        };
        features.candidates.par_ids().with_max_len(RUN).map_init(Scratch::default, score).collect()
    }

    pub fn first_look(&self, network: &Network, features: &Features) -> Relatives {
        features.relatives(self.score(network, features, None, |_| None))
    }

    /// Examples for the second network if the `first` is given, or else for the first.
    fn examples(
        &self,
        features: &Features,
        first: Option<&Network>,
        verdicts: &[(TermId, bool)],
    ) -> Vec<Example> {
        let relatives = first.map(|network| self.first_look(network, features));
        let example = |scratch: &mut Scratch, &(term, is_term): &(TermId, bool)| Example {
            inputs: self.inputs(features, relatives.as_ref(), term, scratch).to_vec(),
            is_term,
        };
        verdicts.par_iter().map_init(Scratch::default, example).collect()
    }
}

impl Ranker {
    /// Trains a ranker from nothing, on the `wanted` features of the first lesson.
    pub fn fit(lessons: &[Lesson], wanted: impl Fn(&Name) -> bool) -> Result<Ranker> {
        let names = feature_names(&lessons[0].features).into_iter();
        let inputs: Vec<String> = names.filter(wanted).map(|name| name.text).collect();
        let fit = |first: Option<&Network>| {
            let group = |lesson: &Lesson| {
                let columns = Columns::new(&inputs, &lesson.features)?;
                Ok((lesson.share, columns.examples(&lesson.features, first, &lesson.verdicts)))
            };
            lessons.iter().map(group).collect::<Result<Vec<_>>>().map(|all| Network::fit(&all, FROM_SCRATCH))
        };
        let first = fit(None)?;
        let second = fit(Some(&first))?.shifted(CAUTION);
        Ok(Ranker { inputs, first, second, hopeless: HOPELESS })
    }

    /// This ranker, moved towards a user's verdicts. The fewer they are, the less it moves.
    pub fn tuned(&self, features: &Features, verdicts: &[(TermId, bool)]) -> Result<Ranker> {
        let examples = Columns::new(&self.inputs, features)?.examples(features, Some(&self.first), verdicts);
        let schedule = Schedule {
            steps: (verdicts.len() / 2).clamp(400, 10_000),
            decay: PRIOR_VERDICTS / verdicts.len() as f32,
            ..FROM_SCRATCH
        };
        // The verdicts may favour what the first look finds hopeless.
        Ok(Ranker { second: self.second.tuned(examples, schedule), hopeless: 0.0, ..self.clone() })
    }

    /// Whether its parts fit each other, as those of a file may not.
    pub fn is_whole(&self) -> bool {
        self.first.is_whole()
            && self.second.is_whole()
            && self.first.inputs() <= self.inputs.len()
            && self.second.inputs() == self.inputs.len()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::candidates::Candidates;
    use crate::corpus::Corpus;

    fn features(language: &str) -> Features {
        let corpus = Corpus::builder().language(language).texts(["relief valve"]).unwrap();
        Features::new(Arc::new(Candidates::of_list(&corpus, &["relief valve".into()]).unwrap()), None, &[])
            .unwrap()
    }

    #[test]
    fn inputs_are_found_by_name_in_the_order_of_the_model() {
        let features = features("en");
        let columns = Columns::new(&["two_words".into(), "one_word".into()], &features).unwrap();
        assert_eq!(columns.inputs(&features, None, TermId(0), &mut Scratch::default()), [1.0, 0.0]);
    }

    #[test]
    fn a_missing_feature_is_explained() {
        let refusal = |name: &str, language| Columns::new(&[name.into()], &features(language)).err().unwrap();
        assert!(refusal("head_vector.0", "fr").to_string().contains("cannot rank French"));
        assert!(refusal("smell", "en").to_string().contains("smell"));
    }
}
