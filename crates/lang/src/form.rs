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

pub(crate) fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ' | '´')
}

/// Appends a token as it is shown: composed, without ligatures, invisible characters or line breaks.
pub fn normalise(written: &str, out: &mut String) {
    let visible = written.chars().filter(|&c| !is_invisible(c) && !c.is_whitespace());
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
    } else {
        text.nfkc().flat_map(char::to_lowercase).collect()
    }
}
