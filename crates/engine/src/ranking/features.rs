//! A candidate as numbers that mean the same in any domain.

use std::sync::Arc;

use smallvec::SmallVec;
use termhood_lm::Model;

use super::reference::Reference;
use super::words::{self, WordFacts};
use crate::candidates::{Candidates, ENTROPY_UNIT, TermId};
use crate::error::Result;

/// Features are explained to users in these groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Group { Frequency, Nesting, Specificity, Grammar, Spelling, Surroundings, Meaning, Relatives }

impl Group {
    /// What to say when the group speaks for a term, and when it speaks against.
    pub const WORDING: [(Group, &str, &str); 8] = [
        (Group::Frequency, "frequency and spread", "frequency and spread"),
        (Group::Nesting, "holds together as a unit", "looks like a fragment or loose phrase"),
        (Group::Specificity, "words typical of these texts", "words of general language"),
        (Group::Grammar, "built like a term", "not built like a term"),
        (Group::Spelling, "spelling and capitals", "spelling and capitals"),
        (Group::Surroundings, "used like a term", "not used like a term"),
        (Group::Meaning, "what its words mean", "what its words mean"),
        (Group::Relatives, "related to likely terms", "related to unlikely terms"),
    ];
}

/// A candidate's features, and where each group of them begins.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub values: Vec<f32>,
    pub groups: SmallVec<[(Group, usize); 8]>,
}

impl Row {
    #[inline]
    pub fn group<const N: usize>(&mut self, group: Group, values: [f32; N]) -> &mut Self {
        self.groups.push((group, self.values.len()));
        self.and(values)
    }

    #[inline]
    pub fn and<const N: usize>(&mut self, values: [f32; N]) -> &mut Self {
        self.values.extend_from_slice(&values);
        self
    }
}

pub(super) struct Features {
    pub candidates: Arc<Candidates>,
    pub reference: Reference,
    pub words: Vec<WordFacts>,
    vectors: Vec<words::Vector>,
    running_words: f32,
}

fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

impl Features {
    pub fn new(candidates: Arc<Candidates>, reference: Option<&Arc<Model>>) -> Result<Self> {
        let reference = Reference::new(&candidates, reference)?;
        let (words, vectors) = words::facts(&candidates, &reference);
        let running_words = candidates.vocabulary.running_words().max(1) as f32;
        candidates.nesting();
        Ok(Self { candidates, reference, words, vectors, running_words })
    }

    /// Whether the language has general vectors and an n-gram model, which the fuller ranker needs.
    pub fn are_full(&self) -> bool {
        self.candidates.language.has_vectors() && self.reference.model.is_some()
    }

