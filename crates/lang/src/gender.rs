//! Grammatical gender.

use serde::{Deserialize, Serialize};

/// The gender of a noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gender {
    /// As of *der Server*.
    Masculine,
    /// As of *die Datei*.
    Feminine,
    /// As of *das Konto*.
    Neuter,
    /// Not neuter, in Dutch and Swedish.
    Common,
}

impl Gender {
    /// Every gender, in the order of its number.
    pub const ALL: [Gender; 4] = [Self::Masculine, Self::Feminine, Self::Neuter, Self::Common];

    /// `masculine`, `feminine`, `neuter` or `common`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Masculine => "masculine",
            Self::Feminine => "feminine",
            Self::Neuter => "neuter",
            Self::Common => "common",
        }
    }

    /// The packs write a gender as the first letter of its name.
    pub(crate) fn from_initial(initial: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|gender| &gender.name()[..1] == initial)
    }
}
