//! Identifiers that outlast a change of rank, headword or format.

use std::fmt;

use xxhash_rust::xxh3::Xxh3;

/// Users' files and links hold these hashes, so the recipe must never change.
fn hashed(prefix: char, language: &str, label: &str) -> String {
    let mut hash = Xxh3::new();
    hash.update(language.to_ascii_lowercase().as_bytes());
    hash.update(b"\0");
    hash.update(label.as_bytes());
    format!("{prefix}{:016x}", hash.digest())
}

macro_rules! identifier {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(String);

        impl $name {
            /// An id that was stored, or read from a file. Any text will do: the writers escape it.
            pub fn new(id: impl Into<String>) -> Self {
                Self(id.into())
            }

            /// The id of something that has no stored one. It depends on nothing but the arguments.
            pub fn derived(language: &str, label: &str) -> Self {
                Self(hashed($prefix, language, label))
            }

            /// The id as text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

identifier!(
    /// Names a concept in TBX, SKOS, workbooks and links.
    ConceptId,
    'c'
);
identifier!(
    /// Names a category in SKOS.
    CategoryId,
    'k'
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derived_id_depends_on_language_and_term_alone() {
        let id = ConceptId::derived("en", "fly ash");
        assert_eq!(id, ConceptId::derived("EN", "fly ash"));
        assert_ne!(id, ConceptId::derived("de", "fly ash"));
        assert_ne!(id, ConceptId::derived("e", "nfly ash"));
        assert_ne!(id.as_str(), CategoryId::derived("en", "fly ash").as_str());
    }
}
