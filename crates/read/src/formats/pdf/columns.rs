//! Puts columns in reading order where a page does not draw them so.
//!
//! Most programs draw one column and then the next. Printer drivers and text recognition go across the page
//! row by row, and layout programs draw frames in the order in which they were made.

use std::collections::BTreeMap;

use super::line::Line;

/// A column of prose has at least this many lines, most of them this many ems wide.
const COLUMN_LINES: usize = 4;
const COLUMN_WIDTH: f64 = 10.0;
/// How many places on a page are tried as the left edge of a column.
const EDGES: usize = 4;
/// How far a line may reach over that edge, in points.
const TOLERANCE: f64 = 2.0;

pub(super) fn in_reading_order(lines: Vec<Line>) -> Vec<Line> {
    // From the right, so that each pass takes one column off a row.
    edges(&lines).into_iter().rev().fold(lines, order_at)
}

/// The places at which many lines or cells start, from left to right.
fn edges(lines: &[Line]) -> Vec<f64> {
    let mut counts = BTreeMap::<i64, usize>::new();
    for line in lines {
        for left in line.gaps.iter().map(|gap| gap.right).chain([line.left]) {
            *counts.entry(left.round() as i64).or_default() += 1;
        }
    }
    let mut edges: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= COLUMN_LINES).collect();
    edges.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    edges.truncate(EDGES);
    edges.sort_unstable();
    edges.into_iter().map(|(left, _)| left as f64 - TOLERANCE).collect()
}

/// Where a line lies on each side of an edge, as the start and end of its text there. `None` if it crosses.
fn sides(line: &Line, edge: f64) -> Option<[Option<Side<'_>>; 2]> {
    let side = |text, width: f64| Some(Side { text, ems: width / line.size, base: line.base });
    match gap_at(line, edge).map(|gap| line.gaps[gap]) {
        Some(gap) => Some([
            side(&line.text[..gap.at], gap.left - line.left),
            side(line.text[gap.at..].trim_start(), line.right - gap.right),
        ]),
        None if line.right <= edge => Some([side(&line.text, line.right - line.left), None]),
        None if line.left >= edge => Some([None, side(&line.text, line.right - line.left)]),
        None => None,
    }
}

fn gap_at(line: &Line, edge: f64) -> Option<usize> {
    line.gaps.iter().position(|gap| (gap.left..=gap.right).contains(&edge))
}

/// The part of a line on one side of an edge.
#[derive(Clone, Copy)]
struct Side<'a> {
    text: &'a str,
    ems: f64,
    base: f64,
}

/// Reorders each run of lines that does not cross `edge`, if it is two columns drawn out of order.
fn order_at(lines: Vec<Line>, edge: f64) -> Vec<Line> {
    let is_parted = |line: &Line| sides(line, edge).is_some();
    let runs: Vec<_> = lines
        .chunk_by(|a, b| is_parted(a) == is_parted(b))
        .map(|run| (run.len(), is_out_of_order(run, edge)))
        .collect();
    let (mut ordered, mut lines) = (Vec::with_capacity(lines.len()), lines.into_iter());
    for (length, is_out_of_order) in runs {
        let mut right = Vec::new();
        for mut line in lines.by_ref().take(length) {
            if is_out_of_order && line.left >= edge {
                right.push(line);
                continue;
            }
            right.extend(gap_at(&line, edge).filter(|_| is_out_of_order).map(|gap| line.split_off(gap)));
            ordered.push(line);
        }
        ordered.append(&mut right);
    }
    ordered
}

fn is_out_of_order(run: &[Line], edge: f64) -> bool {
    let rows: Vec<_> = run.iter().filter_map(|line| sides(line, edge)).collect();
    let [left, right] = [0, 1].map(|side| rows.iter().filter_map(|row| row[side]).collect::<Vec<_>>());
    if !is_prose(&left) || !is_prose(&right) {
        return false;
    }
    let order: Vec<_> = rows.iter().flat_map(|row| (0..2).filter(|&side| row[side].is_some())).collect();
    let changes = order.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let is_beside = left[0].base > right[right.len() - 1].base && right[0].base > left[left.len() - 1].base;
    changes >= left.len().min(right.len()) || (changes == 1 && order[0] == 1 && is_beside)
}

/// Whether lines fill their column and run on, as the cells of a table do not.
fn is_prose(lines: &[Side]) -> bool {
    let widest = lines.iter().map(|line| line.ems).fold(0.0, f64::max);
    let is_full =
        |line: &Side| line.ems >= COLUMN_WIDTH.max(0.7 * widest) && line.text.matches(' ').count() > 1;
    let runs_on = |pair: &&[Side]| is_full(&pair[0]) && !pair[0].text.ends_with('.');
    let has_small_letter = lines.iter().any(|line| line.text.starts_with(char::is_lowercase));
    lines.len() >= COLUMN_LINES
        && lines.windows(2).filter(runs_on).count() * 2 >= lines.len() - 1
        && has_small_letter
}
