//! From a written token to its units, the same way for the text and for a term that is looked up in it.

use std::ops::Range;

use foldhash::HashMap;
use termhood_lang::{Language, lower};

use super::compounds::Splitter;
use super::pieces::{Joint, Piece, pieces};

/// A unit of a token, before its word has an id.
pub(super) struct Cut {
    /// Its bytes in the token as written.
    pub written: Range<usize>,
    pub joint: Joint,
    pub word: String,
}

/// A token's folded pieces, with compounds still whole. `form` is the token without ligatures or line breaks.
pub(super) fn fold(written: &str, form: &str, shouted: bool, language: &Language) -> Vec<Cut> {
    let segmented = language.is_segmented();
    let (shown, mut places) = (pieces(form, segmented), pieces(written, segmented));
    if places.len() != shown.len() {
        places = shown.iter().map(|(_, joint)| (0..written.len(), *joint)).collect();
    }
    let cut = |((piece, joint), (written, _)): (&Piece, Piece)| Cut {
        written,
        joint: *joint,
        word: lower(&language.fold(&form[piece.clone()], shouted)),
    };
    shown.iter().zip(places).map(cut).collect()
}

/// Splits the compounds among folded pieces.
pub(super) struct Cutter(Splitter);

impl Cutter {
    /// Learns which words stand alone from the folded pieces of each distinct token, with its count.
    pub fn new<'a>(tokens: impl Iterator<Item = (&'a [Cut], u32)>) -> Self {
        let mut uses: HashMap<String, u32> = HashMap::default();
        for (pieces, count) in tokens {
            pieces.iter().for_each(|piece| *uses.entry(piece.word.clone()).or_default() += count);
        }
        Self(Splitter::new(uses))
    }

    pub fn cut(&self, token: &str, pieces: &[Cut], language: &Language) -> Vec<Cut> {
        let mut cuts: Vec<Cut> = Vec::new();
        for piece in pieces {
            let offset = |at: usize| match at {
                0 => piece.written.start,
                _ if at == piece.word.len() => piece.written.end,
                _ => piece.written.start + written_offset(&token[piece.written.clone()], &piece.word, at),
            };
            let mut previous_end = 0;
            for part in self.0.split(&piece.word, language) {
                let start = offset(part.start).max(previous_end);
                previous_end = offset(part.start + part.word.len()).max(start);
                let joint = if part.start == 0 { piece.joint } else { Joint::Closed };
                cuts.push(Cut { written: start..previous_end, joint, word: part.word.to_string() });
            }
        }
        cuts
    }
}

/// Where a byte of a fold lies in the written word, which may have a letter more or less (*ß*, a combining accent).
fn written_offset(written: &str, fold: &str, at: usize) -> usize {
    let letters_before = fold[..at].chars().count();
    let begins_alike = |offset: usize| {
        written[offset..].chars().flat_map(char::to_lowercase).take(2).eq(fold[at..].chars().take(2))
    };
    let miss = |&(letters, (offset, _)): &(usize, (usize, char))| {
        letters.abs_diff(letters_before) + if begins_alike(offset) { 0 } else { 3 }
    };
    written.char_indices().enumerate().min_by_key(miss).map_or(0, |(_, (offset, _))| offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_found_in_the_written_word() {
        let (german, token) = (Language::new("de").unwrap(), "LED-Fußballvereine");
        let cuts = Cutter::new(std::iter::empty()).cut(token, &fold(token, token, false, &german), &german);
        assert_eq!(
            cuts.iter().map(|cut| &token[cut.written.clone()]).collect::<Vec<_>>(),
            ["LED", "Fußball", "vereine"]
        );
        assert_eq!(
            cuts.iter().map(|cut| cut.joint).collect::<Vec<_>>(),
            [Joint::Free, Joint::Hyphen, Joint::Closed]
        );
    }
}
