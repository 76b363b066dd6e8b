//! The first pass: which phrases fit a pattern, and how often. It keeps only hashes and counts, so that
//! the millions of phrases that are too rare cost little.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use termhood_lang::{Tag, mix};

use super::abbreviations;
use super::pattern::{BARRED, Patterns, class};
use crate::corpus::{Is, Key, Pass, Shard};
use crate::error::Result;

#[derive(Serialize, Deserialize)]
pub(crate) struct Census {
    patterns: Vec<String>,
    #[serde(skip)]
    compiled: OnceLock<Option<Patterns>>,
    /// The keys of words that no term may contain.
    barred: HashSet<u64>,
    longest: usize,
    /// Only the phrases whose letters hash to this one of `partitions` are counted.
    pub(super) partition: u64,
    pub(super) partitions: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Sighting {
    #[serde(with = "postcard::fixint::le")]
    pub letters: u64,
    pub count: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sightings {
    /// By the hash of a phrase's parts.
    pub(super) phrases: HashMap<u64, Sighting>,
    /// How often a short form is defined as a long form, by the hashes of their letters.
    pub(super) definitions: HashMap<(u64, u64), u32>,
}

impl Census {
    pub(super) fn new(patterns: Vec<String>, barred: HashSet<u64>, longest: usize) -> Result<Self> {
        let compiled = OnceLock::from(Some(Patterns::new(&patterns)?));
        Ok(Self { patterns, compiled, barred, longest, partition: 0, partitions: 1 })
    }

    #[inline]
    fn count(&self, sightings: &mut Sightings, key: Key) {
        if self.partitions == 1 || mix(key.letters.value) % self.partitions == self.partition {
            let first = Sighting { letters: key.letters.value, count: 0 };
            sightings.phrases.entry(key.parts.value).or_insert(first).count += 1;
        }
    }
}

impl Pass for Census {
    const STAGE: &'static str = "Finding candidates";
    type Sum = Sightings;

    fn scan(&self, shard: &Shard) -> Sightings {
        let mut sightings = Sightings::default();
        let Some(patterns) = self.compiled.get_or_init(|| Patterns::new(&self.patterns).ok()) else {
            return sightings;
        };
        sightings.phrases.reserve(shard.form_ids.len() / 4 / self.partitions as usize);
        let allowed = |form: &&crate::corpus::Form| !self.barred.contains(&form.key.parts.value);
        let words: Vec<Option<u8>> =
            shard.forms.iter().map(|f| Some(f).filter(allowed).map(|f| patterns.word(f))).collect();
        let mut symbols = Vec::new();
        for sentence in shard.all_sentences() {
            symbols.clear();
            symbols.extend(sentence.clone().map(|token| match words[shard.form_ids[token] as usize] {
                Some(word) => {
                    let shows_case = shard.shows_case(token, &sentence);
                    let after_noun = shows_case && matches!(shard.tags[token - 1], Tag::Noun | Tag::Propn);
                    [class(shard.form(token), shard.tags[token], shows_case, after_noun), word]
                }
                None => BARRED,
            }));
            let may_bound = |token: usize| {
                !shard.form(token).is(Is::Stop) || symbols[token - sentence.start][0] == Tag::Noun as u8
            };
            for first in sentence.clone() {
                let form = shard.form(first);
                if form.is(Is::Opening)
                    && let Some((short, long)) =
                        abbreviations::defined_at(shard, &sentence, first, self.longest)
                    && !long.clone().chain([short]).any(|token| symbols[token - sentence.start] == BARRED)
                {
                    let pair = [shard.form(short).key, shard.key(long)];
                    pair.into_iter().for_each(|key| self.count(&mut sightings, key));
                    if self.partition == 0 {
                        *sightings
                            .definitions
                            .entry((pair[0].letters.value, pair[1].letters.value))
                            .or_default() += 1;
                    }
                }
                if !may_bound(first) {
                    continue;
                }
                let rest = &symbols[first - sentence.start..];
                let (mut phrase, mut end, mut lettered) = (Key::EMPTY, first, false);
                patterns.prefixes(&rest[..rest.len().min(self.longest)], |length| {
                    for token in end..first + length {
                        phrase = phrase.then(shard.form(token).key);
                        let form = shard.form(token);
                        lettered |=
                            form.is(Is::Unspaced) || form.is(Is::Word) && form.text.chars().nth(1).is_some();
                    }
                    end = first + length;
                    if lettered && may_bound(end - 1) {
                        self.count(&mut sightings, phrase);
                    }
                });
            }
        }
        sightings
    }

    fn merge(&self, sum: &mut Sightings, other: Sightings) {
        for (parts, sighting) in other.phrases {
            sum.phrases
                .entry(parts)
                .and_modify(|known| known.count = known.count.saturating_add(sighting.count))
                .or_insert(sighting);
        }
        for (pair, count) in other.definitions {
            *sum.definitions.entry(pair).or_default() += count;
        }
    }
}
