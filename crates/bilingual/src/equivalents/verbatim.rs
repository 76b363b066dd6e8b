//! Terms that stand in something copied rather than translated, as *rules* does in `debian/rules`.

use std::ops::Range;

use crate::text::{Class, Side, Unit};

/// Whether two spans of a pair are the same text, and so is a word or a slash beside them.
pub(super) fn is_verbatim(sides: [&Side; 2], pair: usize, spans: [Range<usize>; 2]) -> bool {
    let widened = |side: usize, before: usize, after: usize| {
        let (units, text) = (sides[side].units_of(pair), sides[side].segments.get(pair));
        let units = units.get(spans[side].start.checked_sub(before)?..spans[side].end + after)?;
        let (first, last) = (&units[0], &units[units.len() - 1]);
        let binds = |unit: &Unit| {
            unit.class == Class::Content || matches!(&text[unit.start()..unit.end()], "/" | "_" | "--")
        };
        binds(if before > 0 { first } else { last }).then(|| &text[first.start()..last.end()])
    };
    [(1, 0), (0, 1)].into_iter().any(|(before, after)| {
        widened(0, before, after).is_some_and(|text| Some(text) == widened(1, before, after))
    })
}

#[cfg(test)]
mod tests {
    use termhood_lang::Language;

    use super::*;

    #[test]
    fn a_loan_word_is_no_part_of_a_copied_command() {
        let side =
            |code, texts: [&str; 2]| Side::new(texts.into_iter().collect(), Language::new(code).unwrap());
        let (english, german) = (
            side("en", ["Run make install", "Start the server"]),
            side("de", ["Starte make install", "Starte den server"]),
        );
        assert_eq!([0, 1].map(|pair| is_verbatim([&english, &german], pair, [2..3, 2..3])), [true, false]);
    }
}
