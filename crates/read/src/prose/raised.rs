//! Tells a raised citation or note number, which is no part of its word, from an exponent or a charge.

/// Words of over two letters that take an exponent. Shorter ones are units, variables or elements.
const TAKE_EXPONENTS: [&str; 8] = ["mol", "min", "sec", "inch", "cos", "sin", "tan", "chi"];

/// Only this much of the word before is looked at.
const WORD_BYTES: usize = 32;

/// What becomes of raised text.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Raised {
    /// It is left out: `compaction¹²`, `Acme®`.
    Reference,
    /// It needs a sign, lest `10³` become `103`.
    Power,
    /// It belongs to its word: `Ca²⁺`, `m²`, `2ⁿᵈ`, `¹⁴C`.
    Letters,
}

/// `before` is the text that the raised text touches, which is empty after a space.
pub(crate) fn judge(before: &str, raised: &str, is_link: bool) -> Raised {
    let raised = raised.trim();
    let is_signs = raised.chars().all(|c| "*†‡§¶®™©, ".contains(c)) || matches!(raised, "TM" | "(R)");
    let is_bracketed = raised.starts_with('[') && raised.ends_with(']');
    if is_signs || is_bracketed || (is_link && (is_numbers(raised) || raised.len() == 1)) {
        return Raised::Reference;
    }
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(WORD_BYTES))..];
    let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number(word) && is_number(raised.trim_start_matches(['-', '−', '–'])) {
        return Raised::Power;
    }
    let is_symbol =
        letters.chars().count() <= 2 && letters.chars().all(|c| c.is_lowercase() || c.is_uppercase());
    let is_short = !letters.is_empty() && (is_symbol || TAKE_EXPONENTS.contains(&letters));
    let is_isotope = before.is_empty() || before.ends_with(['(', '[', '-', '/']);
    let is_exponent = is_number(raised) && (is_isotope || (is_short && raised.len() == 1));
    if is_numbers(raised) && !is_exponent { Raised::Reference } else { Raised::Letters }
}

/// Whether the text is like `12`, `2,3`, `4–7` or `5)`.
fn is_numbers(text: &str) -> bool {
    let inner = text.trim_matches(['(', ')', ',', '*', '†']);
    let is_digit = |c: char| c.is_ascii_digit();
    inner.starts_with(is_digit)
        && inner.ends_with(is_digit)
        && inner.chars().all(|c| is_digit(c) || ",;-–− ".contains(c))
}

#[cfg(test)]
mod tests {
    use super::Raised::*;
    use super::*;

    #[test]
    fn citations_go_and_exponents_stay() {
        for (before, raised, expected) in [
            ("soil compaction", "12", Reference),
            ("in DNA", "2,3", Reference),
            ("ends.", "4–7", Reference),
            ("of CO2", "8", Reference),
            ("Acme", "®", Reference),
            ("pipe", "[a]", Reference),
            ("at pH", "12", Reference),
            ("電池", "1", Reference),
            ("5 m", "2", Letters),
            ("5cm", "3", Letters),
            ("Ca", "2+", Letters),
            ("mol", "−1", Letters),
            ("", "14", Letters),
            ("2", "nd", Letters),
            ("× 10", "-3", Power),
        ] {
            assert_eq!(judge(before, raised, false), expected, "{before} {raised}");
        }
        assert_eq!(judge("5 m", "2", true), Reference);
    }
}
