//! Competing spellings of one word: *check box* and *checkbox*, *colour* and *color*, *JavaScript* and *Javascript*.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use termhood_lang::{Language, Tag, is_unspaced, lower};
use termhood_termbase::{Finding, FindingKind};

use super::place::{Sentence, each_shard, findings_in};
use crate::corpus::{Corpus, Hash, Is, Shard};
use crate::error::Result;

/// The most words that a compound is written apart in.
const MOST_WORDS: usize = 3;
/// Shorter words with the same letters are too often different words, as *re-do* and *red O*.
const FEWEST_LETTERS: usize = 4;

/// What sets one spelling of some letters apart from the others. An inflection has the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Trait {
    /// The spaces and hyphens, each with the number of letters before it.
    Joints(Vec<(usize, char)>),
    /// Whether folding respells it, as it does *colour*.
    Letters(bool),
    /// Where the capitals after the first letter are.
    Capitals(Vec<usize>),
}

/// The letters of a folded word, and which sort of trait is at stake.
type Contest = (u64, u8);

impl Trait {
    fn contest(&self, letters: u64) -> Contest {
        let sort = match self {
            Self::Joints(_) => 0,
            Self::Letters(_) => 1,
            Self::Capitals(_) => 2,
        };
        (letters, sort)
    }

    fn is_hyphenated(&self) -> bool {
        matches!(self, Self::Joints(joints) if joints.iter().any(|&(_, joint)| joint == '-'))
    }

    fn is_open(&self) -> bool {
        matches!(self, Self::Joints(joints) if joints.iter().all(|&(_, joint)| joint == ' ') && !joints.is_empty())
    }
}

/// The uses of one spelling.
#[derive(Default)]
struct Uses {
    /// How often each written form occurs.
    forms: HashMap<String, u64>,
    before_nouns: u64,
}

type Tally = BTreeMap<Trait, Uses>;

/// The commonest spelling in a contest.
struct Winner {
    spelling: Trait,
    headword: String,
    /// Whether it mostly stands before a noun.
    is_modifier: bool,
    counts: BTreeMap<Trait, u64>,
}

/// Every place where a word has another spelling than its commonest.
pub(super) fn spellings(corpus: &Corpus) -> Result<Vec<Finding>> {
    let language = &*corpus.language;
    let singles = each_shard(corpus, |shard| {
        shard
            .forms
            .iter()
            .filter(|form| form.is(Is::Word))
            .map(|form| form.key.letters.value)
            .collect::<Vec<_>>()
    })?;
    let reader = Reader { language, singles: singles.into_iter().flatten().collect() };
    let winners = winners(language, reader.tally(corpus)?);
    let reader = Reader { language, singles: winners.keys().map(|&(letters, _)| letters).collect() };
    let found = each_shard(corpus, |shard| {
        findings_in(shard, |sentence| {
            for usage in reader.usages(sentence) {
                let is_outvoted = |spelling: &Trait| {
                    let winner = winners.get(&spelling.contest(usage.letters))?;
                    // English hyphenates before a noun what it writes open elsewhere: "a command-line option".
                    let is_grammar = language.code().starts_with("en")
                        && match usage.precedes_noun {
                            true => spelling.is_hyphenated() && winner.spelling.is_open(),
                            false => {
                                spelling.is_open() && winner.spelling.is_hyphenated() && winner.is_modifier
                            }
                        };
                    (winner.spelling != *spelling && !is_grammar)
                        .then_some((winner, *winner.counts.get(spelling)?))
                };
                if let Some((winner, count)) = usage.traits.iter().find_map(is_outvoted) {
                    let mut finding = Finding::new(FindingKind::Spelling, &winner.headword, &winner.headword);
                    finding.counts = Some((count, winner.counts[&winner.spelling]));
                    sentence.report(usage.tokens, finding);
                }
            }
        })
    })?;
    Ok(found.concat())
}

fn winners(language: &Language, tallies: HashMap<Contest, Tally>) -> HashMap<Contest, Winner> {
    let winner = |tally: Tally| {
        let counts: BTreeMap<_, u64> =
            tally.iter().map(|(spelling, uses)| (spelling.clone(), uses.forms.values().sum())).collect();
        // In a tie the closed, unrespelled form sorts first, and wins.
        let spelling = counts.iter().min_by_key(|&(_, count)| Reverse(count))?.0.clone();
        let mut forms: Vec<_> = tally[&spelling].forms.iter().collect();
        forms.sort_by_key(|&(form, count)| (Reverse(count), Reverse(form)));
        let forms: Vec<_> = forms.into_iter().map(|(form, _)| form.as_str()).collect();
        let headword = language.headword_of(&forms, &termhood_lang::NoEvidence).text;
        let is_modifier = 2 * tally[&spelling].before_nouns > counts[&spelling];
        Some(Winner { spelling, headword, is_modifier, counts })
    };
    let contested = tallies.into_iter().filter(|(_, tally)| tally.len() > 1);
    contested.filter_map(|(contest, tally)| Some((contest, winner(tally)?))).collect()
}

/// A word or phrase in the text.
struct Usage {
    tokens: Range<usize>,
    letters: u64,
    traits: Vec<Trait>,
    precedes_noun: bool,
}

struct Reader<'a> {
    language: &'a Language,
    /// The letters of the tokens that matter. A phrase matters only if it is written as one token somewhere.
    singles: HashSet<u64>,
}

