//! The candidates of one corpus, with their counts.

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use smallvec::SmallVec;
use termhood_lang::Language;

use super::candidate::{Candidate, TermId};
use super::matcher::{Matcher, written_hashes};
use super::nesting::Nesting;
use super::search::Search;
use super::spellings;
use super::tally::{Spelling, Tallies, Tally};
use super::usage::Usage;
use super::vocabulary::{FormId, Vocabulary};
use crate::corpus::{Corpus, Key, Size};
use crate::error::Result;

/// The phrases that may be terms, and the words of their corpus.
pub struct Candidates {
    /// That of the corpus.
    pub language: Arc<Language>,
    /// By [`TermId`].
    pub terms: Vec<Candidate>,
    usages: Vec<Usage>,
    /// Every word of the corpus, in a term or not.
    pub vocabulary: Vocabulary,
    /// Finds the terms in text. Its numbers are their ids.
    pub matcher: Matcher,
    /// That of the corpus.
    pub size: Size,
    /// Whether the terms are a user's list.
    pub listed: bool,
    /// The frequency that a term needs to be listed.
    pub threshold: u32,
    nesting: OnceLock<Nesting>,
    by_letters: OnceLock<HashMap<u64, TermId>>,
}

impl Candidates {
    /// Counts the entries of a list, each as it is written.
    pub fn of_list(corpus: &Corpus, list: &[String]) -> Result<Self> {
        let mut seen = HashSet::default();
        let tidy = |term: &String| term.split_whitespace().collect::<Vec<_>>().join(" ");
        let list: Vec<String> = list.iter().map(tidy).filter(|term| seen.insert(term.clone())).collect();
        let analyse =
            |term: String| (written_hashes(&corpus.language, &term), corpus.language.forms(&term), term);
        let list: Vec<_> =
            list.into_par_iter().map(analyse).filter(|(hashes, ..)| !hashes.is_empty()).collect();
        let mut matcher = Matcher::default();
        list.iter().zip(0..).for_each(|((hashes, ..), number)| matcher.add_written(hashes, number));

        let (mut candidates, places, _) =
            Self::count(corpus, Tally { matcher, terms: list.len() as u32, spellings: false })?;
        for ((_, forms, text), usage) in list.into_iter().zip(places) {
            let forms =
                forms.iter().map(|form| candidates.vocabulary.intern(&corpus.language, form)).collect();
            candidates.terms.push(Candidate {
                text: text.into(),
                variants: Box::default(),
                forms,
                abbreviated: false,
                usage,
            });
        }
        Ok(Self { listed: true, ..candidates })
    }

    /// Finds the phrases that fit the patterns, and counts them.
    pub(crate) fn extract(corpus: &Corpus, search: &Search) -> Result<Self> {
        let found = search.run(corpus)?;
        let tally = Tally { matcher: found.matcher, terms: found.terms, spellings: true };
        let (mut candidates, places, mut spellings) = Self::count(corpus, tally)?;
        spellings.par_sort_unstable_by_key(|spelling| spelling.term);
        let vocabulary = &candidates.vocabulary;
        let candidate = |spellings: &[Spelling]| {
            let (term, texts) = (spellings[0].term, spellings::distinct(&corpus.language, spellings));
            let ids = |text: &&str| {
                spellings::tokens(text).filter_map(|token| vocabulary.find(token)).collect::<SmallVec<_>>()
            };
            let abbreviated = found.abbreviated.contains(&term);
            let is_long = |forms: &SmallVec<[FormId; 4]>| {
                !abbreviated
                    || forms.len() > 1
                    || !found.short_forms.contains(&vocabulary.form(forms[0]).key.letters.value)
            };
            Candidate {
                text: spellings::shown(texts[0]),
                variants: texts[1..].iter().map(|text| spellings::shown(text)).collect(),
                forms: texts.iter().map(ids).find(is_long).unwrap_or_else(|| ids(&texts[0])),
                abbreviated,
                usage: places[term as usize],
            }
        };
        let groups: Vec<&[Spelling]> = spellings.chunk_by(|a, b| a.term == b.term).collect();
        candidates.threshold = found.threshold;
        candidates.terms = groups.par_iter().map(|group| candidate(group)).collect();
        let numbers = groups.iter().map(|group| group[0].term).collect();
        candidates.join_namesakes(numbers, found.terms);
        Ok(candidates)
    }

    /// Joins the entries that are shown alike: a short form that one document has only in a heading of capitals
    /// is read there as an ordinary word. `numbers` are the terms' numbers in the matcher, of `matched` in all.
    fn join_namesakes(&mut self, numbers: Vec<u32>, matched: u32) {
        let mut by_text = HashMap::<CompactString, usize>::default();
        let (mut places, mut joined) =
            (vec![None; matched as usize], Vec::<Candidate>::with_capacity(numbers.len()));
        for (term, number) in std::mem::take(&mut self.terms).into_iter().zip(numbers) {
            let has_capitals = term.text.chars().skip(1).any(char::is_uppercase);
            let place = if has_capitals {
                *by_text.entry(term.text.clone()).or_insert(joined.len())
            } else {
                joined.len()
            };
            places[number as usize] = Some(place as u32);
            let Some(first) = joined.get_mut(place) else {
                joined.push(term);
                continue;
            };
            let usage = self.usages[term.usage as usize].clone();
            self.usages[first.usage as usize].add(&usage);
            let new = term.variants.iter().filter(|variant| !first.variants.contains(variant));
            first.variants = first.variants.iter().chain(new).cloned().collect();
            if term.abbreviated {
                (first.forms, first.abbreviated) = (term.forms, true);
            }
        }
        self.terms = joined;
        self.matcher.renumber(&places);
    }

