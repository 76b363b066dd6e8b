//! A corpus's terms in order.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use termhood_lang::{Gender, Tag};
use termhood_termbase::Kind;

use super::assessment::Assessment;
use super::features::Group;
use super::importance::importance;
use super::reference::Reference;
use crate::candidates::{Candidates, TermId};
use crate::corpus::Key;
use crate::error::Result;

/// A few sentences give the ranker too little to be sure of, and a list this short costs nothing to read.
const SHORT_LIST: usize = 20;
const LEAST_PLAUSIBLE: f32 = 0.02;

/// Every candidate of a corpus, best first.
pub struct Ranking {
    #[doc(hidden)]
    pub candidates: Arc<Candidates>,
    scores: Vec<f64>,
    /// Of being a term, by the learned ranker. Empty for a list under another measure.
    #[doc(hidden)]
    pub probabilities: Vec<f32>,
    #[doc(hidden)]
    pub order: Vec<TermId>,
    pub(super) believed: usize,
    assessment: Option<Assessment>,
    average: OnceLock<Vec<f32>>,
}

/// The length of list with the highest expected F1, for probabilities in falling order.
pub(crate) fn best_length(probabilities: impl Iterator<Item = f64> + Clone) -> usize {
    let all: f64 = probabilities.clone().sum();
    let (mut found, mut best) = (0.0, (0.0, 0));
    for (probability, length) in probabilities.zip(1..) {
        found += probability;
        let f1 = 2.0 * found / (length as f64 + all);
        best = if f1 > best.0 { (f1, length) } else { best };
    }
    best.1
}

impl Ranking {
    pub(super) fn new(
        candidates: Arc<Candidates>,
        scores: Vec<f64>,
        probabilities: Vec<f32>,
        assessment: Option<Assessment>,
        excluded: &[String],
    ) -> Self {
        let mut kept: Vec<bool> =
            candidates.ids().map(|term| candidates.usage(term).frequency >= candidates.threshold).collect();
        excluded.iter().filter_map(|text| candidates.find(text)).for_each(|term| kept[term] = false);
        if candidates.listed && !excluded.is_empty() {
            let keys: foldhash::HashSet<u64> = excluded
                .iter()
                .map(|text| Key::readings(&candidates.language, text)[0].letters.value)
                .collect();
            candidates
                .ids()
                .for_each(|term| kept[term] &= !keys.contains(&candidates.key(term).letters.value));
        }
        let mut order: Vec<TermId> = candidates.ids().filter(|&term| kept[term]).collect();
        order.par_sort_unstable_by(|&a, &b| {
            let tie = |term: TermId| {
                (std::cmp::Reverse(candidates.usage(term).frequency), &candidates.terms[term].text, term)
            };
            scores[b].total_cmp(&scores[a]).then_with(|| tie(a).cmp(&tie(b)))
        });
        let believed = if candidates.listed {
            order.len()
        } else {
            let mut falling: Vec<f32> = order.iter().map(|&term| probabilities[term]).collect();
            falling.par_sort_unstable_by(|a, b| b.total_cmp(a));
            let plausible = falling
                .iter()
                .take(SHORT_LIST)
                .filter(|&&probability| probability >= LEAST_PLAUSIBLE)
                .count();
            best_length(falling.iter().map(|&probability| f64::from(probability))).max(plausible)
        };
        Self { candidates, scores, probabilities, order, believed, assessment, average: OnceLock::new() }
    }

    /// How many candidates there are.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Every candidate, best first.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Term<'_>> + Clone {
        self.order.iter().map(|&id| self.term(id))
    }

    /// The top of the list, down to where its expected F1 is highest. For a user's list, all of it.
    pub fn believed(&self) -> impl ExactSizeIterator<Item = Term<'_>> + Clone {
        self.all().take(self.believed)
    }

    /// The candidate that this text is a form of, in any case, number or spelling.
    pub fn find(&self, text: &str) -> Option<Term<'_>> {
        self.candidates.find(text).map(|id| self.term(id))
    }

    /// Each candidate's [importance](super::Measure::Importance), by id. The ranker must have judged them.
    #[doc(hidden)]
    pub fn importance(&self) -> Result<Vec<f64>> {
        Ok(match &self.assessment {
            Some(assessment) => {
                importance(&self.candidates, &self.probabilities, &assessment.features.reference)
            }
            None => {
                importance(&self.candidates, &self.probabilities, &Reference::new(&self.candidates, None)?)
            }
        })
    }

    /// A ranking that lists and believes in only these terms. It cannot explain its scores.
    pub(crate) fn narrowed(&self, terms: impl IntoIterator<Item = TermId>) -> Ranking {
        let mut seen = foldhash::HashSet::default();
        let order: Vec<TermId> = terms.into_iter().filter(|&term| seen.insert(term)).collect();
        Ranking {
            candidates: self.candidates.clone(),
            scores: self.scores.clone(),
            probabilities: self.probabilities.clone(),
            believed: order.len(),
            order,
            assessment: None,
            average: OnceLock::new(),
        }
    }

    /// The candidate with this id.
    #[doc(hidden)]
    pub fn term(&self, id: TermId) -> Term<'_> {
        Term { ranking: self, id }
    }
}

