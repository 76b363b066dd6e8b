//! Text as a row of words, each with the forms under which it may meet a term.

use std::ops::Range;
use std::sync::OnceLock;

use termhood_lang::{Language, Tag};

use super::compounds::{constituents, without_links};
use crate::corpus::{Is, Shard};

/// A part this short makes one word with its neighbour: *mail* is not in *e-mail*, nor *add* in *add-on*.
const AFFIX_LETTERS: usize = 2;

/// A token, or one of the parts that hyphens and slashes cut it into.
pub(super) struct Word {
    pub plain: String,
    pub fold: String,
    /// Whether it has a letter or digit, and is no stop word.
    pub is_content: bool,
    is_affix: bool,
    lemmas: OnceLock<Lemmas>,
    pieces: OnceLock<Vec<Piece>>,
}

/// What a word would be a form of, in each word class.
pub(super) struct Lemmas {
    pub noun: String,
    pub verb: String,
    pub adjective: String,
}

/// A word inside a closed compound.
pub(super) struct Piece {
    /// In [`Word::plain`].
    pub bytes: Range<usize>,
    /// With and without its link.
    pub folds: Vec<String>,
}

impl Word {
    fn new(language: &Language, written: &str, is_shouted: bool) -> Self {
        let plain = language.plain(written);
        Self {
            fold: language.fold(written, is_shouted),
            is_content: plain.contains(char::is_alphanumeric) && !language.is_stop_word(&plain),
            is_affix: written.chars().count() <= AFFIX_LETTERS
                && !written.chars().skip(1).any(char::is_uppercase),
            plain,
            lemmas: OnceLock::new(),
            pieces: OnceLock::new(),
        }
    }

    /// The words of a term.
    pub fn all_in(language: &Language, term: &str) -> Vec<Self> {
        language.forms(term).iter().flat_map(|form| Self::of_token(language, form, false)).collect()
    }

    fn of_token(language: &Language, token: &str, is_shouted: bool) -> Vec<Self> {
        let is_address = token.contains("://") || token.contains('@');
        if is_address || !token.contains(char::is_alphanumeric) {
            return vec![Self::new(language, token, is_shouted)];
        }
        let parts = token.split(['-', '/']).filter(|part| !part.is_empty());
        parts.map(|part| Self::new(language, part, is_shouted)).collect()
    }

    /// Whether its fold keeps its capitals.
    pub fn is_short_form(&self) -> bool {
        self.fold.contains(char::is_uppercase)
    }

    pub fn lemmas(&self, language: &Language) -> &Lemmas {
        self.lemmas.get_or_init(|| {
            let [noun, verb, adjective] =
                [Tag::Noun, Tag::Verb, Tag::Adj].map(|tag| language.lemma(&self.plain, tag));
            Lemmas { noun, verb, adjective }
        })
    }

    pub fn pieces(&self, language: &Language) -> &[Piece] {
        self.pieces.get_or_init(|| {
            let piece = |bytes: Range<usize>| {
                let (text, is_head) = (&self.plain[bytes.clone()], bytes.end == self.plain.len());
                let stems = without_links(text).take(if is_head { 1 } else { usize::MAX });
                Piece { bytes, folds: stems.map(|stem| language.fold(&capitalised(stem), true)).collect() }
            };
            constituents(language, &self.plain).into_iter().map(piece).collect()
        })
    }
}

/// German folds a word as a noun only if it has the capital that a compound's part has lost.
fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A word at its place in a shard.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub word: &'a Word,
    pub token: usize,
    pub tag: Option<Tag>,
}

/// Whether a term may begin at this word, and another end just before it.
pub(super) fn is_boundary(words: &[Placed], at: usize) -> bool {
    match (at.checked_sub(1).map(|before| words[before]), words.get(at)) {
        (Some(before), Some(after)) if before.token == after.token => {
            !before.word.is_affix && !after.word.is_affix
        }
        _ => true,
    }
}

/// The tokens that some words lie in.
pub(super) fn tokens_of(words: &[Placed], span: &Range<usize>) -> Range<usize> {
    words[span.start].token..words[span.end - 1].token + 1
}

/// A shard whose forms are analysed when they are first met.
pub(super) struct Text<'a> {
    pub shard: &'a Shard,
    language: &'a Language,
    forms: Vec<OnceLock<Vec<Word>>>,
}

impl<'a> Text<'a> {
    pub fn new(shard: &'a Shard, language: &'a Language) -> Self {
        Self { shard, language, forms: shard.forms.iter().map(|_| OnceLock::new()).collect() }
    }

    pub fn words(&self, tokens: impl Iterator<Item = usize>) -> Vec<Placed<'_>> {
        let mut placed = Vec::new();
        for token in tokens {
            let form = self.shard.form(token);
            let analyse = || Word::of_token(self.language, &form.text, form.is(Is::Shouted));
            let words = self.forms[self.shard.form_ids[token] as usize].get_or_init(analyse);
            // Without a pack every word is tagged as a noun, which says nothing.
            let tag = self.shard.tags.get(token).copied().filter(|_| self.language.has_pack());
            placed.extend(words.iter().map(|word| Placed { word, token, tag }));
        }
        placed
    }

    /// The words of a whole document, as of a segment.
    pub fn words_of(&self, document: usize) -> Vec<Placed<'_>> {
        self.words(self.shard.sentences(&self.shard.documents[document]).flatten())
    }
}

/// A shard of these texts, for tests.
#[cfg(test)]
pub(super) fn shard_of(language: &Language, text: &str) -> Shard {
    Shard::annotate(language, vec![(termhood_read::Document::new("1", text), None)], true, None)
}
