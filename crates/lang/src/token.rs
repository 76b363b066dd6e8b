//! A token: its place in the text, and the form in which it is shown and counted.

use crate::form::{MAX_TOKEN_BYTES, normalise};
use crate::hash::{mix, stable_hash};

/// A word or punctuation mark, by its byte offsets into the original text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Its first byte.
    pub start: u32,
    /// The byte after its last.
    pub end: u32,
    /// Whether a sentence, heading or cell begins here.
    pub starts_sentence: bool,
    /// Whether it is part of a passage written all in capitals.
    pub shouted: bool,
    /// Known to be on one line and to need no normalising, so that its form is its text.
    pub(crate) plain: bool,
    /// Broken over a line end by a hyphen that is not part of the word.
    pub(crate) mended: bool,
}

impl Token {
    /// A token that another program found.
    pub fn new(start: u32, end: u32, starts_sentence: bool) -> Self {
        Self { start, end, starts_sentence, ..Self::default() }
    }

    /// The token exactly as the text has it.
    #[inline]
    pub fn written<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start as usize..self.end as usize]
    }

    /// The token as it is shown and counted. `buffer` is scratch space.
    #[inline]
    pub fn form<'a>(&self, text: &'a str, buffer: &'a mut String) -> &'a str {
        let written = self.written(text);
        if written.len() > MAX_TOKEN_BYTES {
            return "…";
        }
        if self.plain {
            return written;
        }
        buffer.clear();
        match written.split_once(['\n', '\r']).filter(|_| self.mended) {
            Some((before, after)) => {
                normalise(before, buffer);
                buffer.truncate(buffer.trim_end_matches('-').len());
                normalise(after, buffer);
            }
            None => normalise(written, buffer),
        }
        buffer
    }

    /// A hash of its form, quicker than [`stable_hash`] for the short words that most are.
    #[inline]
    pub fn form_hash(&self, text: &str, buffer: &mut String) -> u64 {
        let of_short = |block: [u8; 16], length: usize| {
            let bytes = u128::from_le_bytes(block) & ((1 << (8 * length)) - 1);
            mix(bytes as u64 ^ mix((bytes >> 64) as u64 | (length as u64) << 56))
        };
        let length = (self.end - self.start) as usize;
        match text.as_bytes()[self.start as usize..].first_chunk() {
            Some(&block) if self.plain && length < 16 => of_short(block, length),
            _ => match self.form(text, buffer) {
                form if form.len() >= 16 => stable_hash(form),
                form => of_short(
                    std::array::from_fn(|at| form.as_bytes().get(at).copied().unwrap_or(0)),
                    form.len(),
                ),
            },
        }
    }
}
