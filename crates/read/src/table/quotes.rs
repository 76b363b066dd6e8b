//! Tells a spreadsheet's quoting from quotation marks that belong to the text.

use super::separator::NONE;

/// How a file uses quotation marks.
#[derive(Default)]
pub(super) struct Quotes {
    /// The first line on which a cell starts with a mark but does not end with its partner.
    pub broken_line: Option<usize>,
    /// Quoted cells that hold a character that makes a spreadsheet quote them.
    pub needed: usize,
    /// Unquoted cells that hold a mark, which a spreadsheet would not write.
    pub inside: usize,
    /// Whether no line is without a mark.
    pub on_every_line: bool,
}

impl Quotes {
    pub fn of(text: &str, separator: u8) -> Self {
        let ends = [char::from(separator), '\n'];
        let on_every_line = text.lines().all(|line| line.trim().is_empty() || line.contains('"'));
        let mut quotes = Self { on_every_line, ..Self::default() };
        let mut rest = text;
        while !rest.is_empty() {
            let quoted = rest.strip_prefix('"').map(|inner| {
                closing_quote(inner)
                    .map(|end| (&inner[..end], inner[end + 1..].trim_start_matches(' ')))
                    .filter(|(_, after)| after.is_empty() || after.starts_with(ends))
            });
            if let Some(Some((cell, after))) = quoted {
                quotes.needed +=
                    usize::from(cell.contains([',', ';', '"']) || (separator != NONE && cell.contains('\n')));
                // Two lone marks in an unquoted file look like one cell that spans rows.
                quotes.inside += usize::from(cell.contains('\t'));
                rest = after;
            } else if quoted.is_some() && quotes.broken_line.is_none() {
                quotes.broken_line = Some(text[..text.len() - rest.len()].matches('\n').count() + 1);
            }
            let (cell, after) = rest.split_once(ends).unwrap_or((rest, ""));
            quotes.inside += usize::from(cell.contains('"'));
            rest = after;
        }
        quotes
    }
}

fn closing_quote(inner: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + inner[from..].find('"')?;
        if !inner[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}
