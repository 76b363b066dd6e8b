//! Decides which lines are wraps of one paragraph, across columns and pages too, and which are headings.

use std::collections::BTreeMap;

use super::line::{Face, Line};
use crate::document::Document;
use crate::mark::{Mark, MarkKind};
use crate::prose::tidy_marks;

/// A heading's type is at least this many times the size of the body's, unless it is bold.
const HEADING_SIZE: f64 = 1.12;
/// A longer paragraph is no heading.
const HEADING_BYTES: usize = 150;
const LOWEST_LEVEL: usize = 6;

/// A paragraph that stands out, by its size in half points.
struct Heading {
    start: usize,
    end: usize,
    size: u32,
}

pub(super) fn document(id: &str, pages: &[Vec<Line>]) -> Document {
    let lines: Vec<_> = pages.iter().flatten().collect();
    let (leading, body) = (usual_leading(&lines), Body::of(&lines));
    let (mut document, mut headings) = (Document::new(id, ""), Vec::new());
    // The line and the byte at which the paragraph starts.
    let (mut at, mut first, mut start) = (0, 0, 0);
    for page in pages {
        document.pages.push(document.text.len() as u32);
        for line in page {
            push_line(&mut document, line, &body);
            let wraps =
                lines.get(at + 1).is_some_and(|next| wraps(line, next, right_margin(&lines, at), leading));
            let end = document.text.len();
            document.text.push_str(if wraps { "\n" } else { "\n\n" });
            at += 1;
            if !wraps {
                if is_heading(&document.text[start..end], &lines[first..at], &body) {
                    document
                        .marks
                        .truncate(document.marks.partition_point(|mark| mark.range().start < start));
                    headings.push(Heading { start, end, size: half_points(line.size) });
                }
                (first, start) = (at, document.text.len());
            }
        }
    }
    document.marks.extend(heading_marks(&headings));
    document.marks.sort_by_key(|mark| mark.start);
    Document { marks: tidy_marks(&document.text, &document.marks), ..document }
}

/// The type that most of the text is in.
struct Body {
    size: f64,
    face: Face,
}

impl Body {
    fn of(lines: &[&Line]) -> Self {
        let mut bytes = BTreeMap::<u32, usize>::new();
        lines.iter().for_each(|line| *bytes.entry(half_points(line.size)).or_default() += line.text.len());
        let all: usize = bytes.values().sum();
        let is_usual =
            |face: &Face| lines.iter().map(|line| bytes_in(line, *face)).sum::<usize>() * 4 > all * 3;
        Self {
            size: bytes
                .into_iter()
                .max_by_key(|&(_, bytes)| bytes)
                .map_or(0.0, |(size, _)| f64::from(size) / 2.0),
            face: [Face::Monospaced, Face::Bold, Face::Italic].into_iter().find(is_usual).unwrap_or_default(),
        }
    }
}

fn half_points(size: f64) -> u32 {
    (size * 2.0).round() as u32
}

fn bytes_in(line: &Line, face: Face) -> usize {
    line.faces.iter().filter(|(_, own)| *own == face).map(|(range, _)| range.len()).sum()
}

fn push_line(document: &mut Document, line: &Line, body: &Body) {
    let start = document.text.len();
    // A glyph that the font does not name is usually a bullet or a sign. The two are equally long in UTF-8.
    document.text.push_str(&line.text.replace(char::REPLACEMENT_CHARACTER, "•"));
    for (range, face) in line.faces.iter().filter(|(_, face)| *face != body.face) {
        let kind = if *face == Face::Monospaced { MarkKind::Code } else { MarkKind::Emphasis };
        document.marks.push(Mark::new((start + range.start) as u32, (start + range.end) as u32, kind));
    }
}

/// Whether a paragraph is short, is no sentence, and is larger than the body or wholly bold.
fn is_heading(text: &str, lines: &[&Line], body: &Body) -> bool {
    // The section's number may stand apart.
    let is_one_cell =
        |line: &&Line| line.gaps.iter().all(|gap| !line.text[..gap.at].contains(char::is_lowercase));
    let is_bold =
        |line: &&Line| bytes_in(line, Face::Bold) * 10 >= line.text.len() * 8 && body.face != Face::Bold;
    let stands_out = |line: &&Line| {
        line.size >= body.size * HEADING_SIZE || (is_bold(line) && line.size > body.size * 0.95)
    };
    text.len() <= HEADING_BYTES
        && text.chars().filter(|c| c.is_alphabetic()).count() > 1
        && !text.ends_with(['.', ':', ','])
        && lines.iter().all(|line| stands_out(line) && is_one_cell(line))
}

