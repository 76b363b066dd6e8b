//! Where sentences begin, and which of their words are shouted.

use crate::form::is_unspaced;
use crate::language::Language;
use crate::token::Token;

/// Lines are hard-wrapped only if none is much longer than a printed page allows.
const WIDEST_WRAP: usize = 160;
const SHORTEST_WRAPPED_LINE: usize = 25;

pub(crate) fn mark(language: &Language, text: &str, tokens: &mut [Token]) {
    let bytes = text.as_bytes();
    let mut width = None;
    let (mut line_start, mut sentence_start, mut ended) = (0, 0, true);
    for index in 0..tokens.len() {
        let token = tokens[index];
        let gap_start = index.checked_sub(1).map_or(0, |previous| tokens[previous].end as usize);
        let gap = &bytes[gap_start..token.start as usize];
        let first = bytes[token.start as usize];
        let mut starts = ended;
        if gap != b" " && index > 0 {
            let gap = &text[gap_start..token.start as usize];
            if gap.is_empty() {
                // A closing quote or bracket belongs to the sentence that it follows.
                starts &=
                    !token.written(text).starts_with([')', ']', '"', '\'', '”', '’', '»', '）', '」', '』']);
            } else if gap.contains(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']) {
                let line = &text[line_start..gap_start];
                let breaks = gap.matches('\n').count().max(gap.matches('\r').count());
                let goes_on = token.written(text).starts_with(char::is_lowercase)
                    && (line.len() >= SHORTEST_WRAPPED_LINE
                        || language.is_stop_word(tokens[index - 1].written(text)));
                let width = *width.get_or_insert_with(|| wrap_width(text));
                let full = width.is_some_and(|width| line.len() + token.written(text).len() + 8 >= width);
                starts |= breaks != 1 || !(goes_on || full);
                line_start = token.start as usize;
            } else {
                starts |= gap.contains('\t');
            }
        }
        if starts {
            mark_shouting(text, &mut tokens[sentence_start..index]);
            sentence_start = index;
        }
        tokens[index].starts_sentence = starts;
        ended = (matches!(first, b'.' | b'!' | b'?') && bytes[token.end as usize - 1] == first)
            || (ended && !starts)
            || (first > 127 && matches!(token.written(text), "…" | "。" | "！" | "？" | "｡" | "．"));
    }
    mark_shouting(text, &mut tokens[sentence_start..]);
    spare_short_forms(text, tokens);
}

/// A word that the text writes in capitals inside an ordinary sentence is a short form in its headings too.
fn spare_short_forms(text: &str, tokens: &mut [Token]) {
    let mut spared: foldhash::HashMap<&str, bool> =
        tokens.iter().filter(|token| token.shouted).map(|token| (token.written(text), false)).collect();
    if spared.is_empty() {
        return;
    }
    let may_be_short_form = |token: &&Token| {
        let ends_small = text.as_bytes()[token.end as usize - 1].is_ascii_lowercase();
        !token.shouted & !ends_small & (token.end - token.start > 1)
    };
    for token in tokens.iter().filter(may_be_short_form) {
        spared.entry(token.written(text)).and_modify(|spared| *spared = true);
    }
    tokens
        .iter_mut()
        .filter(|token| token.shouted)
        .for_each(|token| token.shouted = !spared[token.written(text)]);
}

/// The width to which the text is hard-wrapped, if it is: many lines then end close to it, in mid-sentence.
fn wrap_width(text: &str) -> Option<usize> {
    let mut lines: Vec<&str> =
        text.lines().take(2000).map(str::trim_end).filter(|line| !line.is_empty()).collect();
    lines.sort_by_key(|line| line.len());
    let width = lines.get(lines.len() * 85 / 100)?.len();
    let broken = lines
        .iter()
        .filter(|line| {
            line.len() + 12 >= width && !line.ends_with(['.', '!', '?', ':', '。', '！', '？', '：'])
        })
        .count();
    ((40..=WIDEST_WRAP).contains(&width) && broken >= 2 && broken * 4 >= lines.len()).then_some(width)
}

/// Marks runs of three words in capitals, and any that are a whole heading.
fn mark_shouting(text: &str, sentence: &mut [Token]) {
    let bytes = text.as_bytes();
    let quiet = |token: &Token| {
        bytes[token.start as usize].is_ascii_lowercase()
            || token.written(text).contains(|c: char| is_unspaced(c) || c.is_lowercase())
    };
    let length = sentence.len();
    let may_shout = |token: &Token| {
        let first = bytes[token.start as usize];
        (first.is_ascii_uppercase() | !first.is_ascii()) & !bytes[token.end as usize - 1].is_ascii_lowercase()
    };
    let (_, paired) = sentence
        .iter()
        .map(may_shout)
        .fold((false, false), |(last, paired), may| (may, paired | (last & may)));
    if length > 1 && !paired {
        return;
    }
    for run in sentence.split_mut(quiet).filter(|run| run.len() > 1 || length == 1) {
        let is_word = |token: &Token| token.written(text).starts_with(char::is_uppercase);
        // A list of short forms has commas between its words; shouting has not.
        let adjacent = run.windows(2).filter(|pair| pair.iter().all(is_word)).count();
        if adjacent >= if run.len() == length { length.min(2) - 1 } else { 2 } {
            run.iter_mut().for_each(|token| token.shouted = token.written(text).contains(char::is_uppercase));
        }
    }
}
