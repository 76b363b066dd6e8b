//! One spelling for characters that Unicode lets people write in several ways.

use unicode_normalization::UnicodeNormalization;

/// A longer token is no word: it is kept as a boundary and never enters a term.
pub const MAX_TOKEN_BYTES: usize = 200;

pub(crate) const SOFT_HYPHEN: char = '\u{ad}';

pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, SOFT_HYPHEN | '\u{34f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

pub(crate) fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2013}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}')
}

/// Whether a character is a raised digit, such as ².
pub fn is_superscript_digit(c: char) -> bool {
    matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹')
}

pub(crate) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ' | '´')
}

/// Whether a letter is of a script that puts no spaces between words: Chinese, Japanese, Thai, Lao, Khmer or
/// Burmese.
#[inline]
pub fn is_unspaced(c: char) -> bool {
    is_han(c)
        || is_kana(c)
        || matches!(c, '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{103f}' | '\u{1780}'..='\u{17d3}')
}

#[inline]
pub(crate) fn is_han(c: char) -> bool {
    matches!(c, '々'..='〇' | '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
        || matches!(c, '\u{2f00}'..='\u{2fd5}' | '\u{20000}'..='\u{323af}')
}

#[inline]
pub(crate) fn is_kana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゟ' | 'ァ'..='ヺ' | 'ー'..='ヿ' | 'ｦ'..='ﾟ')
}

/// Whether [`normalise`] is known to leave a visible character as it is. These are the common ones.
#[inline]
pub(crate) fn is_settled(c: char) -> bool {
    c.is_ascii()
        || matches!(c, 'À'..='ÿ' | 'Ѐ'..='џ' | 'ぁ'..='ゖ' | 'ァ'..='ー' | '\u{4e00}'..='\u{9fff}' | '、' | '。')
}

/// Appends a token as it is shown: composed, without ligatures, invisible characters or line breaks.
pub fn normalise(written: &str, out: &mut String) {
    let visible = written.chars().filter(|&c| !is_invisible(c) && !c.is_whitespace());
    // Half-width kana and the radicals that PDFs give for Han letters are compatibility characters.
    if written.starts_with(is_unspaced) {
        return out.extend(visible.nfkc());
    }
    for c in visible.nfc() {
        match c {
            _ if is_hyphen(c) => out.push('-'),
            _ if is_apostrophe(c) => out.push('\''),
            '\u{fb00}'..='\u{fb06}' | '\u{ff01}'..='\u{ff5e}' | 'ĳ' | 'Ĳ' => out.extend(c.nfkc()),
            _ => out.push(c),
        }
    }
}

/// Lower case, with subscripts, the micro sign and other compatibility characters made plain.
pub fn lower(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else if text.chars().all(is_settled) {
        text.to_lowercase()
    } else {
        text.nfkc().flat_map(char::to_lowercase).collect()
    }
}
