//! Tokens that keep technical words whole: `NF-κB`, `Ca2+`, `C++`, `poly(A)`, `E.`

use foldhash::HashSet;
use unicode_normalization::char::is_combining_mark;

use crate::form::{
    MAX_TOKEN_BYTES, SOFT_HYPHEN, is_apostrophe, is_hyphen, is_invisible, is_settled, is_superscript_digit,
    is_unspaced, lower,
};
use crate::language::Language;
use crate::morphology::INCLUSIVE_MARKS;
use crate::sentences;
use crate::token::Token;
use crate::unspaced::Unspaced;

/// How many ASCII letters and digits `bytes` begin with. Sixteen are tested at once.
#[inline]
fn ascii_word(bytes: &[u8]) -> usize {
    let is_other = |byte: u8| ((byte | 0x20).wrapping_sub(b'a') > 25) & (byte.wrapping_sub(b'0') > 9);
    let mut others = [0; 16];
    if let Some(block) = bytes.first_chunk::<16>() {
        for at in 0..16 {
            others[at] = 0xff * u8::from(is_other(block[at]));
        }
    }
    match u128::from_le_bytes(others) {
        0 => bytes.iter().position(|&byte| is_other(byte)).unwrap_or(bytes.len()),
        others => others.trailing_zeros() as usize / 8,
    }
}

fn is_word_character(c: char) -> bool {
    if c.is_ascii() || matches!(c, 'А'..='я') {
        return !c.is_ascii() || c.is_ascii_alphanumeric();
    }
    !is_unspaced(c) && (c.is_alphanumeric() || is_combining_mark(c))
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control() || is_invisible(c)
}

fn ends_address(c: char) -> bool {
    is_gap(c) || is_unspaced(c) || matches!(c, '、'..='】' | '！'..='？')
}

fn starts_word(text: &str) -> bool {
    text.starts_with(|c: char| !is_unspaced(c) && c.is_alphanumeric())
}

fn leading_word(text: &str) -> &str {
    let end = text.char_indices().find(|&(at, c)| !is_word_character(c) || at > MAX_TOKEN_BYTES);
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// The length of the bracketed group that `text` begins with, if it holds no gap.
fn bracketed(text: &str) -> Option<usize> {
    let close = if text.starts_with('(') { ')' } else { ']' };
    let (at, found) =
        text.char_indices().take(24).find(|&(_, c)| c == close || is_gap(c) || is_unspaced(c))?;
    (found == close && at > 1 && !text[1..at].contains(['(', '['])).then_some(at + 1)
}

/// The length of the line end that `text` begins with, if a word goes on after it.
fn line_break(text: &str) -> Option<usize> {
    let rest = text.trim_start_matches([' ', '\t', SOFT_HYPHEN]);
    let rest = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(['\n', '\r']))?;
    let rest = rest.trim_start_matches([' ', '\t']);
    starts_word(rest).then_some(text.len() - rest.len())
}

struct Scanner<'a> {
    language: &'a Language,
    text: &'a str,
    /// The document's words, gathered only when a line-end hyphen needs their evidence.
    words: Option<HashSet<String>>,
}

impl Language {
    /// Replaces `tokens` with those of `text`, which must be shorter than 4 GiB.
    pub fn tokenise(&self, text: &str, tokens: &mut Vec<Token>) {
        tokens.clear();
        let mut scanner = Scanner { language: self, text, words: None };
        let mut unspaced = Unspaced::new(self);
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            // Most tokens are a plain ASCII word or mark that nothing after it can join.
            let word = ascii_word(&bytes[at..]);
            let end = at + word.max(1);
            let next = |ahead: usize| bytes.get(end + ahead).copied().unwrap_or(0);
            let is_whole = match word {
                0 => matches!(bytes[at], b',' | b';' | b':' | b')' | b']'),
                _ => matches!(next(0), b' ' | b')' | b';' | b'\n') || (next(0) == b',' && next(1) == b' '),
            };
            if is_whole {
                tokens.push(Token { start: at as u32, end: end as u32, plain: true, ..Token::default() });
                at = end + usize::from(next(0) == b' ');
                continue;
            }
            let Some(first) = text[at..].chars().next() else { break };
            if is_gap(first) {
                at += first.len_utf8();
                continue;
            }
            if is_unspaced(first) {
                at = unspaced.split(text, at, tokens);
                continue;
            }
            let mut token = Token { start: at as u32, plain: true, ..Token::default() };
            at = scanner.token_end(at, first, tokens.last(), &mut token);
            token.end = at as u32;
            token.plain &= token.written(text).chars().all(is_settled);
            tokens.push(token);
        }
        sentences::mark(self, text, tokens);
    }

    /// The forms of the tokens of a short text.
    pub fn forms(&self, text: &str) -> Vec<String> {
        let (mut tokens, mut buffer) = (Vec::new(), String::new());
        self.tokenise(text, &mut tokens);
        tokens.iter().map(|token| token.form(text, &mut buffer).to_string()).collect()
    }
}

