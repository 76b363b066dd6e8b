//! A sentence as the judges of definitions and examples look at it.

use std::ops::Range;

use termhood_lang::Tag;

use super::wording::{Phrases, Wording};
use crate::corpus::{Form, Is, Shard, Style};

/// How good a quotation is, in tenths of log odds. It is an integer, so that every run orders them alike.
pub(super) type Merit = i32;

/// Places outside the sentence, one before its start included, hold nothing.
#[derive(Clone)]
pub(super) struct Sentence<'a> {
    pub shard: &'a Shard,
    pub wording: &'a Wording,
    pub tokens: Range<usize>,
}

/// `merit` if `holds`.
pub(super) fn when(holds: bool, merit: Merit) -> Merit {
    if holds { merit } else { 0 }
}

impl<'a> Sentence<'a> {
    pub fn form(&self, token: usize) -> Option<&'a Form> {
        self.tokens.contains(&token).then(|| self.shard.form(token))
    }

    pub fn tag(&self, token: usize) -> Option<Tag> {
        self.shard.tags.get(token).copied().filter(|_| self.tokens.contains(&token))
    }

    pub fn text(&self, token: usize) -> &'a str {
        self.form(token).map_or("", |form| &form.text)
    }

    pub fn is(&self, token: usize, test: impl FnOnce(&Form) -> bool) -> bool {
        self.form(token).is_some_and(test)
    }

    pub fn count(&self, tokens: Range<usize>, test: impl Fn(&Form) -> bool) -> Merit {
        tokens.filter(|&token| self.is(token, &test)).count() as Merit
    }

    pub fn count_styled(&self, style: Style) -> Merit {
        self.tokens.clone().filter(|&token| self.shard.styles(token).has(style)).count() as Merit
    }

    pub fn is_quotation_mark(&self, token: usize) -> bool {
        matches!(self.text(token), "\"" | "'" | "“" | "”" | "‘" | "«" | "»" | "„" | "「" | "」" | "`" | "*")
    }

    /// Whether the noun phrase goes on before these tokens, and after them.
    pub fn extends(&self, term: &Range<usize>) -> [bool; 2] {
        let is_content = |token| self.is(token, |form| form.is(Is::Word) && !form.is(Is::Stop));
        let is_noun = |token| self.tag(token).is_some_and(Tag::is_nominal) && is_content(token);
        let is_adjective = |token| self.tag(token) == Some(Tag::Adj) && is_content(token);
        let before = term.start.wrapping_sub(1);
        [
            is_noun(before) || is_adjective(before),
            is_noun(term.end) || self.wording.head_is_first && is_adjective(term.end),
        ]
    }

    /// The end of the longest of `phrases` that starts at `token`.
    pub fn reads(&self, token: usize, phrases: &Phrases) -> Option<usize> {
        let fits = |phrase: &&Vec<u64>| {
            phrase.iter().zip(token..).all(|(&word, at)| self.is(at, |form| form.lower == word))
        };
        phrases.iter().find(fits).map(|phrase| token + phrase.len())
    }

    /// The place after the bracket that opens at `token`, or `token` if none does.
    pub fn past_bracket(&self, token: usize) -> usize {
        let mut depth = 0;
        for at in token..self.tokens.end {
            depth += i32::from(matches!(self.text(at), "(" | "[" | "（"))
                - i32::from(matches!(self.text(at), ")" | "]" | "）"));
            if depth <= 0 {
                return if at == token { token } else { at + 1 };
            }
        }
        token
    }

    /// Whether it ends as a statement does.
    pub fn is_finished(&self) -> bool {
        let is_trailing = |&token: &usize| self.is_quotation_mark(token) || self.text(token) == ")";
        let last = self.tokens.clone().rev().find(|token| !is_trailing(token));
        last.is_some_and(|last| self.text(last).ends_with(['.', '。']))
    }

    /// Whether it begins as a sentence does.
    pub fn is_begun(&self) -> bool {
        let first = self.tokens.start + usize::from(self.is_quotation_mark(self.tokens.start));
        self.is(first, |form| {
            form.is(Is::Word) && (!self.wording.has_capitals || form.text.contains(char::is_uppercase))
        })
    }
}
