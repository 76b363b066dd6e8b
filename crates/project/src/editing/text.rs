//! Tidies what people type, and holds it to the limits.

use termhood_engine::categories::NONE;
use termhood_engine::{Error, Result};
use termhood_read::plumbing::collapse;
use unicode_normalization::UnicodeNormalization;

const LONGEST_NAME: usize = 1000;
const LONGEST_PROSE: usize = 20_000;
/// How much of a long text a message shows.
const SHOWN: usize = 60;

pub fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::Examples(reason.into()))
}

/// The start of a text, for a message.
pub fn shortened(text: &str) -> String {
    let start: String = one_line(text).chars().take(SHOWN).collect();
    if text.chars().count() > SHOWN { start + "…" } else { start }
}

/// Composed, with single spaces.
pub fn one_line(text: &str) -> String {
    collapse(text).nfc().collect()
}

fn at_most(longest: usize, what: &str, text: String) -> Result<String> {
    if text.chars().count() <= longest {
        return Ok(text);
    }
    refuse(format!("the {what} `{}` is longer than {longest} characters; shorten it", shortened(&text)))
}

pub fn term(text: &str) -> Result<String> {
    let term = at_most(LONGEST_NAME, "term", one_line(text))?;
    if term.is_empty() { refuse("a term cannot be empty") } else { Ok(term) }
}

/// `none`, as in a list of seeds, is no category.
pub fn category(text: &str) -> Result<String> {
    let name = at_most(LONGEST_NAME, "category", one_line(text))?;
    Ok(if name.eq_ignore_ascii_case(NONE) { String::new() } else { name })
}

pub fn new_category(text: &str) -> Result<String> {
    let name = category(text)?;
    if name.is_empty() { refuse("a category needs a name other than `none`") } else { Ok(name) }
}

/// A definition, example or note. It keeps its lines.
pub fn prose(what: &str, text: &str) -> Result<String> {
    let lines: Vec<String> = text.lines().map(one_line).filter(|line| !line.is_empty()).collect();
    at_most(LONGEST_PROSE, what, lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_one_line_and_prose_keeps_its_lines() {
        assert_eq!(term(" cafe\u{301}\n noir ").unwrap(), "café noir");
        assert_eq!(prose("note", " One.\r\n\n Two\tthree. ").unwrap(), "One.\nTwo three.");
        assert!(term("\u{0}").is_err() && new_category("None").is_err());
    }
}