    /// The candidates without their terms, each term's place in `usages`, and the spellings.
    fn count(corpus: &Corpus, tally: Tally) -> Result<(Self, Vec<u32>, Vec<Spelling>)> {
        let Tallies { usages, spellings, forms, in_long_documents } = corpus.run(&tally)?;
        let mut places = vec![usages.keys.len() as u32; tally.terms as usize];
        usages.keys.iter().zip(0..).for_each(|(&term, place)| places[term as usize] = place);
        let mut usages = usages.values;
        // The terms that were not found share this one.
        usages.reserve_exact(1);
        usages.push(Usage::default());
        for ((term, _), frequency) in in_long_documents {
            usages[places[term as usize] as usize].add_document(frequency);
        }
        let candidates = Self {
            language: corpus.language.clone(),
            terms: Vec::new(),
            usages,
            vocabulary: Vocabulary::new(forms.values),
            matcher: tally.matcher,
            size: corpus.size,
            listed: false,
            threshold: 0,
            nesting: OnceLock::new(),
            by_letters: OnceLock::new(),
        };
        Ok((candidates, places, spellings.values))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Every candidate's id, in order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = TermId> + DoubleEndedIterator + Clone + use<> {
        (0..self.len() as u32).map(TermId)
    }

    /// The same, in parallel.
    pub fn par_ids(&self) -> impl IndexedParallelIterator<Item = TermId> + use<> {
        (0..self.len() as u32).into_par_iter().map(TermId)
    }

    /// How a term is used.
    #[inline]
    pub fn usage(&self, term: TermId) -> &Usage {
        &self.usages[self.terms[term].usage as usize]
    }

    /// From 0 to 1: how far a term's last word has a capital there that it lacks elsewhere in the corpus.
    pub fn title_case(&self, term: TermId) -> f64 {
        let Some(&last) = self.terms[term].forms.last() else { return 0.0 };
        let (usage, word) = (self.usage(term), self.vocabulary.word(last));
        let here = f64::from(usage.capitalised) / f64::from(usage.cased.max(1));
        here * (1.0 - word.capitalised as f64 / word.cased.max(1) as f64)
    }

    /// Which terms contain which.
    pub fn nesting(&self) -> &Nesting {
        // Built outside the cell, since parallel work inside it could be asked to wait for itself.
        self.nesting.get().unwrap_or_else(|| {
            let frequency = |term| self.usage(term).frequency;
            let nesting = match self.listed {
                true => Nesting::as_written(&self.terms, &self.vocabulary, frequency),
                false => Nesting::folded(&self.terms, &self.vocabulary, &self.matcher, frequency),
            };
            self.nesting.get_or_init(|| nesting)
        })
    }

    /// The term that a user means by this text, in any case, number or spelling.
    pub fn find(&self, text: &str) -> Option<TermId> {
        let written = || self.matcher.written_term(*written_hashes(&self.language, text).last()?);
        let as_listed = if self.listed { written().map(TermId) } else { None };
        as_listed.filter(|&term| self.usage(term).frequency > 0).or_else(|| {
            let readings = Key::readings(&self.language, text);
            let by_parts = readings.iter().find_map(|key| self.matcher.folded_term(key.parts.value));
            let by_letters =
                || readings.iter().find_map(|key| self.by_letters().get(&key.letters.value).copied());
            by_parts.map(TermId).or_else(by_letters).or(as_listed)
        })
    }

    fn by_letters(&self) -> &HashMap<u64, TermId> {
        self.by_letters.get_or_init(|| {
            let mut order: Vec<TermId> = self.ids().collect();
            // Of listed terms that fold together, the most frequent is inserted last and stays.
            order.sort_by_key(|&term| self.usage(term).frequency);
            order.into_iter().map(|term| (self.key(term).letters.value, term)).collect()
        })
    }

    /// The key of a term's commonest long form.
    pub fn key(&self, term: TermId) -> Key {
        self.terms[term].forms.iter().fold(Key::EMPTY, |key, &id| key.then(self.vocabulary.form(id).key))
    }

    /// The place among `forms` of the word that names the kind of thing.
    pub fn head(&self, forms: &[FormId]) -> usize {
        self.vocabulary.head(&self.language, forms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corpus() -> Corpus {
        let texts = ["The wind farm grows. Two wind-farms stand idle.", "A windfarm needs a wind turbine."];
        Corpus::builder().language("en").texts(texts).unwrap()
    }

    #[test]
    fn the_forms_of_a_candidate_are_counted_together() {
        let candidates = Candidates::extract(&corpus(), &Search::default()).unwrap();
        let term = candidates.find("Wind Farms").unwrap();
        assert_eq!((candidates.usage(term).frequency, candidates.usage(term).documents), (3, 2));
        assert_eq!(candidates.terms[term].variants.len(), 2);
    }

    #[test]
    fn a_list_is_counted_as_written_and_keeps_what_does_not_occur() {
        let list = ["wind farm", "wind", "rotor"].map(String::from);
        let candidates = Candidates::of_list(&corpus(), &list).unwrap();
        let frequencies: Vec<u32> = candidates.ids().map(|term| candidates.usage(term).frequency).collect();
        assert_eq!(frequencies, [1, 3, 0]);
        let wind = candidates.nesting().containers[TermId(1)];
        assert_eq!((wind.count, wind.ending, wind.total_frequency), (1, 0, 1));
    }
}
