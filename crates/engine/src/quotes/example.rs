//! Judges a sentence as an example: whole, readable out of its place, and about the term.
//!
//! The signs follow GDEX (Kilgarriff, Husák, McAdam, Rundell and Rychlý 2008).

use std::ops::Range;

use termhood_lang::Tag;

use super::sentence::{Merit, Sentence, when};
use crate::corpus::{Is, Style};

/// Long enough to say something, and short enough for a cell.
const IDEAL_TOKENS: Range<usize> = 14..30;
/// More nouns than this add nothing to what a sentence tells.
const ENOUGH_NOUNS: Merit = 5;
/// A term this near the start is what the sentence is about.
const SUBJECT_REACH: usize = 3;

impl Sentence<'_> {
    /// Whether it begins and ends as a sentence does, and has a verb.
    pub fn is_whole(&self) -> bool {
        let has_verb = self.tokens.clone().any(|token| matches!(self.tag(token), Some(Tag::Verb | Tag::Aux)));
        self.is_begun() && self.is_finished() && has_verb
    }

    /// Its merit as an example of any term.
    pub fn readability(&self) -> Merit {
        let (all, wording) = (self.tokens.clone(), self.wording);
        let tagged = |test: fn(Tag) -> bool| {
            all.clone().filter(|&token| self.tag(token).is_some_and(test)).count() as Merit
        };
        let shortfall = IDEAL_TOKENS.start.saturating_sub(all.len()) as Merit;
        let excess = all.len().saturating_sub(IDEAL_TOKENS.end).min(100) as Merit;
        let clutter =
            self.count(all.clone(), |form| (!form.is(Is::Word) && form.text != ",") || form.is(Is::Shouted));
        let marked =
            self.count_styled(Style::Code) + self.count_styled(Style::Label) + self.count_styled(Style::Link);
        let leans_on_context =
            matches!(self.tag(all.start), Some(Tag::Pron | Tag::Cconj | Tag::Adv | Tag::Verb));
        -3 * shortfall
            - excess
            - 3 * clutter.min(20)
            - 3 * marked.min(8)
            - 8 * self.count(all.clone(), |form| wording.pointing.has(form)).min(4)
            - 4 * self.count(all.clone(), |form| form.is(Is::Vague)).min(4)
            + when(self.count(all.clone(), |form| wording.cross_references.has(form)) > 0, -15)
            + when(leans_on_context, -10)
            - 2 * tagged(|tag| tag == Tag::Pron).min(4)
            + 2 * tagged(|tag| tag == Tag::Noun).min(ENOUGH_NOUNS)
    }

    /// What the term's place in it adds.
    pub fn shows(&self, term: &Range<usize>) -> Merit {
        let [before, after] = self.extends(term);
        let styles = self.shard.styles(term.start);
        let is_subject = term.start < self.tokens.start + SUBJECT_REACH
            && matches!(self.tag(term.end), Some(Tag::Verb | Tag::Aux));
        // "A kiln dries" speaks of all kilns, where "the kiln dries" speaks of one.
        let is_generic = term.start == self.tokens.start
            || self.is(term.start - 1, |form| self.wording.indefinite.has(form));
        when(before, -12)
            + when(after, -25)
            + when(is_subject, 10)
            + when(is_generic, 5)
            + when(self.shard.stands_out(term, &self.tokens, Style::Introduced), 12)
            + when(styles.has(Style::Code) || styles.has(Style::Label) || styles.has(Style::Heading), -25)
    }
}
