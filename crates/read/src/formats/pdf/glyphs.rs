//! Groups placed glyphs into words and lines. Distances are in ems.

use std::mem::take;
use std::ops::Range;

use hayro_font::kurbo::Vec2;

use super::line::{CELL_BREAK, Face, Gap, Line};
use crate::prose::{Raised, judge_raised};

/// A gap this wide parts words. Kerning stays below it.
const WORD_GAP: f64 = 0.14;
/// A step this far back starts the next cell, into which a long word has run.
const OVERLAP: f64 = -0.8;
/// The least and the most that a gap between cells must be, whatever the line's spaces are.
const CELL_GAP: (f64, f64) = (0.95, 1.8);
/// A glyph this far above or below the last, or this far back, starts another line.
const LINE_STEP: f64 = 0.6;
const BACK_STEP: f64 = 1.5;
/// Smaller type this far above the baseline is raised.
const RISE: f64 = 0.2;
/// No real line has more glyphs.
const LINE_GLYPHS: usize = 10_000;

/// Where a glyph stands.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub left: f64,
    pub right: f64,
    pub base: f64,
    pub size: f64,
    pub direction: Vec2,
    pub face: Face,
}

struct Glyph {
    /// Its place in [`Lines::letters`].
    text: Range<usize>,
    at: Placed,
    after_space: bool,
}

/// Marked content that states its own text.
struct Replacement {
    text: String,
    depth: usize,
    extent: Option<Placed>,
}

#[derive(Default)]
pub(super) struct Lines {
    done: Vec<Line>,
    /// The glyphs of the current line, and their text.
    glyphs: Vec<Glyph>,
    letters: String,
    after_space: bool,
    marked_depth: usize,
    replacement: Option<Replacement>,
}

impl Lines {
    pub fn finish(mut self) -> Vec<Line> {
        self.close();
        self.done
    }

    pub fn begin_marked(&mut self, text: Option<String>) {
        self.marked_depth += 1;
        if self.replacement.is_none() {
            self.replacement = text.map(|text| Replacement { text, depth: self.marked_depth, extent: None });
        }
    }

    pub fn end_marked(&mut self) {
        if let Some(Replacement { text, extent: Some(extent), .. }) =
            self.replacement.take_if(|open| open.depth == self.marked_depth)
            && !text.is_empty()
        {
            self.after_space |= text.starts_with(char::is_whitespace);
            self.add(&text.split_whitespace().collect::<Vec<_>>().join(" "), extent);
            self.after_space |= text.ends_with(char::is_whitespace);
        }
        self.marked_depth = self.marked_depth.saturating_sub(1);
    }

    pub fn add(&mut self, text: &str, at: Placed) {
        if let Some(replacement) = &mut self.replacement {
            let extent = replacement.extent.get_or_insert(at);
            extent.right = extent.right.max(at.right);
        } else if text.trim().is_empty() {
            self.after_space = true;
        } else if at.size.is_normal() && (at.left + at.right + at.base).is_finite() {
            self.add_visible(text, at);
        }
    }

    fn add_visible(&mut self, text: &str, at: Placed) {
        let after_space = take(&mut self.after_space);
        if let Some(last) = self.glyphs.last_mut() {
            let (em, last_text) = (last.at.size.max(at.size), &self.letters[last.text.clone()]);
            let is_turned = at.direction.dot(last.at.direction) < 0.95;
            let is_elsewhere =
                (at.base - last.at.base).abs() > LINE_STEP * em || at.left < last.at.left - BACK_STEP * em;
            let overlaps = at.left < last.at.right - 0.2 * em && at.right > last.at.left;
            if is_turned || is_elsewhere {
                self.close();
            } else if overlaps && text == last_text && (at.left - last.at.left).abs() < 0.05 * em {
                // Bold is sometimes made by printing twice.
                return;
            } else if overlaps
                && let Some(accented) = accented(text, last_text).or_else(|| accented(last_text, text))
            {
                // TeX draws an accent and its letter one over the other.
                last.at = if combining(text).is_some() { last.at } else { at };
                self.letters.replace_range(last.text.start.., &accented);
                last.text.end = self.letters.len();
                return;
            }
        }
        if self.glyphs.len() == LINE_GLYPHS {
            self.close();
        }
        let start = self.letters.len();
        self.letters.push_str(text);
        self.glyphs.push(Glyph { text: start..self.letters.len(), at, after_space });
    }

