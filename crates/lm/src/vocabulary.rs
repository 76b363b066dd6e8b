//! Words, their numbers and their spelling in a model.

use std::borrow::Cow;

pub(crate) const UNKNOWN: u32 = 0;
pub(crate) const START: u32 = 1;
pub(crate) const END: u32 = 2;
/// The spellings of the three numbers above, which come first in every vocabulary.
pub(crate) const MARKS: [&str; 3] = ["<unk>", "<s>", "</s>"];

/// A word's number in the model that gave it. It means nothing to another model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WordId(pub(crate) u32);

impl WordId {
    /// Stands for every word that a model lacks.
    pub const UNKNOWN: Self = Self(UNKNOWN);

    /// Whether the model lacks the word.
    pub fn is_unknown(self) -> bool {
        self == Self::UNKNOWN
    }
}

/// What a model's words are. Text must be prepared in the same way before it is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Dictionary forms.
    Lemmas,
    /// Written forms, from termhood's tokeniser.
    Forms,
    /// The user's own tokens, left as they are.
    Tokenised,
}

impl Unit {
    /// The binary format stores a place in this list.
    pub(crate) const ALL: [Self; 3] = [Self::Lemmas, Self::Forms, Self::Tokenised];

    /// The name in lower case, as an ARPA file's comment has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lemmas => "lemmas",
            Self::Forms => "forms",
            Self::Tokenised => "tokenised",
        }
    }
}

/// Whether some toolkit's ARPA reader would end a word at this byte.
pub(crate) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0)
}

/// Spells a word of the text so that it is neither taken for a mark nor split in an ARPA file.
pub(crate) fn escape(word: &str) -> Cow<'_, str> {
    // KenLM reads `<UNK>` as a mark too.
    if MARKS.contains(&word) || word == "<UNK>" {
        format!("&lt;{}&gt;", &word[1..word.len() - 1]).into()
    } else if word.bytes().any(is_separator) {
        word.replace(|c| u8::try_from(c).is_ok_and(is_separator), "_").into()
    } else {
        word.into()
    }
}

/// Words by number, end to end in one buffer.
#[derive(Debug)]
pub(crate) struct Words {
    pub text: Vec<u8>,
    /// Where each word starts, and then where the last ends.
    pub offsets: Vec<u32>,
}

impl Words {
    /// Gives `None` past 4 GB.
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let (mut text, mut offsets) = (Vec::new(), vec![0]);
        for word in words {
            text.extend_from_slice(word.as_bytes());
            offsets.push(u32::try_from(text.len()).ok()?);
        }
        Some(Self { text, offsets })
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn get(&self, word: u32) -> &[u8] {
        &self.text[self.offsets[word as usize] as usize..self.offsets[word as usize + 1] as usize]
    }
}
