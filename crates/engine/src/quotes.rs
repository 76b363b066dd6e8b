//! Chooses an example sentence for each term, and a defining sentence where the text has one.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use termhood_lang::{Tag, lower, stable_hash};
use termhood_termbase::Quote;

use crate::candidates::{Candidates, Matcher, TermId};
use crate::corpus::{Corpus, Is, Pass, Shard, ShardDocument};
use crate::error::Result;
use crate::text::{one_line, widen};

const IDEAL_TOKENS: usize = 18;
/// A longer sentence is cut to this many characters on each side of the term.
const WIDEST: usize = 200;

#[derive(Serialize, Deserialize)]
pub(crate) struct Quoting {
    matcher: Matcher,
    /// The words that follow, and that precede, a term being defined. Earlier phrases are surer.
    defining: Vec<Vec<u64>>,
    naming: Vec<Vec<u64>>,
}

/// The greatest is the best; the text and source settle ties the same way in every run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Choice {
    merit: i32,
    text: String,
    source: String,
}

/// How well a sentence reads out of its context: whole, of middling length, and mostly words.
fn merit(shard: &Shard, sentence: &Range<usize>) -> i32 {
    let forms = || sentence.clone().map(|token| shard.form(token));
    let clutter = forms().filter(|form| !form.is(Is::Word) || form.is(Is::Shouted)).count() as i32;
    let tags = shard.tags.get(sentence.clone()).unwrap_or_default();
    let whole = [
        shard.form(sentence.start).is(Is::Capitalised),
        shard.form(sentence.end - 1).text == ".",
        tags.iter().any(|tag| matches!(tag, Tag::Verb | Tag::Aux)),
    ];
    let leans_on_context = matches!(tags.first(), Some(Tag::Pron | Tag::Cconj | Tag::Adv));
    20 * whole.map(i32::from).iter().sum::<i32>()
        - sentence.len().abs_diff(IDEAL_TOKENS).min(200) as i32
        - 3 * clutter.min(50)
        - 8 * i32::from(leans_on_context)
}

fn choice(
    shard: &Shard,
    document: &ShardDocument,
    sentence: &Range<usize>,
    tokens: Range<usize>,
    merit: i32,
) -> Choice {
    let (whole, span) = (shard.span(document, sentence.clone()), shard.span(document, tokens));
    let window = widen(&document.text, &span, WIDEST);
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    let text = one_line(&document.text[window.start.max(whole.start)..window.end.min(whole.end)]);
    Choice {
        merit,
        text: [ellipsis(window.start > whole.start), &text, ellipsis(window.end < whole.end)].concat(),
        source: document
            .page(span.start)
            .map_or_else(|| document.id.clone(), |page| format!("{}, p. {page}", document.id)),
    }
}

impl Quoting {
    /// How surely a sentence defines the term at `tokens`, if it seems to.
    fn defines(&self, shard: &Shard, sentence: &Range<usize>, tokens: &Range<usize>) -> Option<i32> {
        let reads = |start: usize, phrase: &[u64]| {
            start >= sentence.start
                && start + phrase.len() <= sentence.end
                && phrase.iter().zip(start..).all(|(&word, at)| shard.form(at).lower == word)
        };
        let tag = |token: usize| shard.tags.get(token).copied().filter(|_| sentence.contains(&token));
        let opens = tokens.start == sentence.start
            || (tokens.start == sentence.start + 1 && tag(sentence.start) == Some(Tag::Det));
        // A short form in brackets may stand between the term and its verb.
        let bracketed = tokens.end + 2 < sentence.end
            && shard.form(tokens.end).is(Is::Opening)
            && shard.form(tokens.end + 2).is(Is::Closing);
        let after = tokens.end + if bracketed { 3 } else { 0 };
        // "X is the same as", "X is the most common" and "X is a very hard" compare or judge.
        let names_a_kind = |next: usize| {
            next + 3 < sentence.end && (!shard.form(next).is(Is::Stop) || tag(next) == Some(Tag::Det))
        };
        let defined = self
            .defining
            .iter()
            .position(|phrase| opens && reads(after, phrase) && names_a_kind(after + phrase.len()));
        let named = || {
            let precedes = |phrase: &Vec<u64>| {
                tokens.start > sentence.start + 4
                    && reads(tokens.start.wrapping_sub(phrase.len()).min(sentence.end), phrase)
            };
            self.naming
                .iter()
                .position(precedes)
                .filter(|_| tag(tokens.end).is_none_or(|tag| tag == Tag::Punct))
        };
        defined.or_else(named).map(|rank| -5 * rank as i32)
    }
}

impl Pass for Quoting {
    const STAGE: &'static str = "Choosing examples";
    /// By term, and whether it is the definition.
    type Sum = HashMap<(u32, bool), Choice>;

    fn scan(&self, shard: &Shard) -> Self::Sum {
        let (mut matching, mut best) = (self.matcher.in_shard(shard), Self::Sum::default());
        for document in &shard.documents {
            for sentence in shard.sentences(document) {
                let readable = merit(shard, &sentence);
                let mut offered = foldhash::HashSet::default();
                matching.find(&sentence, |term, tokens| {
                    let nominal = |token: usize| {
                        sentence.contains(&token)
                            && shard.tags.get(token).is_some_and(|&tag| tag.is_nominal() || tag == Tag::Adj)
                    };
                    let nested = nominal(tokens.start.wrapping_sub(1)) || nominal(tokens.end);
                    let defines =
                        self.defines(shard, &sentence, &tokens).map(|sureness| (true, readable + sureness));
                    for (is_definition, merit) in
                        [(false, readable - 25 * i32::from(nested))].into_iter().chain(defines)
                    {
                        let key = (term, is_definition);
                        if best.get(&key).is_none_or(|known| merit >= known.merit)
                            && offered.insert((key, merit))
                        {
                            let new = choice(shard, document, &sentence, tokens.clone(), merit);
                            if best.get(&key).is_none_or(|known| new > *known) {
                                best.insert(key, new);
                            }
                        }
                    }
                });
            }
        }
        best
    }

    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum) {
        for (key, new) in other {
            if sum.get(&key).is_none_or(|known| new > *known) {
                sum.insert(key, new);
            }
        }
    }
}

/// The example and the definition of each of `terms`.
pub(crate) fn quotes(
    corpus: &Corpus,
    candidates: &Candidates,
    terms: &[TermId],
) -> Result<Vec<[Option<Quote>; 2]>> {
    let (language, rules) = (&corpus.language, corpus.language.rules());
    let hashed = |phrases: &[String]| {
        phrases
            .iter()
            .map(|phrase| language.forms(phrase).iter().map(|form| stable_hash(&lower(form))).collect())
            .collect()
    };
    let pass = Quoting {
        matcher: candidates.matcher.subset(terms),
        defining: hashed(&rules.defining_phrases),
        naming: hashed(&rules.naming_phrases),
    };
    let mut best = corpus.run(&pass)?;
    let mut take = |key| best.remove(&key).map(|choice: Choice| Quote::new(choice.text, choice.source));
    Ok((0..terms.len() as u32).map(|term| [take((term, false)), take((term, true))]).collect())
}