    fn close(&mut self) {
        let Some((first, last)) = self.glyphs.first().zip(self.glyphs.last()) else { return };
        let mut places: Vec<_> = self.glyphs.iter().map(|glyph| (glyph.at.size, glyph.at.base)).collect();
        let (_, &mut (size, base), _) =
            places.select_nth_unstable_by(self.glyphs.len() / 2, |a, b| a.0.total_cmp(&b.0));
        let mut line = Line { left: first.at.left, right: last.at.right, size, base, ..Line::default() };
        self.write(&mut line);
        self.done.extend((!line.text.is_empty()).then_some(line));
        self.glyphs.clear();
        self.letters.clear();
    }

    /// The gap before a glyph.
    fn gap(&self, index: usize) -> f64 {
        let [before, glyph] = [index.saturating_sub(1), index].map(|index| self.glyphs[index].at);
        if index == 0 { 0.0 } else { (glyph.left - before.right) / before.size.max(glyph.size) }
    }

    fn write(&self, line: &mut Line) {
        // Justified lines have wide gaps too, but all of them are wide.
        let narrowest = (0..self.glyphs.len())
            .map(|index| self.gap(index))
            .filter(|&gap| gap > WORD_GAP)
            .fold(f64::INFINITY, f64::min);
        let cell_gap = (2.5 * narrowest).clamp(CELL_GAP.0, CELL_GAP.1);
        let mut passed_over = 0..0;
        for (index, glyph) in self.glyphs.iter().enumerate() {
            let gap = self.gap(index);
            if passed_over.contains(&index) {
                continue;
            } else if gap > cell_gap {
                line.gaps.push(Gap {
                    at: line.text.len(),
                    left: self.glyphs[index - 1].at.right,
                    right: glyph.at.left,
                });
                line.text.push_str(CELL_BREAK);
            } else if index > 0 && (!(OVERLAP..=WORD_GAP).contains(&gap) || glyph.after_space) {
                line.text.push(' ');
            } else if let Some((raised, end)) = self.raised_from(index, line) {
                match judge_raised(&line.text, raised, false) {
                    Raised::Reference => passed_over = index..end,
                    Raised::Power => line.text.push('^'),
                    Raised::Letters => {}
                }
            }
            if !passed_over.contains(&index) {
                push_in_face(line, &self.letters[glyph.text.clone()], glyph.at.face);
            }
        }
    }

    /// The raised text that starts at a glyph and touches the word before it, and the glyph after that text.
    fn raised_from(&self, index: usize, line: &Line) -> Option<(&str, usize)> {
        let is_raised =
            |glyph: &Glyph| glyph.at.base - line.base > RISE * line.size && glyph.at.size < 0.95 * line.size;
        if !is_raised(&self.glyphs[index]) || is_raised(&self.glyphs[index.checked_sub(1)?]) {
            return None;
        }
        let end = index + self.glyphs[index..].iter().take_while(|glyph| is_raised(glyph)).count();
        Some((&self.letters[self.glyphs[index].text.start..self.glyphs[end - 1].text.end], end))
    }
}

fn push_in_face(line: &mut Line, text: &str, face: Face) {
    let start = line.text.len();
    line.text.push_str(text);
    match line.faces.last_mut() {
        _ if face == Face::Regular => {}
        Some((range, last)) if *last == face && matches!(&line.text[range.end..start], "" | " ") => {
            range.end = line.text.len()
        }
        _ => line.faces.push((start..line.text.len(), face)),
    }
}

/// A letter with an accent that was drawn as a glyph of its own.
fn accented(letter: &str, accent: &str) -> Option<String> {
    let accent = combining(accent)
        .filter(|_| letter.starts_with(char::is_alphabetic) && combining(letter).is_none())?;
    Some(format!("{}{accent}", letter.replace('ı', "i")))
}

fn combining(accent: &str) -> Option<char> {
    let index = ["`", "´", "ˆ", "˜", "¨", "˚", "ˇ", "¸"].iter().position(|spacing| *spacing == accent)?;
    Some(['\u{300}', '\u{301}', '\u{302}', '\u{303}', '\u{308}', '\u{30A}', '\u{30C}', '\u{327}'][index])
}
