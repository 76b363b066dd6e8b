//! CoNLL-U: rebuilds the written text, and keeps each word's tag and lemma.

use std::io::BufRead;

use crate::bytes::decode;
use crate::document::{Document, TaggedToken};
use crate::error::{Result, too_large, unreadable};
use crate::limits::{DOCUMENT_BYTES, PIECE_BYTES};
use crate::output::Output;

struct Word {
    form: String,
    lemma: String,
    upos: String,
}

/// A written token. `doesn't` and `du` each hold two words.
struct Token {
    form: String,
    space_after: bool,
    last_word: u32,
    words: Vec<Word>,
}

pub(crate) fn read(name: &str, input: &mut dyn BufRead, output: &mut Output) -> Result {
    let (mut document, mut sentence, mut sentence_bytes) = (Document::new(name, ""), Vec::new(), 0);
    decode::each_line(input, None, |number, line| {
        if let Some(comment) = line.strip_prefix('#') {
            if let Some(rest) = comment.trim_start().strip_prefix("newdoc") {
                append(&mut document, &mut sentence);
                let id = rest
                    .split_once('=')
                    .map_or_else(|| format!("{name}:{number}"), |(_, id)| id.trim().into());
                hand_on(std::mem::replace(&mut document, Document::new(id, "")), output)?;
            }
        } else if line.trim().is_empty() {
            append(&mut document, &mut sentence);
            sentence_bytes = 0;
            if document.text.len() >= PIECE_BYTES {
                let next = Document { continued: true, ..Document::new(&document.id, "") };
                hand_on(std::mem::replace(&mut document, next), output)?;
            }
        } else {
            sentence_bytes += line.len() + size_of::<Token>();
            if sentence_bytes > DOCUMENT_BYTES {
                return Err(too_large());
            }
            add_line(line, &mut sentence).ok_or_else(|| {
                unreadable(format!(
                    "line {number}: not a CoNLL-U word, which is a number and nine more fields between tabs"
                ))
            })?;
        }
        Ok(())
    })?;
    append(&mut document, &mut sentence);
    hand_on(document, output)
}

fn hand_on(document: Document, output: &mut Output) -> Result {
    if document.text.is_empty() { Ok(()) } else { output.emit(document) }
}

fn add_line(line: &str, sentence: &mut Vec<Token>) -> Option<()> {
    let fields: Vec<_> = line.split('\t').collect();
    let [id, form, lemma, upos, _, _, _, _, _, misc] = *fields.first_chunk()?;
    let token = |last_word| Token {
        form: form.to_owned(),
        space_after: !misc.split('|').any(|item| item.trim() == "SpaceAfter=No"),
        last_word,
        words: Vec::new(),
    };
    // An empty node, such as 6.1, is not in the text.
    if id.contains('.') || form.is_empty() {
        return Some(());
    }
    if let Some((_, last)) = id.split_once('-') {
        sentence.push(token(last.parse().ok()?));
        return Some(());
    }
    let id: u32 = id.parse().ok()?;
    if sentence.last().is_none_or(|range| id > range.last_word) {
        sentence.push(token(0));
    }
    let or = |field: &str, absent: &str| if field == "_" { absent } else { field }.to_owned();
    sentence.last_mut()?.words.push(Word {
        form: form.to_owned(),
        lemma: or(lemma, form),
        upos: or(upos, "X"),
    });
    Some(())
}

fn append(document: &mut Document, sentence: &mut Vec<Token>) {
    let (first, count) = (document.tokens.len(), sentence.len());
    for (index, token) in sentence.drain(..).enumerate() {
        let mut start = document.text.len();
        let is_spelt_out = token.words.iter().flat_map(|word| word.form.chars()).eq(token.form.chars());
        for word in token.words.into_iter().take(if is_spelt_out { usize::MAX } else { 1 }) {
            let end = start + if is_spelt_out { word.form.len() } else { token.form.len() };
            let starts_sentence = document.tokens.len() == first;
            document.tokens.push(TaggedToken::new(
                start as u32,
                end as u32,
                word.upos,
                word.lemma,
                starts_sentence,
            ));
            start = end;
        }
        document.text.push_str(&token.form);
        if index + 1 == count {
            document.text.push_str("\n\n");
        } else if token.space_after {
            document.text.push(' ');
        }
    }
}