impl Scanner<'_> {
    fn token_end(&mut self, start: usize, first: char, previous: Option<&Token>, token: &mut Token) -> usize {
        let rest = &self.text[start..];
        if ["http://", "https://", "ftp://", "www."].iter().any(|scheme| rest.starts_with(scheme)) {
            let address = &rest[..rest.find(ends_address).unwrap_or(rest.len())];
            return start + address.trim_end_matches(['.', ',', ';', ')', ']']).len();
        }
        if previous.is_some_and(|previous| previous.end as usize == start)
            && let Some(length) = self.clitic(rest)
        {
            return start + length;
        }
        // A formula may open with a group, as (NH4)2SO4 does.
        let group = (first == '(').then(|| bracketed(rest)).flatten();
        match group.filter(|&length| rest[length..].starts_with(|c: char| c.is_ascii_digit())) {
            Some(length) => self.word_end(start, start + length, previous, token),
            // As in .NET.
            None if first == '.'
                && rest[1..].starts_with(char::is_alphabetic)
                && self.text[..start].chars().next_back().is_none_or(is_gap) =>
            {
                self.word_end(start, start + 1, previous, token)
            }
            None if first.is_alphanumeric() => self.word_end(start, start, previous, token),
            None if matches!(first, '.' | '-' | '!' | '?' | '*' | '=' | '_') => {
                start + rest.len() - rest.trim_start_matches(first).len()
            }
            None => start + first.len_utf8(),
        }
    }

    fn word_end(
        &mut self,
        start: usize,
        mut at: usize,
        previous: Option<&Token>,
        token: &mut Token,
    ) -> usize {
        let text = self.text;
        loop {
            let part_start = at;
            at = text[at..].find(|c| !is_word_character(c)).map_or(text.len(), |length| at + length);
            let (word, part) = (&text[start..at], &text[part_start..at]);
            if let Some(cited) = without_citation(part) {
                return part_start + cited.len();
            }
            let Some(mark) = text[at..].chars().next() else { return at };
            let after = &text[at + mark.len_utf8()..];
            let past_mark = at + mark.len_utf8();
            let digits = word.ends_with(|c: char| c.is_ascii_digit())
                && after.starts_with(|c: char| c.is_ascii_digit());
            let joins = match mark {
                _ if word.len() > MAX_TOKEN_BYTES => false,
                '*' | ':' | '/' if let Some(length) = self.ending(word, &text[at..]) => return at + length,
                _ if is_hyphen(mark) || mark == SOFT_HYPHEN => {
                    if let Some(length) = line_break(after).filter(|_| token.plain) {
                        let next = leading_word(&after[length..]);
                        // "pre-\nand post-war" is a suspended hyphen, not a broken word.
                        let mended = mark == SOFT_HYPHEN || self.is_broken_word(part, next);
                        if mended || !self.language.is_stop_word(next) {
                            (token.plain, token.mended) = (false, mended);
                            at = past_mark + length;
                            continue;
                        }
                    }
                    starts_word(after.trim_start_matches(is_invisible))
                        || self.is_minus_sign(part, after)
                        || (mark != '–' && self.is_hanging(part, after))
                }
                _ if is_invisible(mark) => starts_word(after.trim_start_matches(is_invisible)),
                _ if is_apostrophe(mark) => {
                    if self
                        .language
                        .rules
                        .elisions
                        .iter()
                        .any(|e| word.eq_ignore_ascii_case(&e[..e.len() - 1]))
                    {
                        return past_mark;
                    }
                    // The clitic may begin before the apostrophe, as n't does.
                    let mut cuts =
                        [at, at - 1].into_iter().filter(|&cut| cut > start && text.is_char_boundary(cut));
                    if let Some(cut) = cuts.find(|&cut| self.clitic(&text[cut..]).is_some()) {
                        return cut;
                    }
                    starts_word(after) || matches!(word, "3" | "5")
                }
                '′' | '⁺' | '⁻' => true,
                ',' | ':' => digits,
                '&' | '_' | '@' | '·' => starts_word(after),
                '/' => {
                    starts_word(after)
                        && (is_symbolic(part) || is_symbolic(leading_word(after)))
                        && !matches!(part, "and" | "")
                }
                '+' => !starts_word(after) && word.contains(char::is_alphabetic),
                '#' | '*' => is_initial(word) || (mark == '*' && starts_word(after) && is_symbolic(part)),
                '.' if starts_word(after) => {
                    digits
                        || part.chars().count() <= 2
                        || (after.starts_with(char::is_lowercase) && leading_word(after).len() <= 4)
                }
                '.' => return if self.takes_full_stop(word, part, previous, after) { past_mark } else { at },
                '(' | '[' => {
                    let inside = |length: usize| &text[past_mark..at + length - 1];
                    let attached = |&length: &usize| {
                        let short = inside(length).len() <= 4 && inside(length).contains(char::is_alphabetic);
                        let ending = matches!(inside(length), "s" | "es" | "e" | "en" | "n");
                        let charge = inside(length).ends_with(['+', '-']);
                        starts_word(&text[at + length..]) || (short && !ending) || charge || part == "poly"
                    };
                    if let Some(length) = bracketed(&text[at..]).filter(attached) {
                        at += length;
                        continue;
                    }
                    false
                }
                _ => false,
            };
            if !joins {
                return at;
            }
            at = past_mark;
        }
    }

    /// "CD4- cells" and "Cl- channel" have a sign; "CD4- and CD8-positive" has a suspended hyphen.
    fn is_minus_sign(&self, before: &str, after: &str) -> bool {
        let next = after.strip_prefix(' ').map_or("", leading_word);
        before.starts_with(char::is_uppercase)
            && is_symbolic(before)
            && !next.is_empty()
            && !self.language.is_stop_word(next)
    }

    /// Whether a hyphen stands for the end of a word further on, as in "Ein- und Ausgabe".
    fn is_hanging(&self, before: &str, after: &str) -> bool {
        let rules = &self.language.rules;
        // In "CD4- and CD8-positive", CD4 is named by itself too.
        if !rules.closed_compounds && (is_symbolic(before) || before.starts_with(char::is_uppercase)) {
            return false;
        }
        let next = after.trim_start_matches(is_gap);
        let joins =
            |word: &String| next.strip_prefix(word.as_str()).is_some_and(|rest| rest.starts_with(is_gap));
        after.starts_with([',', '/']) || (next.len() < after.len() && rules.conjunctions.iter().any(joins))
    }

    /// The length of the mark and ending that `rest` begins with, as in "sms:et" and "Nutzer*innen".
    fn ending(&self, word: &str, rest: &str) -> Option<usize> {
        let mark = if rest.starts_with("/-") { 2 } else { rest.starts_with(INCLUSIVE_MARKS).then_some(1)? };
        let length = mark + leading_word(&rest[mark..]).len();
        let rules = &self.language.rules;
        let is_attached = rules.attached_endings.iter().any(|ending| *ending == rest[..length]);
        let is_inclusive = word.ends_with(char::is_lowercase)
            && rules.inclusive_endings.iter().any(|(ending, _)| *ending == rest[mark..length]);
        (is_attached || is_inclusive).then_some(length)
    }

    fn clitic(&self, text: &str) -> Option<usize> {
        self.language.rules.clitics.iter().find_map(|clitic| {
            let mut rest = text.chars();
            let same = |wanted: char| {
                rest.next()
                    .is_some_and(|c| c.eq_ignore_ascii_case(&wanted) || (wanted == '\'' && is_apostrophe(c)))
            };
            (clitic.chars().all(same) && !starts_word(rest.as_str()))
                .then(|| text.len() - rest.as_str().len())
        })
    }

    fn takes_full_stop(&self, word: &str, last_part: &str, previous: Option<&Token>, after: &str) -> bool {
        if after.starts_with('.') {
            return false;
        }
        if is_initial(word) {
            // "E. coli" and "by J. Smith" go on; "vitamin A. The" ends.
            let next = leading_word(after.trim_start_matches([' ', '\u{a0}']));
            let before = previous.map_or("", |token| token.written(self.text));
            let after_noun = before.starts_with(char::is_lowercase) && !self.language.is_stop_word(before);
            let wrapped =
                line_break(after).is_some_and(|length| after[length..].starts_with(char::is_lowercase));
            return wrapped
                || next.starts_with(char::is_lowercase)
                || (!next.is_empty() && !after_noun && !self.language.is_stop_word(&lower(next)));
        }
        let dotted = word.contains('.')
            && last_part.chars().count() == 1
            && !word.contains(|c: char| c.is_ascii_digit());
        dotted || (word.chars().count() <= 6 && self.language.abbreviations.contains(&lower(word)))
    }

    /// Whether the hyphen between two parts at a line end is the typesetter's rather than the author's.
    fn is_broken_word(&mut self, before: &str, after: &str) -> bool {
        if !before.ends_with(char::is_alphabetic)
            || after.starts_with(char::is_lowercase) != before.ends_with(char::is_lowercase)
        {
            return false;
        }
        let words = self.words.get_or_insert_with(|| {
            let separator = |c: char| !is_word_character(c) && c != '-';
            self.text.split(separator).filter(|word| word.len() > 3).map(lower).collect()
        });
        let (before, after) = (lower(before), lower(after));
        let whole = [before.as_str(), &after].concat();
        if words.contains(&format!("{before}-{after}")) {
            return false;
        }
        let zipf = |word: &str| self.language.lexicon.zipf(word);
        let suspended = self.language.is_stop_word(&after);
        words.contains(&whole) || zipf(&whole) > 2.0 || (!suspended && zipf(&before).min(zipf(&after)) < 3.0)
    }
}

/// A word without the raised number of a note or citation. A unit or symbol keeps its power: m², R².
fn without_citation(part: &str) -> Option<&str> {
    let word = part.trim_end_matches(is_superscript_digit);
    (word.len() < part.len() && !is_symbolic(word)).then_some(word)
}

fn is_initial(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().nth(1).is_none()
}

/// Whether a part looks like a symbol or unit rather than a word.
fn is_symbolic(part: &str) -> bool {
    part.chars().count() <= 2 || part.chars().skip(1).any(|c| !c.is_lowercase())
}