impl Reader<'_> {
    fn tally(&self, corpus: &Corpus) -> Result<HashMap<Contest, Tally>> {
        let counted = each_shard(corpus, |shard| {
            // Most tokens repeat, so their traits are worked out once for each written form.
            let mut counts = HashMap::<(u64, String, bool, bool), u64>::default();
            findings_in(shard, |sentence| {
                for (tokens, letters) in self.phrases(sentence) {
                    let shows_case = shard.shows_case(tokens.start, &sentence.tokens);
                    let precedes_noun = precedes_noun(sentence, &tokens);
                    *counts
                        .entry((letters, written(shard, tokens), shows_case, precedes_noun))
                        .or_default() += 1;
                }
            });
            counts
        })?;
        let mut tallies = HashMap::<Contest, Tally>::default();
        for ((letters, form, shows_case, precedes_noun), count) in counted.into_iter().flatten() {
            for spelling in self.traits(&form, shows_case) {
                let uses = tallies.entry(spelling.contest(letters)).or_default().entry(spelling).or_default();
                *uses.forms.entry(form.clone()).or_default() += count;
                uses.before_nouns += if precedes_noun { count } else { 0 };
            }
        }
        Ok(tallies)
    }

    fn usages(&self, sentence: &Sentence) -> Vec<Usage> {
        let shard = sentence.shard;
        let usage = |(tokens, letters): (Range<usize>, u64)| {
            let form = written(shard, tokens.clone());
            let traits = self.traits(&form, shard.shows_case(tokens.start, &sentence.tokens));
            Usage { precedes_noun: precedes_noun(sentence, &tokens), tokens, letters, traits }
        };
        self.phrases(sentence).into_iter().map(usage).collect()
    }

    /// The tokens and noun phrases whose letters matter.
    fn phrases(&self, sentence: &Sentence) -> Vec<(Range<usize>, u64)> {
        let (shard, mut found) = (sentence.shard, Vec::new());
        for first in sentence.tokens.clone() {
            let mut letters = Hash::EMPTY;
            for last in first..sentence.tokens.end.min(first + MOST_WORDS) {
                let form = shard.form(last);
                // "set up" and "a round" are not spellings of "setup" and "around".
                if !form.is(Is::Word) || form.is(Is::Stop) || (last > first && shard.is_glued(last)) {
                    break;
                }
                letters = letters.then(form.key.letters);
                let tokens = first..last + 1;
                if self.singles.contains(&letters.value)
                    && (last == first || is_open_compound(shard, &tokens))
                    && !sentence.is_code(tokens.clone())
                {
                    found.push((tokens, letters.value));
                }
            }
        }
        found
    }

    fn traits(&self, form: &str, shows_case: bool) -> Vec<Trait> {
        let is_joint = |c: char| c == ' ' || c == '-';
        let letters: Vec<char> = form.chars().filter(|&c| !is_joint(c)).collect();
        if letters.len() < FEWEST_LETTERS || form.ends_with('-') || form.contains(is_unspaced) {
            return Vec::new();
        }
        let joints = form.chars().enumerate().filter(|&(_, c)| is_joint(c)).enumerate();
        let joints: Vec<_> = joints.map(|(earlier, (at, joint))| (at - earlier, joint)).collect();
        let capitals: Vec<_> = (1..letters.len()).filter(|&at| letters[at].is_uppercase()).collect();
        // "HTTPs" is as much in capitals as "HTTP".
        let is_mixed = letters[..letters.len() - 1].iter().any(|c| c.is_lowercase());
        let is_camel = joints.is_empty() && is_mixed && !capitals.is_empty();
        let mut traits = vec![Trait::Letters(self.is_respelt(form))];
        // A word in small letters may be a command's name, and one in capitals a heading.
        if joints.is_empty() && is_mixed && letters[0].is_uppercase() && (shows_case || is_camel) {
            traits.push(Trait::Capitals(capitals));
        }
        // "CheckBox" is the name of a class rather than a spelling.
        if !is_camel {
            traits.push(Trait::Joints(joints));
        }
        traits
    }

    fn is_respelt(&self, form: &str) -> bool {
        let word = lower(form);
        let spellings = self.language.rules().spellings.iter().map(|(from, _)| from.trim_end_matches('$'));
        spellings
            .filter(|from| word.contains(from))
            .any(|from| !self.language.fold(&word, true).contains(from))
    }
}

fn precedes_noun(sentence: &Sentence, tokens: &Range<usize>) -> bool {
    let next = sentence.shard.tags.get(tokens.end).filter(|_| tokens.end < sentence.tokens.end);
    matches!(next, Some(Tag::Noun | Tag::Propn | Tag::Adj))
}

fn is_open_compound(shard: &Shard, tokens: &Range<usize>) -> bool {
    let ends_in_noun = matches!(shard.tags.get(tokens.end - 1), Some(Tag::Noun | Tag::Propn));
    // An inflected first word would meet the letters of another: "files system", "filesystem".
    let modifiers_are_bare = (tokens.start..tokens.end - 1).all(|token| !shard.form(token).is(Is::Inflected));
    ends_in_noun
        && modifiers_are_bare
        && tokens.clone().all(|token| shard.form(token).text.chars().count() > 1)
}

fn written(shard: &Shard, tokens: Range<usize>) -> String {
    tokens.map(|token| shard.form(token).text.as_str()).collect::<Vec<_>>().join(" ")
}
