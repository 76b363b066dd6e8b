//! Counts and lists the places of concepts whose forms people have merged, split or typed.
//!
//! The count and the concordance come from one scan, so they agree. A place that lies inside another of the
//! same concept, as *rotor* does in *wind turbine rotor*, is one place.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use termhood_lang::{lower, stable_hash};

use crate::candidates::{Candidates, Matcher, TermId};
use crate::concordance::Occurrence;
use crate::corpus::{Corpus, Key, Pass, Shard};
use crate::error::Result;

/// What is looked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sought {
    /// A candidate, where its own count found it.
    Candidate(TermId),
    /// Any words, in any case, number or spelling.
    Typed(String),
}

/// Some of the spellings of what is sought. They are given in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Phrase {
    /// The candidate or words.
    pub sought: Sought,
    /// The one spelling that counts, if there is only one.
    pub only: Option<String>,
    /// The spellings that do not count.
    pub except: Vec<String>,
}

/// What the documents have of one concept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// How many places.
    pub frequency: u64,
    /// In how many documents.
    pub documents: u64,
    /// How its typed phrases are written there, commonest first.
    pub spellings: Vec<String>,
    /// The first places, as many as were asked for.
    pub occurrences: Vec<Occurrence>,
}

/// Finds each concept, given as its phrases, with up to `limit` places of `width` characters on either side.
pub fn find(
    corpus: &Corpus,
    candidates: &Candidates,
    concepts: &[Vec<Phrase>],
    width: usize,
    limit: usize,
) -> Result<Vec<Found>> {
    let mut sums = corpus.run(&Placing::new(candidates, concepts, width, limit))?;
    Ok((0..concepts.len()).map(|concept| sums.remove(&concept).unwrap_or_default().finish(limit)).collect())
}

/// A matcher, and for each of its numbers the concepts that it may be a place of.
#[derive(Default, Serialize, Deserialize)]
struct Routes {
    matcher: Matcher,
    concepts: Vec<Vec<(usize, Phrase)>>,
}

impl Routes {
    fn add(&mut self, number: usize, concept: usize, phrase: &Phrase) {
        self.concepts.resize(self.concepts.len().max(number + 1), Vec::new());
        self.concepts[number].push((concept, phrase.clone()));
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Placing {
    /// Apart from the typed phrases, which may begin where a candidate does not.
    candidates: Routes,
    typed: Routes,
    width: usize,
    limit: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sum {
    frequency: u64,
    whole_documents: u64,
    /// Those that come in pieces, by the hash of their names.
    long_documents: HashSet<u64>,
    spellings: HashMap<String, u64>,
    occurrences: Vec<Occurrence>,
}

impl Sum {
    fn finish(mut self, limit: usize) -> Found {
        self.keep_first(limit);
        let mut spellings: Vec<(String, u64)> = self.spellings.into_iter().collect();
        // Small letters sort after capitals, so the reversed text prefers them in a tie.
        spellings.sort_unstable_by(|a, b| (b.1, &b.0).cmp(&(a.1, &a.0)));
        Found {
            frequency: self.frequency,
            documents: self.whole_documents + self.long_documents.len() as u64,
            spellings: spellings.into_iter().map(|(spelling, _)| spelling).collect(),
            occurrences: self.occurrences,
        }
    }

    fn keep_first(&mut self, limit: usize) {
        self.occurrences.sort();
        self.occurrences.truncate(limit);
    }
}

struct Place {
    concept: usize,
    tokens: Range<usize>,
    is_typed: bool,
}

fn spelling(shard: &Shard, tokens: &Range<usize>) -> String {
    let gap = |token: usize| if token > tokens.start && shard.is_spaced(token) { " " } else { "" };
    tokens.clone().flat_map(|token| [gap(token), &shard.form(token).text]).collect()
}

impl Phrase {
    fn allows(&self, shard: &Shard, tokens: &Range<usize>) -> bool {
        if self.only.is_none() && self.except.is_empty() {
            return true;
        }
        let written = lower(&spelling(shard, tokens)).to_string();
        self.only.as_ref().is_none_or(|only| *only == written) && !self.except.contains(&written)
    }
}

impl Placing {
    fn new(candidates: &Candidates, concepts: &[Vec<Phrase>], width: usize, limit: usize) -> Self {
        let mut pass = Self { candidates: Routes::default(), typed: Routes::default(), width, limit };
        let (mut terms, mut keys) = (IndexSet::new(), IndexSet::new());
        for (concept, phrase) in
            concepts.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |one| (at, one)))
        {
            match &phrase.sought {
                Sought::Candidate(term) => pass.candidates.add(terms.insert_full(*term).0, concept, phrase),
                Sought::Typed(text) => {
                    // The text may write apart what was typed with hyphens.
                    let tokens = candidates.language.forms(text).len() + text.matches('-').count();
                    for key in
                        Key::readings(&candidates.language, text).into_iter().filter(|&key| key != Key::EMPTY)
                    {
                        let number = keys.insert_full(key.parts.value).0;
                        pass.typed.matcher.add_folded(key.parts.value, tokens, number as u32);
                        pass.typed.add(number, concept, phrase);
                    }
                }
            }
        }
        if !terms.is_empty() {
            pass.candidates.matcher = candidates.matcher.subset(&Vec::from_iter(terms));
        }
        pass
    }
}

impl Pass for Placing {
    const STAGE: &'static str = "Counting concepts";
    /// By concept.
    type Sum = HashMap<usize, Sum>;