/// The largest type is level 1, the next level 2, and so on.
fn heading_marks(headings: &[Heading]) -> Vec<Mark> {
    let mut sizes: Vec<_> = headings.iter().map(|heading| heading.size).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();
    let mark = |heading: &Heading| {
        let level = sizes.partition_point(|&size| size >= heading.size).min(LOWEST_LEVEL);
        Mark::new(heading.start as u32, heading.end as u32, MarkKind::Heading(level as u8))
    };
    headings.iter().map(mark).collect()
}

/// The commonest distance between a line and the wrap after it, in ems.
fn usual_leading(lines: &[&Line]) -> f64 {
    let mut counts = BTreeMap::new();
    for pair in lines.windows(2) {
        let distance = (pair[0].base - pair[1].base) / pair[0].size;
        if (0.8..3.0).contains(&distance) && pair[1].text.starts_with(char::is_lowercase) {
            *counts.entry((distance * 20.0).round() as u32).or_insert(0) += 1;
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(1.2, |(distance, _)| f64::from(distance) / 20.0)
}

/// How far the lines nearby in the same column reach.
fn right_margin(lines: &[&Line], at: usize) -> f64 {
    let line = lines[at];
    // A capital may start a list item, and a list's lines are all short, so look beyond it.
    let reach = if lines[at + 1].text.starts_with(char::is_uppercase) { 8 } else { 2 };
    let nearby = lines[at.saturating_sub(reach)..lines.len().min(at + reach + 1)].iter();
    let is_alike =
        |other: &&&Line| (other.left - line.left).abs() < 3.0 * line.size && same_size(line, other);
    nearby.filter(is_alike).map(|other| other.right).fold(line.right, f64::max)
}

fn same_size(a: &Line, b: &Line) -> bool {
    (a.size - b.size).abs() < 0.06 * a.size
}

fn wraps(line: &Line, next: &Line, margin: f64, leading: f64) -> bool {
    let fall = (line.base - next.base) / line.size;
    let runs_on = next.text.starts_with(char::is_lowercase);
    let is_hyphenated = line.text.ends_with(['-', '\u{AD}', '‐']) && runs_on;
    // A line that holds much code or mathematics takes on their size.
    let is_alike = same_size(line, next) || (runs_on && (line.size - next.size).abs() < 0.12 * line.size);
    let is_row = |line: &Line| line.text.matches("\n\n").count() > usize::from(starts_item(&line.text));
    if next.after_cut || !is_alike || starts_item(&next.text) || (is_row(line) && is_row(next)) {
        return false;
    }
    // The next word would have fitted, so the line was ended on purpose.
    let word = next.text.split_whitespace().next().map_or(0, |word| word.chars().count());
    let slack = if runs_on { 4.0 } else { 1.5 };
    let is_short = margin - line.right > (0.6 * word as f64 + slack) * line.size;
    if fall < 0.3 {
        // The next line is in another column or cell, or on another page.
        let is_full = !is_short && line.right - line.left > 12.0 * line.size;
        return is_hyphenated
            || (is_full && fall < -3.0 && (runs_on || !line.text.ends_with(['.', ':', '?', '!'])));
    }
    let is_below = next.left < line.right && next.right > line.left - 3.0 * line.size;
    is_below && fall < leading.max(1.15) * 1.2 && (is_hyphenated || !is_short)
}

/// Whether a line starts with a bullet, or with a number such as `2.` or `(b)`.
fn starts_item(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let label = first.trim_start_matches('(').strip_suffix(['.', ')']).unwrap_or_default();
    first.starts_with(['•', '◦', '▪', '■', '●', '○', '‣', '\u{F0B7}'])
        || matches!(first, "-" | "–" | "*" | "·" | "\u{FFFD}")
        || (matches!(label.len(), 1 | 2) && label.bytes().all(|byte| byte.is_ascii_digit()))
        || (label.len() == 1 && first.ends_with(')'))
}
