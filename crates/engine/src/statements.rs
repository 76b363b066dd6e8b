//! What the documents' sentences state about two terms: that one is a kind of the other (Hearst, 1992), or
//! another name for it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use termhood_lang::{Language, Tag, lower, stable_hash};

use crate::candidates::Matcher;
use crate::corpus::{Is, Pass, Shard};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Relation {
    /// The first term is a kind of the second.
    KindOf,
    SameAs,
}

/// How a cue's neighbours are related, named as the language's rules name it.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Frame {
    BeforeExamples,
    AfterExamples,
    BeforeKind,
    BeforeSynonym,
}

#[derive(Serialize, Deserialize)]
struct Cue {
    /// The hashes of its lower-case words.
    words: Vec<u64>,
    frame: Frame,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Statements {
    matcher: Matcher,
    /// Longest first, so that *is a kind of* is tried before *is a*.
    cues: Vec<Cue>,
}

impl Statements {
    pub fn new(language: &Language, matcher: Matcher) -> Self {
        let rules = language.rules();
        let mut cues = Vec::new();
        for (frame, phrases) in [
            (Frame::BeforeExamples, &rules.before_examples),
            (Frame::AfterExamples, &rules.after_examples),
            (Frame::BeforeKind, &rules.before_kind),
            (Frame::BeforeSynonym, &rules.before_synonym),
        ] {
            let words =
                |phrase| language.forms(phrase).iter().map(|form| stable_hash(&lower(form))).collect();
            cues.extend(phrases.iter().map(|phrase| Cue { words: words(phrase), frame }));
        }
        cues.sort_by_key(|cue| std::cmp::Reverse(cue.words.len()));
        Self { matcher, cues }
    }

    fn cue_at(&self, shard: &Shard, tokens: Range<usize>) -> Option<&Cue> {
        let words = || tokens.clone().map(|token| shard.form(token).lower);
        self.cues.iter().find(|cue| words().take(cue.words.len()).eq(cue.words.iter().copied()))
    }
}

impl Pass for Statements {
    const STAGE: &'static str = "Relating terms";
    /// How often each relation is stated of two terms, by their numbers in the matcher.
    type Sum = BTreeMap<(Relation, u32, u32), u32>;

    fn scan(&self, shard: &Shard) -> Self::Sum {
        let (mut sum, mut matching) = (Self::Sum::new(), self.matcher.in_shard(shard));
        let opens_cue: Vec<bool> =
            shard.forms.iter().map(|form| self.cues.iter().any(|cue| cue.words[0] == form.lower)).collect();
        for tokens in shard.all_sentences().filter(|_| !shard.tags.is_empty()) {
            let starts = tokens.clone().skip(1).filter(|&token| opens_cue[shard.form_ids[token] as usize]);
            let mut cues = starts.filter_map(|at| Some((at, self.cue_at(shard, at..tokens.end)?))).peekable();
            if cues.peek().is_none() {
                continue;
            }
            let mut sentence = Sentence { shard, tokens: tokens.clone(), mentions: Vec::new() };
            matching.find(&tokens, |term, tokens| sentence.mentions.push(Mention { term, tokens }));
            for (at, cue) in cues {
                let stated = sentence.stated(cue.frame, at..at + cue.words.len()).unwrap_or_default();
                for statement in stated.into_iter().filter(|(_, first, second)| first != second) {
                    *sum.entry(statement).or_default() += 1;
                }
            }
        }
        sum
    }

    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum) {
        other.into_iter().for_each(|(statement, count)| *sum.entry(statement).or_default() += count);
    }
}

struct Mention {
    term: u32,
    tokens: Range<usize>,
}

struct Sentence<'a> {
    shard: &'a Shard,
    tokens: Range<usize>,
    mentions: Vec<Mention>,
}

