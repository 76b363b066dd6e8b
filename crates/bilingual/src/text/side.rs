//! Segments as tagged units.

use std::ops::Range;

use foldhash::HashMap;
use termhood_lang::{Language, Tag, WordUse};

use super::cutter::{Cut, Cutter, fold};
use super::pieces::{Joint, is_unspaced};
use super::segments::Segments;
use super::tokens::Tokens;
use super::vocabulary::{Class, StemId, Vocabulary, Word, WordId};

/// One occurrence of a word, a part of a compound or a character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub word: WordId,
    /// Its first byte in its segment.
    start: u32,
    length: u8,
    pub joint: Joint,
    /// The tag of its whole token.
    pub tag: Tag,
    pub class: Class,
    /// Whether it is one character of a script without spaces.
    pub is_character: bool,
    cohesion: u8,
}

impl Unit {
    /// From 0 to 1: how seldom the rarer of this unit and the one before stands without the other.
    pub fn cohesion(&self) -> f32 {
        f32::from(self.cohesion) / f32::from(u8::MAX)
    }

    pub fn start(&self) -> usize {
        self.start as usize
    }

    pub fn end(&self) -> usize {
        self.start() + usize::from(self.length)
    }
}

/// The text of one language, ready to be aligned.
pub(crate) struct Side {
    pub language: Language,
    pub segments: Segments,
    pub vocabulary: Vocabulary,
    /// How each lower-case form is used.
    pub uses: HashMap<Box<str>, WordUse>,
    cutter: Cutter,
    units: Vec<Unit>,
    /// Where each segment's units begin, and where the last one's end.
    bounds: Vec<usize>,
}

/// Units that keep together are probably one word, or one fixed phrase.
fn measure_cohesion(units: &mut [Unit], words: usize) {
    let mut alone = vec![0u32; words];
    units.iter().for_each(|unit| alone[unit.word.index()] += 1);
    let mut together: HashMap<(WordId, WordId), u32> = HashMap::default();
    let neighbours = |units: &[Unit], at: usize| {
        (units[at].start > 0 && units[at].class == Class::Content && units[at - 1].class == Class::Content)
            .then(|| (units[at - 1].word, units[at].word))
    };
    (1..units.len())
        .filter_map(|at| neighbours(units, at))
        .for_each(|pair| *together.entry(pair).or_default() += 1);
    for at in 1..units.len() {
        if let Some(pair) = neighbours(units, at) {
            let rarer = alone[pair.0.index()].min(alone[pair.1.index()]);
            units[at].cohesion = (f32::from(u8::MAX) * (together[&pair] - 1) as f32 / rarer as f32) as u8;
        }
    }
}

impl Side {
    pub fn new(segments: Segments, language: Language) -> Self {
        let all = Tokens::read(&segments, &language);
        let uses = all.uses();
        let Tokens { forms, tokens, tags, segment_ends } = all;
        let cutter = Cutter::new(forms.iter().map(|form| (form.pieces.as_slice(), form.count)));
        let mut vocabulary = Vocabulary::default();
        let mut unit = |cut: Cut| {
            let word = vocabulary.add(&cut.word, &language);
            let is_character = cut.word.chars().count() == 1 && cut.word.starts_with(is_unspaced);
            let (start, length) = (cut.written.start as u32, cut.written.len() as u8);
            Unit {
                word,
                start,
                length,
                joint: cut.joint,
                tag: Tag::X,
                class: vocabulary.word(word).class,
                is_character,
                cohesion: 0,
            }
        };
        let units_of: Vec<Vec<Unit>> = forms
            .iter()
            .map(|form| {
                cutter.cut(form.written, &form.pieces, &language).into_iter().map(&mut unit).collect()
            })
            .collect();
        let total = forms.iter().zip(&units_of).map(|(form, units)| form.count as usize * units.len()).sum();
        let (mut units, mut bounds, mut first) = (Vec::with_capacity(total), vec![0], 0);
        for end in segment_ends {
            for (&(form, start), &tag) in tokens[first..end].iter().zip(&tags[first..end]) {
                let (parts, form) = (&units_of[form as usize], &forms[form as usize]);
                let class = |unit: &Unit| match unit.class {
                    Class::Punctuation => Class::Punctuation,
                    _ if language.is_segmented()
                        && form.is_stop_word
                        && !matches!(tag, Tag::Noun | Tag::Verb) =>
                    {
                        Class::Function
                    }
                    // The "on" of "add-on" is no preposition.
                    _ if parts.len() > 1 && language.has_pack() => Class::Content,
                    class => class,
                };
                units.extend(parts.iter().map(|unit| Unit {
                    start: start + unit.start,
                    tag,
                    class: class(unit),
                    ..*unit
                }));
            }
            bounds.push(units.len());
            first = end;
        }
        drop(forms);
        measure_cohesion(&mut units, vocabulary.words());
        Self { language, segments, vocabulary, uses, cutter, units, bounds }
    }

    pub fn len(&self) -> usize {
        self.segments.len()
    }

    pub fn all_units(&self) -> &[Unit] {
        &self.units
    }

    /// The units of consecutive segments.
    pub fn units(&self, segments: Range<usize>) -> &[Unit] {
        &self.units[self.bounds[segments.start]..self.bounds[segments.end]]
    }

    pub fn units_of(&self, segment: usize) -> &[Unit] {
        self.units(segment..segment + 1)
    }

    /// The segment of one of [`Self::all_units`], and the unit's number in it.
    pub fn locate(&self, unit: usize) -> (usize, usize) {
        let segment = self.bounds.partition_point(|&bound| bound <= unit) - 1;
        (segment, unit - self.bounds[segment])
    }

    /// The bytes of a segment that some of its units cover.
    pub fn bytes(&self, segment: usize, span: Range<usize>) -> Range<usize> {
        let units = self.units_of(segment);
        units[span.start].start()..units[span.end - 1].end()
    }

    #[inline]
    pub fn word(&self, unit: &Unit) -> &Word {
        self.vocabulary.word(unit.word)
    }

    #[inline]
    pub fn stem(&self, unit: &Unit) -> StemId {
        self.word(unit).stem
    }

    /// The words of a phrase, unless this side lacks one of them.
    pub fn words_of(&self, phrase: &str, shouted: bool) -> Option<Vec<WordId>> {
        let (language, mut words) = (&self.language, Vec::new());
        for form in language.forms(phrase) {
            for cut in self.cutter.cut(&form, &fold(&form, &form, shouted, language), language) {
                words.push(self.vocabulary.id(&cut.word, language)?);
            }
        }
        Some(words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_has_the_same_words_in_any_inflection() {
        let side =
            Side::new(["", "Alle Dateisysteme prüfen"].into_iter().collect(), Language::new("de").unwrap());
        let words: Vec<WordId> = side.units_of(1)[1..3].iter().map(|unit| unit.word).collect();
        assert_eq!(side.words_of("Dateisystem", false), Some(words));
        assert_eq!(side.words_of("Drucker", false), None);
        assert_eq!(&side.segments.get(1)[side.bytes(1, 1..3)], "Dateisysteme");
        assert_eq!(side.locate(0), (1, 0));
    }
}
