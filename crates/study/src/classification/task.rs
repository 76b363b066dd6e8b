//! What is to be found: the terms, the category, the seeds, and how a ranking of them is scored.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use termhood_engine::candidates::{Candidates, TermId};
use termhood_engine::corpus::Corpus;
use termhood_engine::error::some_of;
use termhood_engine::evaluate::Evaluation;
use termhood_engine::vectors::nearest;
use termhood_engine::{Error, Result};

use crate::gold::{Entry, Gold};

const SEEDS: usize = 100;
/// Each seed takes a few hundred kilobytes in each space at once.
const MOST_SEEDS: usize = 2000;
/// The paper's small recall.
pub(super) const EARLY: usize = 200;

/// NAP at full recall, and at [`EARLY`] terms.
pub(super) type Nap = [f64; 2];

pub(super) struct Task<'a> {
    pub corpus: &'a Corpus,
    pub candidates: Candidates,
    /// Of each term, as are the other lists.
    pub entries: Vec<&'a Entry>,
    pub category: String,
    pub positive: Vec<bool>,
    /// The terms by falling C-value.
    pub by_c_value: Vec<usize>,
    /// In alphabetical order, which settles ties as `classify` does.
    pub seeds: Vec<usize>,
    /// The terms by falling frequency, which settles ties likewise.
    pub by_frequency: Vec<usize>,
    /// The first term that an evaluation takes for the same as this one.
    pub same: Vec<usize>,
}

/// C-value with the length factor log2(words + 0.1). Brackets are words, as in the Penn Treebank.
fn c_values(terms: &[(&str, f64)]) -> Vec<f64> {
    const LONGEST: usize = 32;
    let spaced: Vec<String> =
        terms.iter().map(|(text, _)| text.replace('(', " ( ").replace(')', " ) ")).collect();
    let words: Vec<Vec<&str>> = spaced.iter().map(|text| text.split_whitespace().collect()).collect();
    // The summed frequency and the number of the terms that hold each run of words.
    let mut longer = HashMap::<&[&str], (f64, f64)>::default();
    for (words, &(_, frequency)) in words.iter().zip(terms).filter(|(_, term)| term.1 > 0.0) {
        let parts = (1..words.len().min(LONGEST)).flat_map(|length| words.windows(length));
        for part in parts.collect::<HashSet<_>>() {
            let (sum, count) = longer.entry(part).or_default();
            (*sum, *count) = (*sum + frequency, *count + 1.0);
        }
    }
    let c_value = |term: usize| {
        let nested = longer.get(&words[term][..]).map_or(0.0, |(sum, count)| sum / count);
        (words[term].len() as f64 + 0.1).log2() * (terms[term].1 - nested)
    };
    (0..terms.len()).map(c_value).collect()
}

