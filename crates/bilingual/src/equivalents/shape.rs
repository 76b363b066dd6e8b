//! What speaks against a span of the translation as a term like the source's. Costs are in log odds.

use std::ops::Range;

use termhood_lang::Tag;

use super::phrases::{cuts_phrase, joint_at};
use crate::text::{Class, Joint, Unit};

pub(super) const FUNCTION_WORD_AT_EDGE: f32 = 4.0;
const PUNCTUATION_AT_EDGE: f32 = 8.0;
const FUNCTION_WORD_INSIDE: f32 = 0.8;
const PUNCTUATION_INSIDE: f32 = 3.0;
const UNBALANCED_BRACKET: f32 = 4.0;
const OTHER_CLASS_AT_EDGE: f32 = 1.5;
const NO_NOUN: f32 = 1.0;
const STRAY_VERB: f32 = 2.0;
/// Times the squared log ratio of the lengths.
const OTHER_LENGTH: f32 = 2.0;
/// A translation is this much longer in bytes, in most scripts.
const EXPANSION: f32 = 1.15;

/// The cost of an edge inside each kind of larger whole.
struct Cuts {
    compound: f32,
    hyphenated: f32,
    phrase: f32,
    /// Times the cohesion of the words on either side.
    collocation: f32,
}

const OF_WHOLE_TERM: Cuts = Cuts { compound: 3.0, hyphenated: 2.0, phrase: 0.7, collocation: 1.5 };
/// A term that is part of a longer one is often translated by part of a longer one.
const OF_NESTED_TERM: Cuts = Cuts { compound: 1.0, hyphenated: 0.5, phrase: 0.0, collocation: 0.0 };
/// A segmenter's word is seldom to be cut, whatever the term.
const IN_SEGMENTED_WORD: f32 = 3.0;
/// The same where no segmenter shows the words.
const UNSPACED: f32 = 0.5;
const UNSPACED_COLLOCATION: f32 = 4.0;

/// A term where it occurs.
pub(super) struct Shape<'a> {
    term: &'a [Unit],
    cuts: &'static Cuts,
    /// Whether both languages have a tagger.
    tagged: bool,
}

fn has_class(units: &[Unit], class: Class) -> bool {
    units.iter().any(|unit| unit.class == class)
}

fn has_noun(units: &[Unit]) -> bool {
    units.iter().any(|unit| matches!(unit.tag, Tag::Noun | Tag::Propn | Tag::X))
}

fn has_verb(units: &[Unit]) -> bool {
    units.iter().any(|unit| matches!(unit.tag, Tag::Verb | Tag::Aux))
}

/// A function word by its tag, though no list of stop words may have it.
fn is_grammatical(unit: &Unit) -> bool {
    matches!(unit.tag, Tag::Adp | Tag::Det | Tag::Pron | Tag::Cconj | Tag::Sconj | Tag::Aux)
}

fn ends(units: &[Unit]) -> [Class; 2] {
    [units[0].class, units[units.len() - 1].class]
}

/// With a few added, since a short word's length says little.
fn bytes(units: &[Unit]) -> f32 {
    (units[units.len() - 1].end() - units[0].start() + 3) as f32
}

fn cost_if(condition: bool, cost: f32) -> f32 {
    if condition { cost } else { 0.0 }
}

impl<'a> Shape<'a> {
    pub fn new(source: &'a [Unit], term: Range<usize>, tagged: bool) -> Self {
        let nested = cuts_phrase(source, term.start) || cuts_phrase(source, term.end);
        Self { term: &source[term], cuts: if nested { &OF_NESTED_TERM } else { &OF_WHOLE_TERM }, tagged }
    }

    /// `text` is the target segment, and `target` its units.
    pub fn cost(&self, text: &str, target: &[Unit], span: Range<usize>) -> f32 {
        let edges = self.cut(target, span.start) + self.cut(target, span.end);
        let units = &target[span];
        let length = (bytes(units) / bytes(self.term) / EXPANSION).ln();
        edges
            + self.classes(units)
            + self.tags(units)
            + brackets(text, units)
            + OTHER_LENGTH * length * length
    }

    fn cut(&self, target: &[Unit], edge: usize) -> f32 {
        let cohesion = target.get(edge).map_or(0.0, Unit::cohesion);
        match joint_at(target, edge) {
            Joint::Closed if target[edge].is_character => {
                IN_SEGMENTED_WORD + self.cuts.collocation * cohesion
            }
            Joint::Closed => self.cuts.compound + self.cuts.collocation * cohesion,
            Joint::Hyphen => self.cuts.hyphenated + self.cuts.collocation * cohesion,
            Joint::Free => {
                cost_if(self.tagged && cuts_phrase(target, edge), self.cuts.phrase)
                    + self.cuts.collocation * cohesion
            }
            Joint::Unknown => cost_if(cuts_phrase(target, edge), UNSPACED) + UNSPACED_COLLOCATION * cohesion,
        }
    }

    fn classes(&self, units: &[Unit]) -> f32 {
        let at_edge = |class: Class| match class {
            _ if ends(self.term).contains(&class) => 0.0,
            Class::Content => 0.0,
            Class::Function => FUNCTION_WORD_AT_EDGE,
            Class::Punctuation => PUNCTUATION_AT_EDGE,
        };
        let adds = |class: Class| has_class(units, class) && !has_class(self.term, class);
        let inside = cost_if(adds(Class::Punctuation), PUNCTUATION_INSIDE)
            + cost_if(adds(Class::Function), FUNCTION_WORD_INSIDE);
        inside + ends(units).into_iter().map(at_edge).sum::<f32>()
    }

    fn tags(&self, units: &[Unit]) -> f32 {
        let costs = cost_if(has_noun(self.term) && !has_noun(units), NO_NOUN)
            + cost_if(has_verb(units) && !has_verb(self.term), STRAY_VERB);
        let (last, own_last) = (&units[units.len() - 1], &self.term[self.term.len() - 1]);
        let ends_noun_phrase =
            matches!(last.tag, Tag::Noun | Tag::Propn | Tag::X | Tag::Adj | Tag::Num | Tag::Verb);
        let trails = own_last.tag.is_nominal() && last.class == Class::Content && !ends_noun_phrase;
        let leads =
            units[0].class == Class::Content && is_grammatical(&units[0]) && !is_grammatical(&self.term[0]);
        cost_if(
            self.tagged,
            costs + cost_if(trails, OTHER_CLASS_AT_EDGE) + cost_if(leads, OTHER_CLASS_AT_EDGE),
        )
    }
}

fn brackets(text: &str, units: &[Unit]) -> f32 {
    let marks = units.iter().filter(|unit| unit.class == Class::Punctuation);
    let depth = |unit: &Unit| match &text[unit.start()..unit.end()] {
        "(" | "[" | "（" | "「" => 1,
        ")" | "]" | "）" | "」" => -1,
        _ => 0,
    };
    cost_if(marks.map(depth).sum::<i32>() != 0, UNBALANCED_BRACKET)
}
