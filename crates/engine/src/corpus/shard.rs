//! A few megabytes of annotated text: columns of interned ids, with offsets into the original.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use termhood_lang::Tag;

use super::form::{Form, Is};
use super::key::Key;
use super::layout::{Entry, Passage, Style, Styles};
use crate::stored::Kind;

/// Raise the version whenever tokens, tags or folds would come out differently.
pub const SHARD: Kind = Kind { name: "shard", version: 6 };
/// What a token takes in all the columns.
const TOKEN_BYTES: usize = 2 * size_of::<u32>() + size_of::<u8>() + size_of::<Tag>();

/// A document, unchanged, with its place in a shard.
#[derive(Serialize, Deserialize)]
pub struct ShardDocument {
    /// Its path or id.
    pub id: String,
    /// What the tokens' offsets point into.
    pub text: String,
    /// The byte at which each page starts, if it has pages.
    pub pages: Vec<u32>,
    /// Its sentences, by their number in the shard.
    pub sentences: Range<u32>,
    /// Which piece this is of a document that was too long for one shard.
    pub piece: Option<Piece>,
    /// What looks like the entries of a glossary or a list of definitions, in order.
    pub entries: Vec<Entry>,
}

impl ShardDocument {
    /// The page, from 1, that a byte is on.
    pub fn page(&self, offset: usize) -> Option<u32> {
        let begun = self.pages.partition_point(|&start| start as usize <= offset);
        (!self.pages.is_empty()).then_some(begun.max(1) as u32)
    }
}

/// A part of a long document.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Piece {
    /// The bytes of the document before this piece.
    pub offset: u64,
}

/// Some documents and their tokens, which are numbered from 0 across the documents.
#[derive(Default, Serialize, Deserialize)]
pub struct Shard {
    /// In the order of their tokens.
    pub documents: Vec<ShardDocument>,
    /// Each distinct form, once.
    pub forms: Vec<Form>,
    /// Each sentence's first token, then the number of tokens.
    pub(super) bounds: Vec<u32>,
    /// Each token's place in `forms`.
    pub form_ids: Vec<u32>,
    /// Each token's first byte in its document.
    pub(super) starts: Vec<u32>,
    pub(super) lengths: Vec<u8>,
    /// Each token's part of speech. Empty if the corpus is not tagged.
    pub tags: Vec<Tag>,
    /// By token. Empty if no token has a style.
    pub(super) styles: Vec<Styles>,
    /// By sentence. Empty if the corpus is not tagged.
    pub(super) passages: Vec<Passage>,
}

/// How much text there is. Sizes add up across shards.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Size {
    /// A long document counts once, however many pieces it has.
    pub documents: u64,
    /// Words and punctuation marks.
    pub tokens: u64,
}