impl Sentence<'_> {
    fn stated(&self, frame: Frame, cue: Range<usize>) -> Option<Vec<(Relation, u32, u32)>> {
        let (before, after) = (self.ending_before(cue.start)?, self.starting_after(cue.end));
        let kinds = |examples: Vec<&Mention>, broader: &Mention| {
            examples.iter().map(|example| (Relation::KindOf, example.term, broader.term)).collect()
        };
        match frame {
            Frame::BeforeExamples if self.is_complement(before) => None,
            Frame::BeforeExamples => Some(kinds(self.list(after, |last| self.next_item(last)), before)),
            Frame::AfterExamples => {
                Some(kinds(self.list(Some(before), |last| self.previous_item(last)), after?))
            }
            Frame::BeforeKind => {
                let is_subject =
                    (self.tokens.start..before.tokens.start).all(|token| self.is(token, Tag::Det));
                let adjectives =
                    (cue.end..self.tokens.end).take_while(|&token| self.is(token, Tag::Adj)).count();
                let kind = after.or_else(|| self.starting_after(cue.end + adjectives))?;
                // "A ledger is a part of ..." names no kind.
                let is_kind =
                    !self.has(kind.tokens.end, Is::Linker) || self.is(kind.tokens.end + 1, Tag::Verb);
                (is_subject && is_kind).then(|| kinds(vec![before], kind))
            }
            Frame::BeforeSynonym => {
                let other = after.filter(|other| self.is_whole(other) && self.is_whole(before))?;
                Some(vec![(Relation::SameAs, before.term.min(other.term), before.term.max(other.term))])
            }
        }
    }

    fn is(&self, token: usize, tag: Tag) -> bool {
        self.tokens.contains(&token) && self.shard.tags[token] == tag
    }

    fn has(&self, token: usize, fact: Is) -> bool {
        self.tokens.contains(&token) && self.shard.form(token).is(fact)
    }

    fn is_noun(&self, token: usize) -> bool {
        self.is(token, Tag::Noun) || self.is(token, Tag::Propn)
    }

    fn is_comma(&self, token: usize) -> bool {
        self.tokens.contains(&token) && matches!(self.shard.form(token).text.as_str(), "," | "，" | "、")
    }

    /// In "lists of accounts such as ...", the examples may be of either noun.
    fn is_complement(&self, mention: &Mention) -> bool {
        let before = (self.tokens.start..mention.tokens.start).rev().find(|&token| !self.is(token, Tag::Det));
        before.is_some_and(|token| self.has(token, Is::Linker) && self.is_noun(token.wrapping_sub(1)))
    }

    /// Whether it is a noun phrase of its own, and no part of a longer one.
    fn is_whole(&self, mention: &Mention) -> bool {
        let (before, after) = (mention.tokens.start.wrapping_sub(1), mention.tokens.end);
        let modifies = |token| self.is_noun(token) || self.is(token, Tag::Adj);
        !modifies(before) && !modifies(after) && !self.has(after, Is::Linker) && !self.is_complement(mention)
    }

    /// The longest mention of a noun phrase that passes a test.
    fn longest(&self, test: impl Fn(&Range<usize>) -> bool) -> Option<&Mention> {
        let nominal = |mention: &&Mention| mention.tokens.clone().any(|token| self.is_noun(token));
        let found = self.mentions.iter().filter(|mention| test(&mention.tokens)).filter(nominal);
        found.max_by_key(|mention| (mention.tokens.len(), mention.term))
    }

    fn is_aside_mark(&self, token: usize) -> bool {
        self.is_comma(token) || self.has(token, Is::Opening) || self.has(token, Is::Closing)
    }

    fn ending_before(&self, token: usize) -> Option<&Mention> {
        let end = token - usize::from(self.is_aside_mark(token.wrapping_sub(1)));
        self.longest(|tokens| tokens.end == end)
    }

    fn starting_after(&self, token: usize) -> Option<&Mention> {
        let passed =
            |&token: &usize| self.is(token, Tag::Det) || self.is_comma(token) || self.has(token, Is::Opening);
        let start = token + (token..self.tokens.end).take_while(passed).count();
        self.longest(|tokens| tokens.start == start).filter(|mention| !self.is_noun(mention.tokens.end))
    }

    fn next_item(&self, last: &Mention) -> Option<&Mention> {
        let joins = |&token: &usize| self.is_comma(token) || self.is(token, Tag::Cconj);
        let joints = (last.tokens.end..self.tokens.end).take_while(joins).count();
        let next = self.starting_after(last.tokens.end + joints).filter(|_| joints > 0)?;
        // Before a verb it starts a clause.
        (!self.is(next.tokens.end, Tag::Verb) && !self.is(next.tokens.end, Tag::Aux)).then_some(next)
    }

    fn previous_item(&self, last: &Mention) -> Option<&Mention> {
        self.ending_before(last.tokens.start).filter(|_| self.is_comma(last.tokens.start.wrapping_sub(1)))
    }

    /// The items of a list that are whole terms, from its first on.
    fn list<'m>(
        &'m self,
        first: Option<&'m Mention>,
        next: impl Fn(&Mention) -> Option<&'m Mention>,
    ) -> Vec<&'m Mention> {
        std::iter::successors(first, |last| next(last)).filter(|item| self.is_whole(item)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::candidates::Candidates;
    use crate::corpus::Corpus;

    fn stated(text: &str) -> Vec<String> {
        let terms = ["asset", "assets", "cash", "bond", "bonds", "ledger", "book"].map(String::from);
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let pass = Statements::new(&corpus.language, Candidates::of_list(&corpus, &terms).unwrap().matcher);
        let shown = |(relation, a, b)| format!("{} {relation:?} {}", terms[a as usize], terms[b as usize]);
        corpus.run(&pass).unwrap().into_keys().map(shown).collect()
    }

    #[test]
    fn each_frame_gives_its_relation() {
        let both = ["cash KindOf assets", "bonds KindOf assets"];
        assert_eq!(stated("We hold assets such as cash and bonds."), both);
        assert_eq!(stated("We hold cash, bonds and other assets."), both);
        assert_eq!(stated("A bond is a kind of asset."), ["bond KindOf asset"]);
        assert_eq!(stated("A bond is a financial asset that pays."), ["bond KindOf asset"]);
        assert_eq!(stated("The ledger (also called a book) is closed."), ["ledger SameAs book"]);
    }

    #[test]
    fn a_term_that_is_only_part_of_the_phrase_is_not_related() {
        for text in [
            "We hold assets such as cash registers.",
            "The price of a bond is an asset.",
            "A bond is an asset class.",
            "There are risks to assets such as cash.",
        ] {
            assert_eq!(stated(text), [""; 0], "{text}");
        }
    }
}
