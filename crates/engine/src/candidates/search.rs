//! From the census to the set of candidates: thresholds, and one entry for each concept.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::census::Census;
use super::matcher::Matcher;
use crate::corpus::{Corpus, Key};
use crate::error::Result;

/// The most tokens in a candidate, with and without a tagger to bound it.
pub(super) const LONGEST: usize = 7;
const LONGEST_UNTAGGED: usize = 4;
/// About what the census takes for each token of a corpus, with its table's growth.
const CENSUS_BYTES_PER_TOKEN: u64 = 16;
/// Up to this size every phrase is a candidate.
const TOKENS_PER_THRESHOLD: u64 = 4_000_000;
/// A smaller budget would only multiply the passes.
const LEAST_MEMORY: u64 = 1 << 20;

/// Which phrases become candidates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// In place of the language's own.
    pub patterns: Vec<String>,
    pub stop_words: Vec<String>,
    pub min_frequency: Option<u32>,
    /// Terms that are candidates whether or not they fit a pattern, if they occur.
    pub also: Vec<String>,
}

pub(super) struct Found {
    pub matcher: Matcher,
    pub terms: u32,
    /// The frequency that a term needs to be listed, once all its occurrences are counted.
    pub threshold: u32,
    /// The terms that have a short form, and the hashes of those forms' letters.
    pub abbreviated: HashSet<u32>,
    pub short_forms: HashSet<u64>,
}

/// Rises with the square root of the corpus, which keeps the candidates to about a million.
fn default_min_frequency(tokens: u64) -> u32 {
    1 + (tokens / TOKENS_PER_THRESHOLD).isqrt() as u32
}

/// Each short form's long form, where the text mostly agrees on one.
pub(super) fn long_forms(definitions: HashMap<(u64, u64), u32>) -> HashMap<u64, u64> {
    let mut totals = HashMap::<u64, u32>::default();
    definitions.iter().for_each(|(&(short, _), &count)| *totals.entry(short).or_default() += count);
    let agreed = |&((short, long), count): &((u64, u64), u32)| {
        2 * count > totals[&short] && !totals.contains_key(&long)
    };
    definitions.into_iter().filter(agreed).map(|(pair, _)| pair).collect()
}

impl Search {
    pub(super) fn run(&self, corpus: &Corpus) -> Result<Found> {
        corpus.require_tags()?;
        let language = &corpus.language;
        let usual = default_min_frequency(corpus.tokens());
        let min_frequency = self.min_frequency.unwrap_or(usual).max(1);
        // A higher threshold only shortens the list: the rarer phrases are still evidence about the others.
        let needed = min_frequency.min(usual);
        if self.min_frequency.is_none() && min_frequency > 1 {
            corpus.notice(format!(
                "in a corpus this large, candidates must occur {min_frequency} times (see --min-frequency)"
            ));
        }
        let patterns = if self.patterns.is_empty() { &language.rules().patterns } else { &self.patterns };
        let barred =
            self.stop_words.iter().flat_map(|word| Key::readings(language, word).into_iter().take(2));
        let longest =
            if language.has_pack() || !self.patterns.is_empty() { LONGEST } else { LONGEST_UNTAGGED };
        let mut census = Census::new(patterns.clone(), barred.map(|key| key.parts.value).collect(), longest)?;
        census.partitions =
            (corpus.tokens() * CENSUS_BYTES_PER_TOKEN).div_ceil(corpus.memory.max(LEAST_MEMORY) / 2).max(1);

        // The hashes of the letters and of the parts of every phrase that is kept.
        let mut kept: Vec<(u64, u64)> = Vec::new();
        let mut long_form = HashMap::default();
        let mut defined = HashSet::default();
        for partition in 0..census.partitions {
            census.partition = partition;
            let sightings = corpus.run(&census)?;
            if partition == 0 {
                long_form = long_forms(sightings.definitions);
                defined = long_form.iter().flat_map(|(&short, &long)| [short, long]).collect();
            }
            let mut phrases: Vec<_> =
                sightings.phrases.into_iter().map(|(parts, s)| (s.letters, parts, s.count)).collect();
            phrases.par_sort_unstable();
            for group in phrases.chunk_by(|a, b| a.0 == b.0) {
                if group.iter().map(|phrase| phrase.2).sum::<u32>() >= needed || defined.contains(&group[0].0)
                {
                    kept.extend(group.iter().map(|&(letters, parts, _)| (letters, parts)));
                }
            }
        }
        kept.par_iter_mut()
            .for_each(|(letters, _)| *letters = long_form.get(letters).copied().unwrap_or(*letters));
        kept.par_sort_unstable();

        let mut terms = 0;
        let mut folded = HashMap::with_capacity_and_hasher(kept.len(), Default::default());
        let mut abbreviated = HashSet::default();
        for group in kept.chunk_by(|a, b| a.0 == b.0) {
            folded.extend(group.iter().map(|&(_, parts)| (parts, terms)));
            abbreviated.extend(defined.contains(&group[0].0).then_some(terms));
            terms += 1;
        }
        let mut matcher = Matcher::of_candidates(folded, longest + 1);
        for text in &self.also {
            let readings = Key::readings(language, text);
            if readings[0] != Key::EMPTY
                && readings.iter().all(|key| matcher.folded_term(key.parts.value).is_none())
            {
                readings
                    .iter()
                    .for_each(|key| matcher.add_folded(key.parts.value, language.forms(text).len(), terms));
                terms += 1;
            }
        }
        Ok(Found {
            matcher,
            terms,
            threshold: min_frequency,
            abbreviated,
            short_forms: long_form.into_keys().collect(),
        })
    }
}
