//! The variants of one phrase, found without tags: the same letters cut into other words, and its short or long form.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::abbreviations;
use super::matcher::Matcher;
use super::search::{LONGEST, long_forms};
use crate::corpus::{Corpus, Is, Key, Pass, Shard};
use crate::error::Result;

#[derive(Serialize, Deserialize)]
pub(crate) struct Variants {
    /// The hashes of the letters that are looked for.
    letters: Vec<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Met {
    /// The hashes of the parts of the phrases with those letters.
    parts: HashSet<u64>,
    /// How often a short form is defined as a long form, by the hashes of their letters.
    definitions: HashMap<(u64, u64), u32>,
}

impl Pass for Variants {
    const STAGE: &'static str = "Finding variants";
    type Sum = Met;

    fn scan(&self, shard: &Shard) -> Met {
        let mut met = Met::default();
        // No candidate begins or ends with a stop word, which keeps "a round" from "around".
        let may_bound =
            |token: usize| !shard.form(token).is(Is::Stop) || shard.form(token).is(Is::Capitalised);
        for sentence in shard.all_sentences() {
            for first in sentence.clone().filter(|&first| may_bound(first)) {
                if shard.form(first).is(Is::Opening)
                    && let Some((short, long)) = abbreviations::defined_at(shard, &sentence, first, LONGEST)
                {
                    let pair = (shard.form(short).key.letters.value, shard.key(long).letters.value);
                    *met.definitions.entry(pair).or_default() += 1;
                }
                let mut phrase = Key::EMPTY;
                for last in first..sentence.end.min(first + LONGEST) {
                    phrase = phrase.then(shard.form(last).key);
                    if self.letters.contains(&phrase.letters.value) && may_bound(last) {
                        met.parts.insert(phrase.parts.value);
                    }
                }
            }
        }
        met
    }

    fn merge(&self, sum: &mut Met, other: Met) {
        sum.parts.extend(other.parts);
        for (pair, count) in other.definitions {
            *sum.definitions.entry(pair).or_default() += count;
        }
    }
}

impl Variants {
    /// Matches a phrase of this key and this many tokens, and every variant that its candidate would count.
    pub(crate) fn matcher(corpus: &Corpus, key: Key, tokens: usize) -> Result<Matcher> {
        let own = key.letters.value;
        let Met { mut parts, definitions } = corpus.run(&Self { letters: vec![own] })?;
        let long_forms = long_forms(definitions);
        let long = long_forms.get(&own).copied().unwrap_or(own);
        let shorts = long_forms.iter().filter(|&(_, &other)| other == long).map(|(&short, _)| short);
        let letters: Vec<u64> = shorts.chain([long]).filter(|&letters| letters != own).collect();
        if !letters.is_empty() {
            parts.extend(corpus.run(&Self { letters })?.parts);
        }
        let mut matcher = Matcher::default();
        for parts in parts.into_iter().chain([key.parts.value]) {
            matcher.add_folded(parts, tokens.max(LONGEST), 0);
        }
        Ok(matcher)
    }
}

#[cfg(test)]
mod tests {
    use crate::corpus::Corpus;

    #[test]
    fn a_concordance_has_closed_compounds_and_short_forms() {
        let text = "A wind farm (WF) is large. Windfarms grow. Each WF stands around a round hill.";
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let found = |phrase| corpus.concordance(phrase, 0, 9).unwrap().into_iter().map(|line| line.term);
        for phrase in ["wind farm", "windfarm", "WF"] {
            assert_eq!(found(phrase).collect::<Vec<_>>(), ["wind farm", "WF", "Windfarms", "WF"], "{phrase}");
        }
        assert_eq!(found("around").count(), 1);
    }
}
