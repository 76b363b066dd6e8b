//! How the authors present a term: in what sort of text, and with what marks. The counts add up across shards.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use termhood_lang::{Tag, mix};

use crate::corpus::{Is, Passage, Shard, Style};

/// The counts of a term's occurrences by their setting. The small ones stop at their type's limit.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Presentation {
    /// In the running text of the documents' own language, and not as code or a label.
    pub prose: u32,
    /// Those of them whose case is the writer's choice.
    pub cased: u32,
    /// Those of them whose first and last words have capitals.
    pub capitalised: u32,
    /// In lines without a verb, such as table cells and the items of a list.
    pub fragments: u32,
    /// As code.
    pub code: u32,
    /// In passages of another language.
    pub foreign: u32,
    /// In licence text.
    pub licence: u32,
    /// As the name of a button, menu or key.
    pub label: u16,
    /// Within a heading.
    pub in_heading: u16,
    /// As a whole heading.
    pub heading: u8,
    /// In bold or italic type, by itself.
    pub emphasised: u8,
    /// Marked as a new term, or for the index.
    pub introduced: u8,
    /// As the head of a glossary's entry.
    pub glossed: u8,
    /// As the subject of a sentence that goes on like a definition.
    pub explained: u8,
    /// A bit for each hash of a sentence or fragment that has it: a sketch of how many different ones there are.
    sentences: u64,
}

/// What the occurrences in one sentence share.
#[derive(Default)]
pub(super) struct Scene {
    pub passage: Passage,
    pub has_verb: bool,
    bit: u64,
}

impl Scene {
    pub fn new(shard: &Shard, sentence: &Range<usize>, passage: Passage, has_verb: bool) -> Self {
        // Three words and the length tell sentences apart well enough for so small a sketch.
        let sampled =
            [sentence.start, sentence.start + sentence.len() / 2, sentence.end - 1 - sentence.len() / 8];
        let hash =
            sampled.iter().fold(sentence.len() as u64, |hash, &token| mix(hash ^ shard.form(token).lower));
        Self { passage, has_verb, bit: 1 << (hash % u64::from(u64::BITS)) }
    }
}

impl Presentation {
    #[inline]
    pub(super) fn observe(
        &mut self,
        shard: &Shard,
        scene: &Scene,
        sentence: &Range<usize>,
        tokens: &Range<usize>,
    ) {
        match scene.passage {
            Passage::Content => {}
            Passage::Foreign => return self.foreign += 1,
            Passage::Licence => return self.licence += 1,
            Passage::Furniture => return,
        }
        let (last, styles) = (tokens.end - 1, shard.styles(tokens.end - 1));
        if styles != Default::default() && !self.observe_styles(shard, sentence, tokens) {
            return;
        }
        self.sentences |= scene.bit;
        if !scene.has_verb {
            return self.fragments += 1;
        }
        self.prose += 1;
        if shard.shows_case(last, sentence) && !styles.has(Style::Link) {
            self.cased += 1;
            let has_capital = |token| shard.form(token).is(Is::Capitalised);
            self.capitalised += u32::from(has_capital(last) && has_capital(tokens.start));
        }
        let opens = tokens.start == sentence.start
            || (tokens.start == sentence.start + 1 && shard.tags[sentence.start] == Tag::Det);
        let goes_on = shard.tags[tokens.end..sentence.end].starts_with(&[Tag::Aux, Tag::Det]);
        self.explained = self.explained.saturating_add(u8::from(opens && goes_on));
    }

    /// Counts an occurrence's marks, and says whether it may still be prose.
    fn observe_styles(&mut self, shard: &Shard, sentence: &Range<usize>, tokens: &Range<usize>) -> bool {
        let has = |style| shard.styles(tokens.start).has(style) || shard.styles(tokens.end - 1).has(style);
        let count = |count: &mut u8, style| {
            *count = count.saturating_add(shard.stands_out(tokens, sentence, style).into())
        };
        count(&mut self.glossed, Style::Glossed);
        if has(Style::Code) {
            self.code += 1;
        } else if has(Style::Label) {
            self.label = self.label.saturating_add(1);
        } else if has(Style::Heading) {
            self.in_heading = self.in_heading.saturating_add(1);
            count(&mut self.heading, Style::Heading);
        } else {
            count(&mut self.emphasised, Style::Emphasis);
            count(&mut self.introduced, Style::Introduced);
            return true;
        }
        false
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.prose += other.prose;
        self.cased += other.cased;
        self.capitalised += other.capitalised;
        self.fragments += other.fragments;
        self.code += other.code;
        self.foreign += other.foreign;
        self.licence += other.licence;
        self.label = self.label.saturating_add(other.label);
        self.in_heading = self.in_heading.saturating_add(other.in_heading);
        self.heading = self.heading.saturating_add(other.heading);
        self.emphasised = self.emphasised.saturating_add(other.emphasised);
        self.introduced = self.introduced.saturating_add(other.introduced);
        self.glossed = self.glossed.saturating_add(other.glossed);
        self.explained = self.explained.saturating_add(other.explained);
        self.sentences |= other.sentences;
    }

    /// The share of its uses in prose and fragments that are not repeats, as of a line that every page has.
    pub fn freshness(&self) -> f32 {
        // Linear counting (Whang, Vander-Zanden and Taylor 1990), doubled since a sentence may use a term twice.
        let (bits, empty) = (u64::BITS as f32, self.sentences.count_zeros() as f32);
        (2.0 * bits * (bits / empty).ln() / (self.prose + self.fragments).max(1) as f32).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_sentence_counts_about_once_and_a_full_sketch_limits_nothing() {
        let repeated = Presentation { prose: 500, sentences: 1, ..Presentation::default() };
        assert!((500.0 * repeated.freshness() - 2.0).abs() < 0.1);
        let varied = Presentation { prose: 500, sentences: u64::MAX, ..Presentation::default() };
        assert_eq!(varied.freshness(), 1.0);
    }
}
