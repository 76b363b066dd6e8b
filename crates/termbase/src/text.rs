//! How text and numbers are spelt, wherever a format leaves that open.

use std::borrow::Cow;
use std::fmt;

const SIGNIFICANT_DIGITS: i32 = 7;

/// Puts a space for each character that would end a line or a field, steer a terminal or be illegal in XML.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}');
    if text.contains(is_unsafe) { text.replace(is_unsafe, " ").into() } else { text.into() }
}

/// Rounds to seven significant digits, or to a whole number if that has more.
pub(crate) fn rounded(number: f64) -> f64 {
    if number == 0.0 {
        return 0.0;
    }
    match SIGNIFICANT_DIGITS as f64 - 1.0 - number.abs().log10().floor() {
        // These powers of ten are exact, so the quotient is the double nearest to the rounded decimal.
        decimals @ 1.0..=22.0 => {
            let scale = 10u128.pow(decimals as u32) as f64;
            (number * scale).round() / scale
        }
        23.0.. => format!("{number:.*e}", SIGNIFICANT_DIGITS as usize - 1).parse().unwrap_or(number),
        _ => number.round(),
    }
}

/// Prints a [`rounded`] number, with an exponent only if it is very small or very large.
pub(crate) struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = rounded(self.0);
        if number == 0.0 || (1e-5..1e15).contains(&number.abs()) {
            write!(f, "{number}")
        } else {
            write!(f, "{number:e}")
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_get_seven_significant_digits() {
        for (number, text) in [
            (0.1 + 0.2, "0.3"),
            (-2.0 / 3.0, "-0.6666667"),
            (-0.0, "0"),
            (0.99999999, "1"),
            (1234.56789, "1234.568"),
            (123456789.75, "123456790"),
            (1e-9 / 3.0, "3.333333e-10"),
            (1e-300 / 3.0, "3.333333e-301"),
            (1e300, "1e300"),
            (f64::INFINITY, "inf"),
            (f64::NAN, "NaN"),
        ] {
            assert_eq!(super::Number(number).to_string(), text);
        }
    }
}