    fn scan(&self, shard: &Shard) -> Self::Sum {
        let mut matchings = [(&self.candidates, false), (&self.typed, true)]
            .map(|(routes, is_typed)| (routes.matcher.in_shard(shard), routes, is_typed));
        let (mut sums, mut places) = (Self::Sum::default(), Vec::new());
        for document in &shard.documents {
            let mut in_document = HashMap::<usize, usize>::default();
            for sentence in shard.sentences(document) {
                for (matching, routes, is_typed) in &mut matchings {
                    matching.find(&sentence, |number, tokens| {
                        let allowed = routes.concepts[number as usize]
                            .iter()
                            .filter(|(_, phrase)| phrase.allows(shard, &tokens));
                        places.extend(allowed.map(|&(concept, _)| Place {
                            concept,
                            tokens: tokens.clone(),
                            is_typed: *is_typed,
                        }));
                    });
                }
                places.sort_by_key(|place| (place.concept, place.tokens.start, Reverse(place.tokens.end)));
                places.dedup_by(|inner, outer| {
                    inner.concept == outer.concept && inner.tokens.end <= outer.tokens.end
                });
                for Place { concept, tokens, is_typed } in places.drain(..) {
                    let (sum, met) =
                        (sums.entry(concept).or_default(), in_document.entry(concept).or_default());
                    sum.frequency += 1;
                    *met += 1;
                    if is_typed {
                        *sum.spellings.entry(spelling(shard, &tokens)).or_default() += 1;
                    }
                    if *met <= self.limit {
                        sum.occurrences.push(Occurrence::at(shard, document, tokens, self.width));
                    }
                }
            }
            for concept in in_document.into_keys() {
                let sum = sums.entry(concept).or_default();
                sum.long_documents.extend(document.piece.map(|_| stable_hash(&document.id)));
                sum.whole_documents += u64::from(document.piece.is_none());
            }
        }
        sums
    }

    fn merge(&self, sums: &mut Self::Sum, other: Self::Sum) {
        for (concept, other) in other {
            let sum = sums.entry(concept).or_default();
            sum.frequency += other.frequency;
            sum.whole_documents += other.whole_documents;
            sum.long_documents.extend(other.long_documents);
            other
                .spellings
                .into_iter()
                .for_each(|(text, count)| *sum.spellings.entry(text).or_default() += count);
            sum.occurrences.extend(other.occurrences);
            sum.keep_first(self.limit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ranking::Extractor;

    #[test]
    fn each_place_counts_once_and_for_one_spelling() {
        let texts = ["The wind turbine rotor turns. The rotor is heavy.", "Two rotors were tested in situ."];
        let corpus = Corpus::builder().language("en").texts(texts).unwrap();
        let candidates = Extractor::new().extract(&corpus).unwrap().candidates;
        let phrase = |sought| Phrase { sought, only: None, except: Vec::new() };
        let candidate = |text| phrase(Sought::Candidate(candidates.find(text).unwrap()));
        let concepts = [
            vec![candidate("rotor"), candidate("wind turbine rotor")],
            vec![Phrase { except: vec!["rotors".into()], ..candidate("rotor") }],
            vec![Phrase { only: Some("rotors".into()), ..candidate("rotor") }],
            vec![phrase(Sought::Typed("In-situ".into()))],
        ];
        let found = find(&corpus, &candidates, &concepts, 0, 9).unwrap();
        let counts: Vec<_> =
            found.iter().map(|one| (one.frequency, one.documents, one.occurrences.len())).collect();
        assert_eq!(counts, [(3, 2, 3), (2, 1, 2), (1, 1, 1), (1, 1, 1)]);
        assert_eq!(found[3].spellings, ["in situ"]);
    }
}
