//! Splits closed compounds into parts that are commoner than the whole (after Koehn and Knight, 2003).

use foldhash::HashMap;
use termhood_lang::{HeadSide, Language};

use super::pieces::is_katakana;

/// What may follow a modifier, as in *Arbeit-s-platz*.
const LINKS: [&str; 6] = ["", "s", "n", "en", "es", "e"];
const LONGEST_COMPOUND: usize = 64;
/// The Zipf frequency that one use in the user's text stands for.
const SEEN_ONCE: f32 = 3.0;
/// Rarer strings are abbreviations and misprints, which would match inside any long word.
const RAREST_PART: f32 = 2.5;
/// The Zipf frequency that a word is taken to have if the lexicon lacks it.
const UNKNOWN_WORD: f32 = 1.5;
/// A split scores the sum of its parts' Zipf frequencies, less this for each part.
const PART_COST: f32 = 4.5;
const SHORT_PART_COST: f32 = 1.0;
/// Zipf frequencies for English, where a split needs more: a word as common as *network* stays whole.
const COMMONEST_OPEN_COMPOUND: f32 = 4.2;
const RAREST_OPEN_PART: f32 = 3.5;
/// A part that is less common must also stand alone in the user's text.
const EVERYDAY_WORD: f32 = 4.2;

/// One part of a compound.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part<'a> {
    /// Its first byte in the compound.
    pub start: usize,
    /// Its text without a linking letter.
    pub word: &'a str,
}

/// Knows how common words are, in general and in the user's text.
pub(super) struct Splitter {
    uses: HashMap<String, u32>,
}

impl Splitter {
    /// `uses` counts each folded word where it stands alone.
    pub fn new(uses: HashMap<String, u32>) -> Self {
        Self { uses }
    }

    fn frequency(&self, word: &str, language: &Language) -> f32 {
        let own = self.uses.get(word).map_or(0.0, |&uses| SEEN_ONCE + (uses as f32).log10());
        own.max(language.usage(word).zipf)
    }

    fn part_score(&self, part: &str, language: &Language) -> Option<f32> {
        let letters = part.chars().count();
        let may_be_short =
            || part.starts_with(is_katakana) || (self.uses.contains_key(part) && language.has_pack());
        let long_enough = letters >= 4 || (letters >= 2 + usize::from(part.is_ascii()) && may_be_short());
        if !long_enough || language.is_stop_word(part) || part.starts_with('ー') {
            return None;
        }
        let frequency = self.frequency(part, language);
        let cost = PART_COST + if letters < 4 { SHORT_PART_COST } else { 0.0 };
        (frequency >= RAREST_PART).then_some(frequency - cost)
    }

    /// English closes a few compounds too, such as *checksum*, which other languages spell out as phrases.
    fn split_in_two<'a>(&self, word: &'a str, language: &Language) -> Option<Vec<Part<'a>>> {
        let own = language.usage(word).zipf;
        if language.rules().head != HeadSide::Last || own > COMMONEST_OPEN_COMPOUND || !word.is_ascii() {
            return None;
        }
        let frequency = |part: &str| {
            Some(language.usage(part).zipf)
                .filter(|&zipf| zipf > own.max(RAREST_OPEN_PART) && !language.is_stop_word(part))
        };
        let is_word = |part: &str| self.uses.contains_key(part) || language.usage(part).zipf > EVERYDAY_WORD;
        let scored = (3..=word.len() - 3).filter_map(|cut| {
            let (modifier, head) = word.split_at(cut);
            (is_word(modifier) && is_word(head)).then_some((frequency(modifier)?.min(frequency(head)?), cut))
        });
        let (_, cut) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(vec![Part { start: 0, word: &word[..cut] }, Part { start: cut, word: &word[cut..] }])
    }

    /// The parts of a folded word, or the word alone.
    pub fn split<'a>(&self, word: &'a str, language: &Language) -> Vec<Part<'a>> {
        let whole = vec![Part { start: 0, word }];
        if !(6..=LONGEST_COMPOUND).contains(&word.len()) || !word.chars().all(char::is_alphabetic) {
            return whole;
        }
        if language.has_pack() && !language.rules().closed_compounds && !word.starts_with(is_katakana) {
            return self.split_in_two(word, language).unwrap_or(whole);
        }
        // The best score of the modifiers that end at each byte, and the last of them.
        let mut best: Vec<Option<(f32, Part)>> = vec![None; word.len() + 1];
        best[0] = Some((0.0, Part { start: 0, word: "" }));
        for (start, _) in word.char_indices() {
            let Some((before, _)) = best[start] else { continue };
            for end in (start + 3..=word.len()).filter(|&end| word.is_char_boundary(end)) {
                let links = if end == word.len() { &LINKS[..1] } else { &LINKS[..] };
                for part in links.iter().filter_map(|link| word[start..end].strip_suffix(link)) {
                    let Some(score) = self.part_score(part, language).filter(|_| end - start < word.len())
                    else {
                        continue;
                    };
                    if best[end].as_ref().is_none_or(|(held, _)| before + score > *held) {
                        best[end] = Some((before + score, Part { start, word: part }));
                    }
                }
            }
        }
        // The text's own count says nothing against a split: a manual's compounds are common in it.
        let unsplit = language.usage(word).zipf.max(UNKNOWN_WORD) - PART_COST;
        if best[word.len()].as_ref().is_none_or(|(score, _)| *score <= unsplit) {
            return whole;
        }
        let last = |end: usize| best[end].as_ref().filter(|_| end > 0).map(|(_, part)| part.clone());
        let mut parts: Vec<Part> = std::iter::successors(last(word.len()), |part| last(part.start)).collect();
        parts.reverse();
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(code: &str, seen: &[&str], word: &str) -> Vec<String> {
        let splitter = Splitter::new(seen.iter().map(|word| (word.to_string(), 10)).collect());
        splitter.split(word, &Language::new(code).unwrap()).iter().map(|part| part.word.into()).collect()
    }

    #[test]
    fn a_compound_loses_its_linking_letters() {
        assert_eq!(split("de", &[], "verbindungsfehler"), ["verbindung", "fehler"]);
        assert_eq!(split("de", &[], "verbindung"), ["verbindung"]);
    }

    #[test]
    fn english_splits_only_uncommon_words_of_two_common_ones() {
        assert_eq!(split("en", &["check", "sum"], "checksum"), ["check", "sum"]);
        assert_eq!(split("en", &["net", "work"], "network"), ["network"]);
    }

    #[test]
    fn without_a_pack_the_text_supplies_the_parts() {
        assert_eq!(split("fi", &["tiedosto", "nimi"], "tiedostonimi"), ["tiedosto", "nimi"]);
        assert_eq!(split("ja", &["ファイル", "システム"], "ファイルシステム"), ["ファイル", "システム"]);
    }
}
