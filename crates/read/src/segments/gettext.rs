//! Gettext's PO and POT catalogues: a unit for each message, and another for its plural.

use std::io::BufRead;

use super::unit::{Unit, Visit};
use crate::bytes::decode;
use crate::error::{Result, too_large, unreadable};
use crate::language::LanguageTag;
use crate::limits::DOCUMENT_BYTES;
use crate::pattern::pattern;

pattern!(CHARSET = r"charset=([A-Za-z0-9_-]+)");

/// Messages whose translation is a list of people.
const CREDITS: [&str; 4] = ["translator-credits", "translator_credits", "Your names", "Your emails"];

#[derive(Default)]
struct Entry {
    line: usize,
    is_fuzzy: bool,
    /// Keywords such as `msgid` and `msgstr[0]`, each with its string.
    fields: Vec<(String, String)>,
}

struct Catalogue<'a> {
    languages: [LanguageTag; 2],
    entry: Entry,
    visit: Visit<'a>,
}

pub(super) fn read(input: &mut dyn BufRead, visit: Visit) -> Result {
    let declared = CHARSET
        .captures(&String::from_utf8_lossy(input.fill_buf()?))
        .and_then(|found| decode::declared(&found[1]));
    let languages = [LanguageTag::new("en"), LanguageTag::default()];
    let mut catalogue = Catalogue { languages, entry: Entry::default(), visit };
    decode::each_line(input, declared, |number, line| catalogue.add_line(number, line.trim()))?;
    catalogue.finish_entry()
}

impl Catalogue<'_> {
    fn add_line(&mut self, number: usize, line: &str) -> Result {
        let is_translated =
            self.entry.fields.last().is_some_and(|(keyword, _)| keyword.starts_with("msgstr"));
        if is_translated && !line.is_empty() && !line.starts_with('"') && !line.starts_with("msgstr") {
            self.finish_entry()?;
        }
        if let Some(flags) = line.strip_prefix("#,") {
            self.entry.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
        } else if line.starts_with("#~") {
            // The flags above belonged to this obsolete entry.
            self.entry.is_fuzzy = false;
        } else if !line.is_empty() && !line.starts_with('#') {
            self.entry.add_string(number, line)?;
        }
        Ok(())
    }

    fn finish_entry(&mut self) -> Result {
        let entry = std::mem::take(&mut self.entry);
        let singular = entry.field("msgstr").or(entry.field("msgstr[0]"));
        match entry.field("msgid") {
            Some("") => self.read_header(singular.unwrap_or_default()),
            Some(message) if CREDITS.contains(&message) => {}
            _ => {
                for (keyword, translation) in
                    [("msgid", singular), ("msgid_plural", entry.field("msgstr[1]"))]
                {
                    let Some(message) = entry.field(keyword) else { continue };
                    let translation = translation.filter(|_| !entry.is_fuzzy).unwrap_or_default();
                    let segments = [message, translation].map(|text| text.to_owned().into());
                    (self.visit)(Unit::bilingual(entry.line, &self.languages, segments))?;
                }
            }
        }
        Ok(())
    }

    /// The format does not name the language of its messages. By custom it is English, unless that is the target.
    fn read_header(&mut self, header: &str) {
        let language = |name: &str| {
            let value = header.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
            // A locale may name its character set or script too, as in `sr@latin`.
            value.trim().split(['@', '.']).next().filter(|tag| !tag.is_empty()).map(LanguageTag::new)
        };
        let target = language("Language").unwrap_or_default();
        let usual = LanguageTag::new(if target.as_str() == "en" { "" } else { "en" });
        self.languages =
            [language("X-Source-Language").filter(|tag| tag.as_str() != "c").unwrap_or(usual), target];
    }
}

impl Entry {
    fn field(&self, keyword: &str) -> Option<&str> {
        self.fields.iter().find(|(own, _)| own == keyword).map(|(_, text)| text.as_str())
    }

    fn add_string(&mut self, number: usize, line: &str) -> Result {
        let broken = || {
            unreadable(format!(
                "line {number}: not a comment, or a keyword and a quoted string; check it with msgfmt"
            ))
        };
        let (keyword, rest) = line.split_once('"').ok_or_else(broken)?;
        let (keyword, string) = (keyword.trim(), rest.strip_suffix('"').ok_or_else(broken)?);
        if keyword.starts_with("msg") {
            self.line = if keyword == "msgid" || self.fields.is_empty() { number } else { self.line };
            self.fields.push((keyword.to_owned(), String::new()));
        } else if !keyword.is_empty() {
            return Err(broken());
        }
        let (_, text) = self.fields.last_mut().ok_or_else(broken)?;
        push_unescaped(text, string);
        if text.len() > DOCUMENT_BYTES { Err(too_large()) } else { Ok(()) }
    }
}

fn push_unescaped(text: &mut String, string: &str) {
    let mut characters = string.chars();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('t' | 'r' | 'f' | 'v' | 'a' | 'b') | None => ' ',
                Some(other) => other,
            },
            other => other,
        });
    }
}
