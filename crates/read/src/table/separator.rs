//! Finds what separates the cells of delimited text, for lists and for tables of documents alike.
//!
//! A library chooses among separators. What it cannot know is decided first: which words make a header, and
//! that most lists have one column, whose terms hold commas.

use super::record::HEADER_LINES;

const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// Stands for the separator of a table with one column.
pub(super) const NONE: u8 = 0x1F;
/// How many lines are looked at.
const SAMPLE_LINES: usize = 10_000;
/// How many of them the library is given, and how much of each. It tries dozens of dialects on them.
const SNIFFED_LINES: usize = 50;
const SNIFFED_BYTES: usize = 16 << 10;

/// What the caller knows of a table before it is split.
pub struct Expected<'a> {
    /// Whether the cells of a line, which may be just one, are a header.
    pub is_header: &'a dyn Fn(&[&str]) -> bool,
    /// How many columns to expect where there is no header.
    pub width: Width,
}

/// How many columns a table is likely to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Usually one, so that commas belong to the text unless the file is a CSV file.
    One,
    /// One or more.
    Either,
    /// At least two.
    Several,
}

/// The separator that Excel's `sep=;` line declares.
pub(super) fn declared(line: &str) -> Option<u8> {
    match line.trim_start_matches('"').to_ascii_lowercase().strip_prefix("sep=")?.as_bytes() {
        [separator, ..] if separator.is_ascii() => Some(*separator),
        _ => None,
    }
}

/// The separator of a table that starts with `sample`.
pub(super) fn find(sample: &str, extension: &str, expected: &Expected) -> u8 {
    let lines: Vec<_> = sample.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES).collect();
    let lines_with = |separator: u8| lines.iter().filter(|line| separates(line, separator)).count();
    let is_shared = |separator: u8| lines_with(separator) * 2 >= lines.len();
    let is_csv = extension == "csv";
    let possible: Vec<_> = SEPARATORS.into_iter().filter(|&s| s == b'\t' || is_csv || is_shared(s)).collect();
    if let Some(separator) =
        lines.iter().take(HEADER_LINES).find_map(|line| in_header(line, &possible, expected))
    {
        return separator;
    }
    let tabbed = lines.iter().filter(|line| line.trim().contains('\t')).count();
    if tabbed > 0 && (!is_csv || is_shared(b'\t') || tabbed >= lines_with(b',').max(lines_with(b';'))) {
        return b'\t';
    }
    let is_undivided = |line: &&&str| !SEPARATORS.into_iter().any(|separator| separates(line, separator));
    let mut top = lines.iter().take(HEADER_LINES).take_while(is_undivided);
    if top.any(|line| (expected.is_header)(&[line])) || (expected.width == Width::One && !is_csv) {
        return NONE;
    }
    let is_enough = |&separator: &u8| match expected.width {
        Width::One => lines_with(separator) * 4 >= lines.len() * 3,
        Width::Either => is_shared(separator),
        Width::Several => lines_with(separator) > 0,
    };
    sniffed(&lines).filter(is_enough).unwrap_or(NONE)
}

/// The separator that lays a header bare, if the line is one.
fn in_header(line: &str, possible: &[u8], expected: &Expected) -> Option<u8> {
    possible.iter().copied().find(|&separator| {
        let cells: Vec<_> = line.split(char::from(separator)).collect();
        cells.len() > 1 && (expected.is_header)(&cells)
    })
}

/// The library would also take spaces and slashes for separators, so it is shown only the ones in use here.
fn sniffed(lines: &[&str]) -> Option<u8> {
    let divided = lines.iter().filter(|line| line.contains([',', ';', '|'])).take(SNIFFED_LINES);
    let outline = divided.flat_map(|line| line.bytes().take(SNIFFED_BYTES).chain(*b"\n"));
    let outline: Vec<u8> = outline.map(|byte| if b",;|\"\n".contains(&byte) { byte } else { b'x' }).collect();
    Some(csv_nose::Sniffer::new().sniff_bytes(&outline).ok()?.dialect.delimiter)
}

/// Whether a line has the separator outside quotation marks, and not as in `1,4-dioxane`.
fn separates(line: &str, separator: u8) -> bool {
    line.split('"').step_by(2).any(|outside| {
        let bytes = outside.as_bytes();
        memchr::memchr_iter(separator, bytes).any(|at| {
            let is_locant = at > 0
                && bytes[at - 1].is_ascii_digit()
                && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
                && bytes[at..].iter().take(24).any(|&byte| byte == b'-');
            separator != b',' || !is_locant
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_decides_and_else_the_shape_of_the_rows() {
        for (sample, extension, width, separator) in [
            ("Title\nid;term\n1;a, b, c\n", "csv", Width::One, b';'),
            ("Title\n\nterm\na, b\nc, d\n", "csv", Width::Either, NONE),
            ("gear pump, old;part\nvalve;part\nseal, flat;part\n", "csv", Width::Either, b';'),
            ("gear pump,part\ncheck valve,part\n", "txt", Width::Either, b','),
            ("gear pump,part\ncheck valve,part\n", "txt", Width::One, NONE),
            ("1,4-dioxane\n2,4-D\n", "csv", Width::One, NONE),
        ] {
            let expected = Expected { is_header: &|cells| cells.contains(&"term"), width };
            assert_eq!(find(sample, extension, &expected), separator, "{sample}");
        }
    }
}
