//! Groups placed glyphs into words and lines.

use pdf_extract::{MediaBox, OutputDev, OutputError, Transform};

/// A gap of this many ems parts words. Kerning stays below it.
const WORD_GAP: f64 = 0.14;

/// A line of text. Positions are measured along and across its own direction, so rotation does not matter.
#[derive(Default)]
pub(super) struct Line {
    /// The words, with a blank line wherever a wide gap parts two cells.
    pub text: String,
    pub left: f64,
    pub right: f64,
    /// The baseline, which falls down the page.
    pub base: f64,
    /// The font size of most of its glyphs.
    pub size: f64,
    /// Whether lines before this one were removed, so that it continues nothing.
    pub after_cut: bool,
}

struct Glyph {
    text: String,
    left: f64,
    right: f64,
    base: f64,
    size: f64,
    after_space: bool,
}

#[derive(Default)]
pub(super) struct Lines {
    done: Vec<Line>,
    glyphs: Vec<Glyph>,
    direction: (f64, f64),
    after_space: bool,
}

impl Lines {
    pub fn finish(mut self) -> Vec<Line> {
        self.close();
        self.done
    }

    fn add(&mut self, mut glyph: Glyph, direction: (f64, f64)) {
        if let Some(last) = self.glyphs.last_mut() {
            let em = last.size.max(glyph.size);
            let turned = direction.0 * self.direction.0 + direction.1 * self.direction.1 < 0.95;
            let overlaps = glyph.left < last.right - 0.2 * em && glyph.right > last.left;
            if turned || (glyph.base - last.base).abs() > 0.6 * em || glyph.left < last.left - 1.5 * em {
                self.close();
            } else if overlaps && glyph.text == last.text && (glyph.left - last.left).abs() < 0.05 * em {
                // Bold is sometimes made by printing twice.
                return;
            } else if let Some(accent) = combining(&last.text).filter(|_| overlaps) {
                // TeX draws an accent, and then its letter underneath.
                glyph.text = format!("{}{accent}", glyph.text.replace('ı', "i"));
                glyph.after_space = last.after_space;
                self.glyphs.pop();
            }
        }
        self.direction = direction;
        self.glyphs.push(glyph);
    }

    fn close(&mut self) {
        let mut glyphs = std::mem::take(&mut self.glyphs);
        let (Some(first), Some(last)) = (glyphs.first(), glyphs.last()) else { return };
        let mut line =
            Line { text: first.text.clone(), left: first.left, right: last.right, ..Line::default() };
        let gaps: Vec<_> = glyphs
            .windows(2)
            .map(|pair| (pair[1].left - pair[0].right) / pair[0].size.max(pair[1].size))
            .collect();
        // Justified lines have wide gaps too, but all of them are wide.
        let narrowest = gaps.iter().copied().filter(|&gap| gap > WORD_GAP).fold(f64::INFINITY, f64::min);
        let cell_gap = (2.5 * narrowest).clamp(0.95, 1.8);
        for (pair, gap) in glyphs.windows(2).zip(gaps) {
            let glyph = &pair[1];
            if gap > cell_gap {
                line.text.push_str("\n\n");
            } else if gap > WORD_GAP || glyph.after_space || is_note_mark(&line.text, &pair[0], glyph) {
                line.text.push(' ');
            }
            line.text.push_str(&glyph.text);
        }
        let middle = glyphs.len() / 2;
        let (_, typical, _) = glyphs.select_nth_unstable_by(middle, |a, b| a.size.total_cmp(&b.size));
        (line.size, line.base) = (typical.size, typical.base);
        self.done.push(line);
    }
}

/// Whether a raised digit is a footnote or citation number. In `Ca2+` and `cm2` it follows a short word.
fn is_note_mark(before: &str, last: &Glyph, glyph: &Glyph) -> bool {
    glyph.base - last.base > 0.2 * last.size
        && glyph.text.starts_with(|c: char| c.is_ascii_digit())
        && before.chars().rev().take(4).take_while(|c| c.is_lowercase()).count() == 4
}

fn combining(accent: &str) -> Option<char> {
    let index = ["`", "´", "ˆ", "˜", "¨", "˚", "ˇ", "¸"].iter().position(|spacing| *spacing == accent)?;
    Some(['\u{300}', '\u{301}', '\u{302}', '\u{303}', '\u{308}', '\u{30A}', '\u{30C}', '\u{327}'][index])
}

impl OutputDev for Lines {
    fn output_character(
        &mut self,
        matrix: &Transform,
        width: f64,
        spacing: f64,
        font_size: f64,
        text: &str,
    ) -> Result<(), OutputError> {
        if !text.is_empty() && text.trim().is_empty() {
            self.after_space = true;
            return Ok(());
        }
        let stretch = matrix.m11.hypot(matrix.m12);
        let (cos, sin) =
            (matrix.m11 / stretch * font_size.signum(), matrix.m12 / stretch * font_size.signum());
        let size = font_size.abs() * matrix.m21.hypot(matrix.m22);
        let (left, base) = (matrix.m31 * cos + matrix.m32 * sin, matrix.m32 * cos - matrix.m31 * sin);
        // Slight spacing widens the letters. More than that is how some programs write a space.
        let tracking = if spacing < 0.18 * font_size.abs() { spacing } else { 0.0 };
        let right = left + (width * font_size.abs() + tracking) * stretch;
        if size.is_normal() && (right + base).is_finite() {
            let is_unknown = text.is_empty() || text.chars().any(char::is_control);
            let text = if is_unknown { char::REPLACEMENT_CHARACTER.into() } else { text.to_owned() };
            let after_space = std::mem::take(&mut self.after_space);
            self.add(Glyph { text, left, right, base, size, after_space }, (cos, sin));
        }
        Ok(())
    }

    fn begin_page(
        &mut self,
        _: u32,
        _: &MediaBox,
        _: Option<(f64, f64, f64, f64)>,
    ) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_page(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn begin_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}
