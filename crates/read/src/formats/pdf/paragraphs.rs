//! Decides which lines are wraps of one paragraph, across columns and pages too.

use std::collections::BTreeMap;

use super::lines::Line;

/// The text, and the offset at which each page starts.
pub(super) fn join(pages: &[Vec<Line>]) -> (String, Vec<u32>) {
    let lines: Vec<_> = pages.iter().flatten().collect();
    let leading = usual_leading(&lines);
    let (mut text, mut starts, mut at) = (String::new(), Vec::new(), 0);
    for page in pages {
        starts.push(text.len() as u32);
        for line in page {
            // A glyph that the font does not name is usually a bullet or a mathematical sign.
            text.push_str(&line.text.replace(char::REPLACEMENT_CHARACTER, "·"));
            let wraps =
                lines.get(at + 1).is_some_and(|next| wraps(line, next, right_margin(&lines, at), leading));
            text.push_str(if wraps { "\n" } else { "\n\n" });
            at += 1;
        }
    }
    (text, starts)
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