impl<'a> Task<'a> {
    pub fn new(
        corpus: &'a Corpus,
        gold: &'a Gold,
        category: Option<&str>,
        seeds: Option<&[String]>,
    ) -> Result<Self> {
        let candidates = Candidates::of_list(corpus, &gold.entries.keys().cloned().collect::<Vec<_>>())?;
        let entries: Vec<&Entry> =
            candidates.terms.iter().map(|term| &gold.entries[term.text.as_str()]).collect();
        let mut firsts = HashMap::default();
        let same = (candidates.terms.iter().enumerate())
            .map(|(number, term)| *firsts.entry(termhood_engine::evaluate::key(&term.text)).or_insert(number))
            .collect();
        let mut by_frequency: Vec<usize> = (0..candidates.len()).collect();
        by_frequency.sort_by_key(|&term| std::cmp::Reverse(candidates.usage(TermId::at(term)).frequency));
        let mut task = Self {
            corpus,
            candidates,
            entries,
            category: String::new(),
            positive: Vec::new(),
            by_c_value: by_frequency.clone(),
            seeds: Vec::new(),
            by_frequency,
            same,
        };
        let terms: Vec<_> =
            (0..task.len()).map(|term| (task.text(term), task.mentions(term) as f64)).collect();
        let c_values = c_values(&terms);
        task.by_c_value.sort_by(|&a, &b| c_values[b].total_cmp(&c_values[a]));
        task.seeds = match seeds {
            Some(given) => task.given_seeds(given)?,
            None => task.top_seeds(SEEDS),
        };
        task.category = task.choose_category(category)?;
        task.positive = task.entries.iter().map(|entry| entry.categories.contains(&task.category)).collect();
        if task.evaluate(0..task.len(), &task.tested(&task.seeds)).gold() == 0 {
            return Err(Error::Examples(format!(
                "every `{}` term is among the {} seeds, so none is left to find; name fewer with --seeds",
                task.category,
                task.seeds.len()
            )));
        }
        Ok(task)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn text(&self, term: usize) -> &str {
        &self.candidates.terms[term].text
    }

    /// How often a term is marked in an annotated corpus, or else how often it occurs.
    pub fn mentions(&self, term: usize) -> u64 {
        match self.entries[term].mentions.values().sum() {
            0 => self.candidates.usage(TermId::at(term)).frequency.into(),
            marked => marked,
        }
    }

    pub fn top_seeds(&self, count: usize) -> Vec<usize> {
        let found = self.by_c_value.iter().copied().filter(|&term| self.mentions(term) > 0);
        let mut seeds: Vec<usize> = found.take(count).collect();
        seeds.sort_unstable();
        seeds
    }

    fn given_seeds(&self, given: &[String]) -> Result<Vec<usize>> {
        let unknown: Vec<&String> =
            given.iter().filter(|text| self.candidates.find(text).is_none()).collect();
        if !unknown.is_empty() {
            return Err(Error::Examples(format!(
                "these seeds are not in the gold list: {}",
                some_of(&unknown)
            )));
        }
        let mut seeds: Vec<usize> =
            given.iter().filter_map(|text| self.candidates.find(text)).map(TermId::index).collect();
        seeds.sort_unstable();
        seeds.dedup();
        if seeds.len() > MOST_SEEDS {
            return Err(Error::Examples(format!(
                "there are {} seeds; give at most {MOST_SEEDS}",
                seeds.len()
            )));
        }
        Ok(seeds)
    }

    fn choose_category(&self, asked: Option<&str>) -> Result<String> {
        let found: Vec<_> = self.seeds.iter().filter(|&&seed| self.mentions(seed) > 0).collect();
        if found.is_empty() {
            return Err(Error::Examples(
                "no seed occurs in the documents; check that the gold list is theirs".into(),
            ));
        }
        let mut counts = BTreeMap::<&String, usize>::new();
        for category in found.into_iter().flat_map(|&seed| &self.entries[seed].categories) {
            *counts.entry(category).or_default() += 1;
        }
        let chosen = match asked {
            Some(name) => counts.keys().find(|known| ***known == name.trim().to_lowercase()),
            None => counts.iter().rev().max_by_key(|(_, count)| **count).map(|(name, _)| name),
        };
        chosen.map(|name| name.to_string()).ok_or_else(|| {
            Error::Examples(match asked.filter(|_| !counts.is_empty()) {
                Some(name) => {
                    let known = some_of(&counts.keys().collect::<Vec<_>>());
                    format!("no seed has the category `{name}`; the seeds have {known}")
                }
                None => "the gold list gives no categories; add a column `category`".into(),
            })
        })
    }

    /// Which terms an evaluation counts: all but the seeds.
    pub fn tested(&self, seeds: &[usize]) -> Vec<bool> {
        let seeds: HashSet<usize> = seeds.iter().map(|&seed| self.same[seed]).collect();
        self.same.iter().map(|first| !seeds.contains(first)).collect()
    }

    /// Scores a ranking of all the terms, as `termhood evaluate` would.
    pub fn evaluate(&self, ranking: impl Iterator<Item = usize>, tested: &[bool]) -> Evaluation {
        let (mut right, mut listed) = (vec![false; self.len()], vec![false; self.len()]);
        (0..self.len()).for_each(|term| right[self.same[term]] |= self.positive[term] && tested[term]);
        let firsts = ranking.filter(|&term| tested[term]).map(|term| self.same[term]);
        let verdicts =
            firsts.filter(|&term| !std::mem::replace(&mut listed[term], true)).map(|term| right[term]);
        Evaluation::of_verdicts(verdicts, right.iter().filter(|&&right| right).count())
    }

    /// NAP of the terms ranked by their scores, which are `None` for those without a context.
    pub fn nap(&self, score: impl Fn(usize) -> Option<f32>, tested: &[bool]) -> Nap {
        let mut scored: Vec<_> = self.by_frequency.iter().map(|&term| (score(term), term)).collect();
        scored.sort_by(|(a, _), (b, _)| {
            b.unwrap_or(0.0).total_cmp(&a.unwrap_or(0.0)).then(a.is_none().cmp(&b.is_none()))
        });
        nap(&self.evaluate(scored.into_iter().map(|(_, term)| term), tested))
    }

    /// Equation 1 for each k, smallest first: the summed similarities of the category's seeds among the nearest.
    pub fn votes<const N: usize>(&self, seeds: &[usize], similarities: &[f64], ks: [usize; N]) -> [f32; N] {
        let nearest = nearest(similarities, ks[N - 1]);
        ks.map(|k| {
            let voters = nearest.iter().take(k).filter(|&&place| self.positive[seeds[place]]);
            voters.fold(0.0, |sum, &place| sum + similarities[place]) as f32
        })
    }
}

pub(super) fn nap(evaluation: &Evaluation) -> Nap {
    [evaluation.average_precision(), evaluation.nap_at(EARLY)]
}

#[cfg(test)]
mod tests {
    #[test]
    fn c_value_discounts_by_the_mean_of_the_longer_terms() {
        let scores =
            super::c_values(&[("t cell", 10.0), ("t cell line", 2.0), ("human t cell", 4.0), ("cel", 8.0)]);
        let expected =
            [2.1_f64.log2() * 7.0, 3.1_f64.log2() * 2.0, 3.1_f64.log2() * 4.0, 1.1_f64.log2() * 8.0];
        assert!(scores.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9));
    }
}