    /// Replaces `row` with a term's features. The meaning group is last, and only there if `full`.
    pub fn describe(&self, number: TermId, full: bool, row: &mut Row) {
        let candidates = &*self.candidates;
        let (term, usage, nesting) =
            (&candidates.terms[number], candidates.usage(number), candidates.nesting());
        let words: SmallVec<[&WordFacts; 8]> = term
            .forms
            .iter()
            .map(|&form| &self.words[candidates.vocabulary.word_id(form).0 as usize])
            .collect();
        let (length, head_at) = (words.len(), candidates.head(&term.forms));
        // The word farthest from the head is the one that most often spoils a phrase.
        let outer_at = if 2 * head_at < length - 1 { length - 1 } else { 0 };
        let (head, outer) = (words[head_at], words[outer_at]);
        let content = || {
            words
                .iter()
                .enumerate()
                .filter(|&(at, word)| word.content || at == head_at)
                .map(|(_, word)| *word)
        };
        let content_words = content().count() as f32;
        let summary = |fact: fn(&WordFacts) -> f32| {
            let (low, high, sum) = content()
                .map(fact)
                .fold((f32::MAX, f32::MIN, 0.0), |(l, h, s), v| (l.min(v), h.max(v), s + v));
            [fact(head), fact(outer), low, high, sum / content_words]
        };
        let any = |fact: fn(&WordFacts) -> bool| flag(words.iter().any(|word| fact(word)));
        let frequency = usage.frequency.max(1) as f32;
        let log_frequency = frequency.ln();
        let share = |count: u32| count as f32 / frequency;
        row.values.clear();
        row.groups.clear();

        let spread = log_frequency - (usage.entropy_sum as f64 / ENTROPY_UNIT) as f32 / frequency;
        let most_spread = frequency.min(candidates.size.documents as f32).ln();
        let variety = |bits: u32| {
            (bits.count_ones().max(1) as f32 / (32.0 * (1.0 - (31.0_f32 / 32.0).powf(frequency)))).ln()
        };
        row.group(
            Group::Frequency,
            [log_frequency.min(6.0), 1.0 / frequency, (frequency / self.running_words * 5e4).ln_1p()],
        );
        row.and([(spread + 1.0) / (most_spread + 1.0)]);

        let longer = nesting.containers[number];
        let inner = &nesting.inner[number];
        let part_share = |start: usize, end: usize| {
            let part = inner
                .iter()
                .find(|nested| (usize::from(nested.start), usize::from(nested.end)) == (start, end));
            part.map_or(0.0, |part| {
                frequency / candidates.usage(part.term).frequency.max(usage.frequency).max(1) as f32
            })
        };
        let (front, back) = (part_share(0, length - 1), part_share(1, length));
        let (without_outer, without_other) = if outer_at == 0 { (back, front) } else { (front, back) };
        let counts = summary(|word| word.log_count);
        row.group(
            Group::Nesting,
            [(longer.count as f32).ln_1p().min(5.0), (longer.ending as f32).ln_1p().min(4.0)],
        );
        row.and([
            share(longer.most_frequent).min(1.0),
            share(usage.maximal),
            (usage.maximal as f32).ln_1p().min(5.0),
        ]);
        row.and([without_outer, without_other, frequency.ln_1p() - counts[2], frequency.ln_1p() - counts[1]]);
        row.and([variety(usage.variety[0]), variety(usage.variety[1])]);
        row.and(
            [head.as_head, head.as_modifier, outer.as_head, outer.as_modifier].map(|value| value.min(5.0)),
        );

        row.group(Group::Specificity, summary(|word| word.zipf))
            .and(summary(|word| word.weirdness))
            .and(summary(|word| word.family));
        row.and(counts.map(|count| count.min(7.0)));

        let [first, last] = [usage.first_class, usage.last_class].map(|classes| classes.map(share));
        let (outer_class, other_class) = if outer_at == 0 { (first, last) } else { (last, first) };
        row.group(
            Group::Grammar,
            [flag(length == 1), flag(length == 2), flag(length == 3), content_words.min(6.0)],
        );
        row.and([
            flag(content_words < length as f32),
            share(usage.inflected),
            flag(outer.participle) * outer_class[3],
            flag(head.participle) * other_class[3],
        ]);
        row.and(outer_class).and(other_class).and(head.classes).and(outer.classes);
        row.and([
            words.iter().map(|word| word.classes[2]).sum(),
            words.iter().map(|word| word.classes[3]).sum(),
        ]);

        let written_capital =
            (usage.capitalised as f32 + 0.5 * head.capitalised) / (usage.cased as f32 + 0.5);
        let capital =
            if candidates.language.rules().capitalised_nouns { head.capitalised } else { written_capital };
        row.group(Group::Spelling, summary(|word| word.capitalised))
            .and(summary(|word| word.generally_capitalised));
        row.and([capital, head.length, outer.length, flag(term.abbreviated), flag(head.inner_capitals)]);
        row.and([
            any(|word| word.digits),
            any(|word| word.inner_capitals),
            flag(head.hyphenated),
            flag(outer.hyphenated),
        ]);

        row.group(Group::Surroundings, usage.before.map(share)).and(usage.after.map(share));
        row.and([share(usage.alone), share(usage.in_name), share(usage.verbless)]);

        if full {
            let cohesion = self.reference.cohesion(&term.forms) as f32;
            row.group(
                Group::Meaning,
                [cohesion / (length.max(2) - 1) as f32, flag(head.has_vector()), flag(outer.has_vector())],
            );
            // What kind of word it is, such as abstract or evaluative, says much in any domain.
            row.and(self.vectors[head.vector as usize]).and(self.vectors[outer.vector as usize]);
            row.and(summary(|word| word.affinity[0]))
                .and(summary(|word| word.affinity[1]))
                .and(summary(|word| word.affinity[2]));
        }
    }
}
