//! Cuts a token at hyphens and slashes, and wherever a script without spaces might end a word.

use std::ops::Range;

/// How a unit is attached to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    /// It begins a token.
    Free,
    /// It follows a hyphen or a slash.
    Hyphen,
    /// It goes on a closed compound, or a word that a segmenter found.
    Closed,
    /// Nothing shows whether a word begins here.
    Unknown,
}

/// Some bytes of a token, and how they follow those before.
pub(super) type Piece = (Range<usize>, Joint);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Spaced,
    /// Spells loan words, so a run of it is a word or a compound.
    Katakana,
    /// Each character is a unit.
    Unspaced,
}

fn script(c: char) -> Script {
    match c {
        ..'\u{e00}' => Script::Spaced,
        '\u{30a1}'..='\u{30fa}' | '\u{30fc}'..='\u{30ff}' | '\u{ff66}'..='\u{ff9f}' => Script::Katakana,
        // Thai, Lao, Tibetan and Burmese; Khmer; hiragana; Han.
        '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' => Script::Unspaced,
        '\u{3005}'..='\u{3007}' | '\u{3041}'..='\u{309f}' => Script::Unspaced,
        '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' => Script::Unspaced,
        _ => Script::Spaced,
    }
}

/// Whether a character belongs to a script that puts no spaces between words.
pub(crate) fn is_unspaced(c: char) -> bool {
    script(c) != Script::Spaced
}

pub(super) fn is_katakana(c: char) -> bool {
    script(c) == Script::Katakana
}

fn is_separator(c: char) -> bool {
    matches!(c, '-' | '/' | '\u{2010}'..='\u{2013}' | '・')
}

/// A token's pieces. `segmented` says that the token is a word even if its script has no spaces.
pub(super) fn pieces(token: &str, segmented: bool) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut previous = None;
    for (at, c) in token.char_indices() {
        if is_separator(c) {
            previous = None;
            continue;
        }
        let (end, script) = (at + c.len_utf8(), script(c));
        let is_mark = unicode_normalization::char::is_combining_mark(c);
        let goes_on =
            previous.is_some_and(|before| is_mark || (before == script && script != Script::Unspaced));
        match (pieces.last_mut(), previous) {
            (Some((piece, _)), _) if goes_on => {
                piece.end = end;
                continue;
            }
            (None, _) => pieces.push((at..end, Joint::Free)),
            (_, None) => pieces.push((at..end, Joint::Hyphen)),
            _ if segmented => pieces.push((at..end, Joint::Closed)),
            (_, Some(before)) if before != script => pieces.push((at..end, Joint::Free)),
            _ => pieces.push((at..end, Joint::Unknown)),
        }
        previous = Some(script);
    }
    if pieces.is_empty() {
        pieces.push((0..token.len(), Joint::Free));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(token: &str) -> Vec<&str> {
        pieces(token, false).into_iter().map(|(range, _)| &token[range]).collect()
    }

    #[test]
    fn hyphens_and_slashes_part_a_token() {
        assert_eq!(cut("Add-On-Produkt"), ["Add", "On", "Produkt"]);
        assert_eq!(cut("TCP/IP"), ["TCP", "IP"]);
        assert_eq!(cut("C++"), ["C++"]);
        assert_eq!(cut("--"), ["--"]);
    }

    #[test]
    fn characters_are_units_but_katakana_and_latin_runs_stay_whole() {
        assert_eq!(cut("NFSサーバーを設定"), ["NFS", "サーバー", "を", "設", "定"]);
    }

    #[test]
    fn a_thai_vowel_sign_stays_with_its_consonant() {
        assert_eq!(cut("ดิน"), ["ดิ", "น"]);
    }
}
