//! The universal part-of-speech tags.

use serde::{Deserialize, Serialize};

/// A Universal Dependencies part of speech (UPOS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Tag { Noun, Propn, Adj, Verb, Adv, Num, Adp, Det, Aux, Pron, Cconj, Sconj, Part, Intj, Sym, Punct, X }

impl Tag {
    /// How many tags there are.
    pub const COUNT: usize = 17;

    /// Every tag, in the order of its number.
    pub const ALL: [Tag; Self::COUNT] = {
        use Tag::*;
        [Noun, Propn, Adj, Verb, Adv, Num, Adp, Det, Aux, Pron, Cconj, Sconj, Part, Intj, Sym, Punct, X]
    };

    /// The tag with this CoNLL-U name, in any case.
    pub fn from_name(name: &str) -> Option<Tag> {
        const NAMES: [&str; Tag::COUNT] = [
            "NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM", "ADP", "DET", "AUX", "PRON", "CCONJ", "SCONJ",
            "PART", "INTJ", "SYM", "PUNCT", "X",
        ];
        // Version 1 of the guidelines called coordinating conjunctions CONJ.
        let name = if name == "CONJ" { "CCONJ" } else { name };
        NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| Self::ALL[index])
    }

    /// Whether this is a common or proper noun.
    pub fn is_nominal(self) -> bool {
        matches!(self, Tag::Noun | Tag::Propn)
    }
}
