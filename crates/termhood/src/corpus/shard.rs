//! A few megabytes of annotated text: columns of interned ids, with offsets into the original.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use termhood_lang::{Language, Tag, Tagging, Token, lower};
use termhood_read::Document;

use super::{Form, Is, KnownForms};
use crate::stored::Kind;

/// Raise the version whenever tokens, tags or folds would come out differently.
pub(crate) const SHARD: Kind = Kind { name: "shard", version: 1 };
/// Stands for a form that has no id yet.
const NEW: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
pub(crate) struct ShardDocument {
    pub id: String,
    pub text: String,
    pub pages: Vec<u32>,
    /// Its sentences, by their number in the shard.
    pub sentences: Range<u32>,
    /// Which piece this is of a document that was too long for one shard.
    pub piece: Option<Piece>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Piece {
    /// The bytes of the document before this piece.
    pub offset: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub documents: Vec<ShardDocument>,
    pub forms: Vec<Form>,
    /// Each sentence's first token, then the number of tokens.
    bounds: Vec<u32>,
    pub form_ids: Vec<u32>,
    /// Each token's first byte in its document.
    starts: Vec<u32>,
    lengths: Vec<u8>,
    /// Empty if the corpus is not tagged.
    pub tags: Vec<Tag>,
}

/// How much text there is. Sizes add up across shards.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Size {
    pub documents: u64,
    pub tokens: u64,
}

impl Shard {
    pub fn annotate(
        language: &Language,
        documents: Vec<(Document, Option<Piece>)>,
        tagged: bool,
        known: Option<&mut KnownForms>,
    ) -> Shard {
        let mut shard = Shard::default();
        // Room for the usual number of tokens, so that the columns are not copied as they grow.
        let expected = documents.iter().map(|(document, _)| document.text.len()).sum::<usize>() / 5;
        shard.form_ids.reserve(expected);
        shard.starts.reserve(expected);
        shard.lengths.reserve(expected);
        let mut met = Vec::with_capacity(expected / 16);
        let mut tagging = tagged.then(|| Tagging::new(language));
        let mut ids = HashMap::<u64, u32>::with_capacity_and_hasher(expected / 16, Default::default());
        let (mut tokens, mut hashes, mut buffer) = (Vec::new(), Vec::new(), String::new());
        for (document, piece) in documents {
            let given = &document.tokens;
            if given.is_empty() {
                language.tokenise(&document.text, &mut tokens);
            } else {
                tokens.clear();
                tokens.extend(
                    given.iter().map(|token| Token::new(token.start, token.end, token.starts_sentence)),
                );
                tokens[0].starts_sentence = true;
            }
            let (first_token, first_sentence) = (shard.form_ids.len(), shard.bounds.len());
            // In short loops of their own, many look-ups wait for memory at once.
            hashes.clear();
            let hash =
                |token: &Token| token.form_hash(&document.text, &mut buffer) ^ u64::from(token.shouted);
            hashes.extend(tokens.iter().map(hash));
            shard.form_ids.extend(hashes.iter().map(|hash| ids.get(hash).copied().unwrap_or(NEW)));
            shard.starts.extend(tokens.iter().map(|token| token.start));
            shard.lengths.extend(tokens.iter().map(|token| (token.end - token.start).min(255) as u8));
            for (place, (token, &hash)) in (first_token..).zip(tokens.iter().zip(&hashes)) {
                if token.starts_sentence {
                    shard.bounds.push(place as u32);
                }
                if shard.form_ids[place] != NEW {
                    continue;
                }
                shard.form_ids[place] = *ids.entry(hash).or_insert_with(|| {
                    let (id, form) = (met.len() as u32, token.form(&document.text, &mut buffer));
                    met.push((hash, form.into(), token.shouted));
                    match &mut tagging {
                        Some(tagging) if token.shouted && language.usage(&lower(form)).ordinary => {
                            tagging.add_form(&lower(form))
                        }
                        Some(tagging) => tagging.add_form(form),
                        None => {}
                    }
                    id
                });
            }
            if let Some(tagging) = &mut tagging {
                let end = shard.form_ids.len();
                shard.tags.resize(end, Tag::X);
                for sentence in first_sentence..shard.bounds.len() {
                    let span = shard.bounds[sentence] as usize
                        ..shard.bounds.get(sentence + 1).map_or(end, |&b| b as usize);
                    tagging.tag(&shard.form_ids[span.clone()], &mut shard.tags[span]);
                }
                for (tag, token) in shard.tags[first_token..].iter_mut().zip(given) {
                    *tag = Tag::from_name(&token.upos).unwrap_or(*tag);
                }
            }
            let sentences = first_sentence as u32..shard.bounds.len() as u32;
            shard.documents.push(ShardDocument {
                id: document.id,
                text: document.text,
                pages: document.pages,
                sentences,
                piece,
            });
        }
        shard.bounds.push(shard.form_ids.len() as u32);
        shard.forms = match known {
            Some(known) => known.of(language, &met),
            None => met.iter().map(|(_, text, shouted)| Form::new(language, text, *shouted)).collect(),
        };
        shard
    }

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
        (text + 10 * self.form_ids.capacity() + size_of::<Form>() * self.forms.capacity()) as u64
    }

    /// The tokens of each of a document's sentences.
    pub fn sentences(&self, document: &ShardDocument) -> impl Iterator<Item = Range<usize>> {
        let bounds = &self.bounds[document.sentences.start as usize..=document.sentences.end as usize];
        bounds.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    pub fn all_sentences(&self) -> impl Iterator<Item = Range<usize>> {
        self.bounds.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    #[inline]
    pub fn form(&self, token: usize) -> &Form {
        &self.forms[self.form_ids[token] as usize]
    }

    /// Whether no space parts this token from the one before it in its sentence.
    #[inline]
    pub fn is_glued(&self, token: usize) -> bool {
        self.starts[token - 1] + u32::from(self.lengths[token - 1]) == self.starts[token]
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
