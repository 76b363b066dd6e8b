//! A translation unit: one text in several languages.

use super::strings;
use crate::error::Result;
use crate::language::LanguageTag;

/// Takes each unit of a file in turn.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Unit) -> Result;

/// A segment as the file has it, with the markup and placeholders of software strings still in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Segment {
    pub text: String,
    /// Text inside its codes, such as a footnote or a link's title.
    pub subflows: Vec<String>,
}

impl From<String> for Segment {
    fn from(text: String) -> Self {
        Self { text, subflows: Vec::new() }
    }
}

pub(crate) struct Variant {
    /// Empty if the file does not say. Such a variant answers for any language that no other has.
    pub language: LanguageTag,
    /// Empty if there is no translation, or only a guess at one.
    pub segment: Segment,
}

#[derive(Default)]
pub(crate) struct Unit {
    pub line: usize,
    pub id: Option<String>,
    /// The source first.
    pub variants: Vec<Variant>,
    /// The file's source language, where this unit's source is in another.
    pub usual_source: Option<LanguageTag>,
    /// Whether the file says that the translation is done, even if it equals the source.
    pub is_confirmed: bool,
}

impl Unit {
    pub fn bilingual(line: usize, languages: &[LanguageTag; 2], segments: [Segment; 2]) -> Self {
        let variant =
            |(language, segment): (&LanguageTag, _)| Variant { language: language.clone(), segment };
        Self { line, variants: languages.iter().zip(segments).map(variant).collect(), ..Self::default() }
    }

    /// The variant that answers for a language, leaving out the one that is `taken`.
    pub fn find(&self, wanted: &LanguageTag, taken: Option<usize>) -> Option<usize> {
        let free = || self.variants.iter().enumerate().filter(|&(index, _)| Some(index) != taken);
        let unstated = LanguageTag::default();
        let best = wanted.best_among(free().map(|(_, variant)| &variant.language)).unwrap_or(&unstated);
        free().find(|(_, variant)| variant.language == *best).map(|(index, _)| index)
    }

    /// Whether two variants in different languages have the very same text.
    pub fn is_copy(&self, one: usize, other: usize) -> bool {
        let (one, other) = (&self.variants[one], &self.variants[other]);
        let is_one_language =
            one.language.is_same_language(&other.language) && one.language != other.language;
        one.segment.text.trim() == other.segment.text.trim() && !is_one_language
    }

    /// The prose in a text of the variant at `index`.
    pub fn prose(&self, index: usize, text: &str) -> String {
        let others = self.variants.iter().enumerate().filter(|&(other, _)| other != index);
        let is_in_other = |word: &str| others.clone().any(|(_, variant)| variant.segment.text.contains(word));
        strings::prose(text, &is_in_other)
    }
}
