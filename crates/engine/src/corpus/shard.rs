//! A few megabytes of annotated text: columns of interned ids, with offsets into the original.

use std::ops::Range;

use compact_str::CompactString;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use termhood_lang::{Language, Tag, Tagging, Token, lower};
use termhood_read::{Document, TaggedToken};

use super::form::{Form, Is, KnownForms};
use crate::stored::Kind;

/// Raise the version whenever tokens, tags or folds would come out differently.
pub const SHARD: Kind = Kind { name: "shard", version: 2 };
/// Stands for a form that has no id yet.
const NEW: u32 = u32::MAX;
/// The usual sizes, for which room is made so that the columns are not copied as they grow.
const BYTES_PER_TOKEN: usize = 5;
const TOKENS_PER_FORM: usize = 16;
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
    bounds: Vec<u32>,
    /// Each token's place in `forms`.
    pub form_ids: Vec<u32>,
    /// Each token's first byte in its document.
    starts: Vec<u32>,
    lengths: Vec<u8>,
    /// Each token's part of speech. Empty if the corpus is not tagged.
    pub tags: Vec<Tag>,
}

/// How much text there is. Sizes add up across shards.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Size {
    /// A long document counts once, however many pieces it has.
    pub documents: u64,
    /// Words and punctuation marks.
    pub tokens: u64,
}

/// Fills a shard, a document at a time.
struct Annotator<'a> {
    language: &'a Language,
    shard: Shard,
    tagging: Option<Tagging<'a>>,
    /// Each distinct form's hash, text and shoutedness, in the order of their ids.
    met: Vec<(u64, CompactString, bool)>,
    ids: HashMap<u64, u32>,
    /// Of the current document. These three are kept for their room.
    tokens: Vec<Token>,
    hashes: Vec<u64>,
    buffer: String,
}

impl<'a> Annotator<'a> {
    fn new(language: &'a Language, text_bytes: usize, tagged: bool) -> Self {
        let tokens = text_bytes / BYTES_PER_TOKEN;
        let shard = Shard {
            form_ids: Vec::with_capacity(tokens),
            starts: Vec::with_capacity(tokens),
            lengths: Vec::with_capacity(tokens),
            ..Shard::default()
        };
        Self {
            language,
            shard,
            tagging: tagged.then(|| Tagging::new(language)),
            met: Vec::with_capacity(tokens / TOKENS_PER_FORM),
            ids: HashMap::with_capacity_and_hasher(tokens / TOKENS_PER_FORM, Default::default()),
            tokens: Vec::new(),
            hashes: Vec::new(),
            buffer: String::new(),
        }
    }

    fn add(&mut self, document: Document, piece: Option<Piece>) {
        let (first_token, first_sentence) = (self.shard.form_ids.len(), self.shard.bounds.len());
        self.tokenise(&document);
        self.intern(&document.text);
        self.tag(first_token, first_sentence, &document.tokens);
        let sentences = first_sentence as u32..self.shard.bounds.len() as u32;
        let Document { id, text, pages, .. } = document;
        self.shard.documents.push(ShardDocument { id, text, pages, sentences, piece });
    }

    fn tokenise(&mut self, document: &Document) {
        if document.tokens.is_empty() {
            return self.language.tokenise(&document.text, &mut self.tokens);
        }
        let given =
            document.tokens.iter().map(|token| Token::new(token.start, token.end, token.starts_sentence));
        self.tokens.clear();
        self.tokens.extend(given);
        self.tokens[0].starts_sentence = true;
    }

    /// Appends the current tokens to the columns, and gives ids to the forms that are new.
    fn intern(&mut self, text: &str) {
        let Self { language, shard, tagging, met, ids, tokens, hashes, buffer } = self;
        let first_token = shard.form_ids.len();
        // In short loops of their own, many look-ups wait for memory at once.
        hashes.clear();
        hashes.extend(tokens.iter().map(|token| token.form_hash(text, buffer) ^ u64::from(token.shouted)));
        shard.form_ids.extend(hashes.iter().map(|hash| ids.get(hash).copied().unwrap_or(NEW)));
        shard.starts.extend(tokens.iter().map(|token| token.start));
        shard.lengths.extend(tokens.iter().map(|token| (token.end - token.start).min(u8::MAX.into()) as u8));
        for (place, (token, &hash)) in (first_token..).zip(tokens.iter().zip(&*hashes)) {
            if token.starts_sentence {
                shard.bounds.push(place as u32);
            }
            if shard.form_ids[place] != NEW {
                continue;
            }
            shard.form_ids[place] = *ids.entry(hash).or_insert_with(|| {
                let (id, form) = (met.len() as u32, token.form(text, buffer));
                met.push((hash, form.into(), token.shouted));
                match tagging {
                    Some(tagging) if token.shouted && language.usage(&lower(form)).ordinary => {
                        tagging.add_form(&lower(form))
                    }
                    Some(tagging) => tagging.add_form(form),
                    None => {}
                }
                id
            });
        }
    }

    /// Tags the sentences of the current document. Tags that came with it stand.
    fn tag(&mut self, first_token: usize, first_sentence: usize, given: &[TaggedToken]) {
        let Self { shard, tagging: Some(tagging), .. } = self else { return };
        let end = shard.form_ids.len();
        shard.tags.resize(end, Tag::X);
        for sentence in first_sentence..shard.bounds.len() {
            let next = shard.bounds.get(sentence + 1).map_or(end, |&first| first as usize);
            let span = shard.bounds[sentence] as usize..next;
            tagging.tag(&shard.form_ids[span.clone()], &mut shard.tags[span]);
        }
        for (tag, token) in shard.tags[first_token..].iter_mut().zip(given) {
            *tag = Tag::from_name(&token.upos).unwrap_or(*tag);
        }
    }

    fn finish(self, known: Option<&mut KnownForms>) -> Shard {
        let Self { language, mut shard, met, .. } = self;
        shard.bounds.push(shard.form_ids.len() as u32);
        shard.forms = match known {
            Some(known) => known.of(language, &met),
            None => met.iter().map(|(_, text, shouted)| Form::new(language, text, *shouted)).collect(),
        };
        shard
    }
}

impl Shard {
    /// Splits documents into tokens and sentences, and tags them if asked to.
    pub fn annotate(
        language: &Language,
        documents: Vec<(Document, Option<Piece>)>,
        tagged: bool,
        known: Option<&mut KnownForms>,
    ) -> Shard {
        let text_bytes = documents.iter().map(|(document, _)| document.text.len()).sum();
        let mut annotator = Annotator::new(language, text_bytes, tagged);
        for (document, piece) in documents {
            annotator.add(document, piece);
        }
        annotator.finish(known)
    }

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
        (text + TOKEN_BYTES * self.form_ids.capacity() + size_of::<Form>() * self.forms.capacity()) as u64
    }

    /// The tokens of each of a document's sentences.
    pub fn sentences(&self, document: &ShardDocument) -> impl Iterator<Item = Range<usize>> {
        let bounds = &self.bounds[document.sentences.start as usize..=document.sentences.end as usize];
        bounds.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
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
