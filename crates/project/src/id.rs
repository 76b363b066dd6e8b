//! The ids by which pages, requests and exports name concepts and categories.
//!
//! An id starts as a hash of the first name that its owner had. The journal stores it with every edit, so it
//! outlasts that name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

/// An action's number in the journal, from 1.
pub type ActionId = i64;

/// The recipe of the term base's derived ids, so that a glossary and a project of the same documents agree.
fn hashed(language: &str, name: &str) -> u64 {
    xxh3_64(&[language.to_ascii_lowercase().as_bytes(), b"\0", name.as_bytes()].concat())
}

macro_rules! identifier {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) u64);

        impl $name {
            pub(crate) fn derived(language: &str, name: &str) -> Self {
                Self(hashed(language, name))
            }

            /// The first id from this one on that is not taken.
            pub(crate) fn or_next_free(self, is_taken: impl Fn(Self) -> bool) -> Self {
                let mut id = self;
                while is_taken(id) {
                    id.0 = id.0.wrapping_add(1);
                }
                id
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}{:016x}", $prefix, self.0)
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let digits = text.strip_prefix($prefix).filter(|digits| digits.len() == 16);
                let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
                number.map(Self).ok_or_else(|| format!("`{text}` is not an id"))
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

identifier!(
    /// Names a concept.
    ConceptId,
    'c'
);
identifier!(
    /// Names a category.
    CategoryId,
    'k'
);

impl From<ConceptId> for termhood_termbase::ConceptId {
    fn from(id: ConceptId) -> Self {
        Self::new(id.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_id_is_the_one_that_a_glossary_gives() {
        let id = ConceptId::derived("en-GB", "fly ash");
        assert_eq!(termhood_termbase::ConceptId::derived("en-GB", "fly ash"), id.into());
        assert_eq!(id.to_string().parse(), Ok(id));
        assert!(id.to_string().parse::<CategoryId>().is_err());
    }
}
