//! A text as the runs of letters that the table knows words by.

use unicode_normalization::UnicodeNormalization;

/// Whether a letter is Kana or Han, which are written without spaces.
pub(crate) fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{3005}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// The text in the table's spelling: composed, and with its case folded.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower: String = text.nfkc().flat_map(char::to_lowercase).collect();
    lower.replace('ß', "ss").replace('ς', "σ")
}

/// The runs of letters, cut also where the script changes between spaced and unspaced.
pub(crate) fn runs(folded: &str) -> impl Iterator<Item = &str> {
    let mut rest = folded;
    std::iter::from_fn(move || {
        rest = &rest[rest.find(char::is_alphabetic)?..];
        let unspaced = rest.starts_with(is_unspaced);
        let end = rest.find(|letter: char| !letter.is_alphabetic() || is_unspaced(letter) != unspaced);
        let run;
        (run, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(run)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_width_and_composition_are_folded() {
        assert_eq!(fold("Straße ＵＳＢ Cafe\u{301} ﬁle"), "strasse usb café file");
    }

    #[test]
    fn runs_end_at_marks_digits_and_a_change_of_script() {
        let found: Vec<_> = runs("l'eau, cd4-zellen usbメモリー。").collect();
        assert_eq!(found, ["l", "eau", "cd", "zellen", "usb", "メモリー"]);
    }
}
