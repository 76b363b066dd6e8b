//! Makes a shard of some documents.

use compact_str::CompactString;
use foldhash::HashMap;
use termhood_lang::{Language, Tag, Tagging, Token, lower};
use termhood_read::{Document, Mark, TaggedToken};

use super::form::{Form, KnownForms};
use super::shard::{Piece, Shard, ShardDocument};
use super::{entries, markup, passages};

/// Stands for a form that has no id yet.
const NEW: u32 = u32::MAX;
/// The usual sizes, for which room is made so that the columns are not copied as they grow.
const BYTES_PER_TOKEN: usize = 5;
const TOKENS_PER_FORM: usize = 16;

/// Fills a shard, a document at a time.
struct Annotator<'a> {
    language: &'a Language,
    shard: Shard,
    tagging: Option<Tagging<'a>>,
    /// Each distinct form's hash, text and shoutedness, in the order of their ids.
    met: Vec<(u64, CompactString, bool)>,
    ids: HashMap<u64, u32>,
    /// Each document's marks and hidden index terms.
    markup: Vec<(Vec<Mark>, Vec<String>)>,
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
            markup: Vec::new(),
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
        let Document { id, text, pages, marks, index_terms, .. } = document;
        self.markup.push((marks, index_terms));
        self.shard.documents.push(ShardDocument { id, text, pages, sentences, piece, entries: Vec::new() });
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
        let Self { language, shard, tagging, met, ids, tokens, hashes, buffer, .. } = self;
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
        let Self { language, mut shard, met, markup, .. } = self;
        shard.bounds.push(shard.form_ids.len() as u32);
        shard.forms = match known {
            Some(known) => known.of(language, &met),
            None => met.iter().map(|(_, text, shouted)| Form::new(language, text, *shouted)).collect(),
        };
        // Text that is only counted or searched is not tagged, and has no use for its layout either.
        if !shard.tags.is_empty() {
            passages::sort(&mut shard, language);
            for (document, (marks, index_terms)) in markup.iter().enumerate() {
                markup::apply(&mut shard, document, marks);
                markup::apply_index(&mut shard, document, index_terms, language);
                entries::find(&mut shard, document, marks, language);
            }
        }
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
}
