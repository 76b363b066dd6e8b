//! Aligned columns.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::rows::{Column, Rows, Value};

/// One long list of variants should not push every row's later columns off the screen.
const LIST_WIDTH: usize = 48;
/// Enough of a definition to judge it, on a line that has other columns too.
const PROSE_WIDTH: usize = 72;

pub(super) fn write(rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    let mut widths = vec![0; rows.columns.len()];
    for line in rows.lines() {
        for ((value, column), width) in line.zip(&rows.columns).zip(&mut widths) {
            *width = shown(value, column).width().max(*width);
        }
    }
    let mut text = String::new();
    for line in rows.lines() {
        text.clear();
        for ((value, column), width) in line.zip(&rows.columns).zip(&widths) {
            let cell = shown(value, column);
            let padding = width - cell.width();
            let before = if column.right_aligned { padding } else { 0 };
            text.extend(std::iter::repeat_n(' ', before));
            text.push_str(&cell);
            text.extend(std::iter::repeat_n(' ', padding - before + 2));
        }
        writeln!(out, "{}", text.trim_end())?;
    }
    Ok(())
}

fn shown<'a>(value: Value<'a>, column: &Column) -> Cow<'a, str> {
    match value {
        // A fixed number of decimals lines up the points.
        Value::Number(number) if number == 0.0 || (1e-4..1e15).contains(&number.abs()) => {
            format!("{:.4}", number + 0.0).into()
        }
        Value::Number(number) => format!("{number:.1e}").into(),
        Value::List(_) => cut(value.text(), LIST_WIDTH),
        _ if column.is_prose => cut(value.text(), PROSE_WIDTH),
        _ => value.text(),
    }
}

fn cut(text: Cow<'_, str>, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text,
    }
}
