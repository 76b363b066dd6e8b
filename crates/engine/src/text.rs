//! Small helpers for text that is quoted or typed.

use std::ops::Range;

const SOFT_HYPHEN: char = '\u{ad}';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Text on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| c != SOFT_HYPHEN && c != BYTE_ORDER_MARK) {
        let gap = c.is_whitespace() || c.is_control();
        if !gap || !line.ends_with(' ') {
            line.push(if gap { ' ' } else { c });
        }
    }
    line
}

/// `span` widened by up to `width` characters on each side.
pub fn widen(text: &str, span: &Range<usize>, width: usize) -> Range<usize> {
    let start = text[..span.start].char_indices().rev().take(width).last().map_or(span.start, |(at, _)| at);
    let end = text[span.end..].char_indices().nth(width).map_or(text.len(), |(at, _)| span.end + at);
    start..end
}

/// Owned copies of what a builder is given.
pub fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    items.into_iter().map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_become_single_spaces_and_soft_hyphens_go() {
        assert_eq!(one_line("heat\r\n\tex\u{ad}changer"), "heat exchanger");
    }

    #[test]
    fn a_span_widens_by_characters_and_stops_at_the_ends() {
        let text = "größe der Düse";
        let span = text.find("der").unwrap()..text.find(" Düse").unwrap();
        assert_eq!(&text[widen(text, &span, 3)], "ße der Dü");
        assert_eq!(&text[widen(text, &span, 50)], text);
    }
}
