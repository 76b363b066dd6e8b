//! What a corpus can say about a term, beyond what the language's own models know.

use crate::gender::Gender;
use crate::tag::Tag;

/// How a corpus uses a word, all its forms together.
#[derive(Clone, Copy, Debug)]
pub struct WordUse {
    /// How often it occurs.
    pub count: u64,
    /// The share of its uses inside a sentence that have a capital, if it has such uses.
    pub capitalised: Option<f32>,
    /// The gender that its articles show.
    pub gender: Option<Gender>,
}

/// A corpus's evidence about one term.
pub trait Evidence {
    /// How the word is used, if this form of it occurs in any letter case.
    fn word(&self, _form: &str) -> Option<WordUse> {
        None
    }

    /// The commonest tag of the term's last word.
    fn tag(&self) -> Option<Tag> {
        None
    }

    /// Whether the term keeps its capitals inside running sentences, as a name does.
    fn is_always_capitalised(&self) -> bool {
        false
    }
}

/// For a phrase that stands alone.
pub struct NoEvidence;

impl Evidence for NoEvidence {}