impl Shard {
    /// How much text it holds.
    pub fn size(&self) -> Size {
        let whole = |document: &&ShardDocument| document.piece.is_none_or(|piece| piece.offset == 0);
        Size {
            documents: self.documents.iter().filter(whole).count() as u64,
            tokens: self.form_ids.len() as u64,
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> u64 {
        let text: usize = self.documents.iter().map(|document| document.text.capacity()).sum();
        (text
            + TOKEN_BYTES * self.form_ids.capacity()
            + size_of::<Form>() * self.forms.capacity()
            + self.styles.capacity()) as u64
    }

    /// The tokens of each of a document's sentences.
    pub fn sentences(&self, document: &ShardDocument) -> impl Iterator<Item = Range<usize>> {
        let bounds = &self.bounds[document.sentences.start as usize..=document.sentences.end as usize];
        bounds.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    /// The same, each with the sort of text that it belongs to.
    pub fn passages(&self, document: &ShardDocument) -> impl Iterator<Item = (Range<usize>, Passage)> {
        let passage = |sentence: u32| self.passages.get(sentence as usize).copied().unwrap_or_default();
        self.sentences(document).zip(document.sentences.clone().map(passage))
    }

    /// All the tokens of a document.
    pub fn tokens(&self, document: &ShardDocument) -> Range<usize> {
        self.bounds[document.sentences.start as usize] as usize
            ..self.bounds[document.sentences.end as usize] as usize
    }

    /// The tokens of a document that begin within these bytes of its text.
    pub fn tokens_in(&self, document: &ShardDocument, bytes: Range<usize>) -> Range<usize> {
        let tokens = self.tokens(document);
        let starts = &self.starts[tokens.clone()];
        let before = |byte: usize| tokens.start + starts.partition_point(|&start| (start as usize) < byte);
        before(bytes.start)..before(bytes.end)
    }

    /// The number of the sentence that a token is in.
    pub fn sentence_of(&self, token: usize) -> usize {
        self.bounds.partition_point(|&first| first as usize <= token) - 1
    }

    /// The tokens of the sentence with this number.
    pub fn sentence(&self, number: usize) -> Range<usize> {
        self.bounds[number] as usize..self.bounds[number + 1] as usize
    }

    /// The white space before a token, which must not be the first of its document.
    pub fn gap<'a>(&self, document: &'a ShardDocument, token: usize) -> &'a str {
        let after = self.span(document, token - 1..token).end;
        document.text.get(after..self.starts[token] as usize).unwrap_or_default()
    }

    /// Whether a blank line, or the start or end of the document, comes before this place.
    pub fn starts_paragraph(&self, document: &ShardDocument, token: usize) -> bool {
        let tokens = self.tokens(document);
        token <= tokens.start || token >= tokens.end || self.gap(document, token).matches('\n').count() > 1
    }

    /// What the author marked a token as.
    #[inline]
    pub fn styles(&self, token: usize) -> Styles {
        self.styles.get(token).copied().unwrap_or_default()
    }

    /// Whether these tokens of a sentence have a style that the words beside them lack.
    pub fn stands_out(&self, tokens: &Range<usize>, sentence: &Range<usize>, style: Style) -> bool {
        let has = |token: usize| sentence.contains(&token) && self.styles(token).has(style);
        // A mark between two styled tokens joins them, as in "remote.<name>.url", unless it makes a list.
        let goes_on = |next: usize, beyond: usize| {
            let joins =
                || has(beyond) && !matches!(self.form(next).text.as_str(), "," | ";" | "/" | "(" | ")");
            has(next) && (self.form(next).is(Is::Word) || joins())
        };
        has(tokens.start)
            && has(tokens.end - 1)
            && !goes_on(tokens.start.wrapping_sub(1), tokens.start.wrapping_sub(2))
            && !goes_on(tokens.end, tokens.end + 1)
    }

    pub(super) fn add_style(&mut self, tokens: Range<usize>, style: Style) {
        self.styles.resize(self.form_ids.len(), Styles::default());
        self.styles[tokens].iter_mut().for_each(|styles| styles.add(style));
    }

    /// The key of the phrase that these tokens make.
    pub fn key(&self, tokens: Range<usize>) -> Key {
        tokens.fold(Key::EMPTY, |key, token| key.then(self.form(token).key))
    }

    /// The tokens of each sentence of every document.
    pub fn all_sentences(&self) -> impl Iterator<Item = Range<usize>> {
        self.bounds.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    /// A token's form.
    #[inline]
    pub fn form(&self, token: usize) -> &Form {
        &self.forms[self.form_ids[token] as usize]
    }

    /// Whether no space parts this token from the one before it in its sentence.
    #[inline]
    pub fn is_glued(&self, token: usize) -> bool {
        self.starts[token - 1] + u32::from(self.lengths[token - 1]) == self.starts[token]
    }

    /// Whether a space that belongs in a term comes before this token. None does beside Chinese or Japanese.
    #[inline]
    pub fn is_spaced(&self, token: usize) -> bool {
        !self.is_glued(token) && !self.form(token).is(Is::Unspaced) && !self.form(token - 1).is(Is::Unspaced)
    }

    /// Whether a capital on this token would be the writer's choice rather than its position's.
    #[inline]
    pub fn shows_case(&self, token: usize, sentence: &Range<usize>) -> bool {
        token > sentence.start && !self.form(token).is(Is::Shouted) && !self.form(token - 1).is(Is::Opening)
    }

    /// Where these tokens are in their document's text.
    pub fn span(&self, document: &ShardDocument, tokens: Range<usize>) -> Range<usize> {
        let end = self.starts[tokens.end - 1] as usize + usize::from(self.lengths[tokens.end - 1]);
        self.starts[tokens.start] as usize..document.text.floor_char_boundary(end)
    }
}

#[cfg(test)]
mod tests {
    use termhood_lang::Language;
    use termhood_read::Document;

    use super::*;

    fn shard(texts: &[&str]) -> Shard {
        let documents = texts.iter().map(|text| (Document::new("d", *text), None)).collect();
        Shard::annotate(&Language::new("en").unwrap(), documents, true, None)
    }

    #[test]
    fn tokens_trace_back_to_their_own_document() {
        let shard = shard(&["The kiln is hot. It glows.", "", "A naïve kiln."]);
        let written = |document| {
            let sentences =
                shard.sentences(document).map(|tokens| &document.text[shard.span(document, tokens)]);
            sentences.collect::<Vec<_>>()
        };
        let sentences: Vec<_> = shard.documents.iter().map(written).collect();
        assert_eq!(sentences, [vec!["The kiln is hot.", "It glows."], vec![], vec!["A naïve kiln."]]);
        assert_eq!(shard.forms.iter().filter(|form| form.text == "kiln").count(), 1);
    }

    #[test]
    fn a_capital_shows_only_away_from_the_start_of_a_sentence_or_bracket() {
        let shard = shard(&["Use (Portland) Cement."]);
        let sentence = shard.all_sentences().next().unwrap();
        assert_eq!([0, 2, 4].map(|token| shard.shows_case(token, &sentence)), [false, false, true]);
    }
}