/// One entry of a [`Ranking`].
#[derive(Clone, Copy)]
pub struct Term<'a> {
    ranking: &'a Ranking,
    #[doc(hidden)]
    pub id: TermId,
}

impl<'a> Term<'a> {
    /// Its commonest form, as written in the text.
    pub fn text(self) -> &'a str {
        &self.ranking.candidates.terms[self.id].text
    }

    /// Its dictionary form: singular, without a heading's capitals, and with adjectives that agree.
    pub fn headword(self) -> String {
        self.ranking.candidates.headword(self.id).text
    }

    /// The gender of its headword, where the language has genders and this one is known.
    pub fn gender(self) -> Option<Gender> {
        self.ranking.candidates.headword(self.id).gender
    }

    /// Its other written forms, commonest first.
    pub fn variants(self) -> impl Iterator<Item = &'a str> {
        self.ranking.candidates.terms[self.id].variants.iter().map(|variant| variant.as_str())
    }

    /// Its score under the ranking's measure.
    pub fn score(self) -> f64 {
        self.ranking.scores[self.id]
    }

    /// How often it occurs, inside longer terms too.
    pub fn frequency(self) -> u64 {
        self.ranking.candidates.usage(self.id).frequency.into()
    }

    /// In how many documents it occurs.
    pub fn documents(self) -> u64 {
        self.ranking.candidates.usage(self.id).documents.into()
    }

    /// Whether it is a term of the subject, a name, code, or words of another language.
    pub fn kind(self) -> Kind {
        self.ranking.candidates.kind(self.id)
    }

    /// `noun`, `verb`, `adjective` or `adverb`, as TBX names them.
    pub fn part_of_speech(self) -> &'static str {
        let (candidates, id) = (&self.ranking.candidates, self.id);
        let classes = candidates.usage(id).last_class;
        let commonest = (0..classes.len())
            .rev()
            .max_by_key(|&class| classes[class])
            .filter(|_| candidates.terms[id].forms.len() == 1);
        match commonest.map(|class| Tag::ALL[class]) {
            Some(Tag::Verb) => "verb",
            Some(Tag::Adj) => "adjective",
            Some(Tag::Adv) => "adverb",
            _ => "noun",
        }
    }

    /// Why the learned ranker scores it as it does: what each kind of evidence adds to its log odds, against
    /// an average candidate, strongest first.
    pub fn explanation(self) -> Vec<(&'static str, f64)> {
        let Some(assessment) = self.ranking.assessment.as_ref().filter(|_| self.frequency() > 0) else {
            return Vec::new();
        };
        let worded = |(group, effect): (Group, f32)| (group.wording(effect >= 0.0), f64::from(effect));
        let average = self.ranking.average.get_or_init(|| assessment.average());
        let mut effects: Vec<_> = assessment.explain(self.id, average).into_iter().map(worded).collect();
        effects.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        effects
    }

    /// The numbers that the learned ranker sees.
    #[doc(hidden)]
    pub fn features(self) -> Vec<f32> {
        self.ranking.assessment.as_ref().map_or_else(Vec::new, |assessment| assessment.inputs(self.id))
    }
}

impl std::fmt::Debug for Term<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Term({:?}, score {}, frequency {})", self.text(), self.score(), self.frequency())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_list_ends_where_the_expected_f1_peaks() {
        // The expected F1 of the first 1 to 4 is 0.58, 0.83, 0.78 and 0.69.
        assert_eq!(super::best_length([0.9, 0.8, 0.3, 0.1].into_iter()), 2);
        assert_eq!(super::best_length(std::iter::empty()), 0);
    }
}
