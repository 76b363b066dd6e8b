//! A term: one way to name a concept in one language.

/// Whether termhood or a person stands behind a piece of a concept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// Drafted from the documents, or read from a file that does not say.
    #[default]
    Proposed,
    /// Written, chosen or approved by a person.
    Confirmed,
}

/// How a term relates to the others of its concept and language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A term in its own right: a headword, a synonym or an equivalent.
    #[default]
    Plain,
    /// What an abbreviation stands for.
    FullForm,
    /// An abbreviation or acronym.
    Abbreviation,
    /// Another spelling, such as *fly-ash*.
    Variant,
    /// A form met in the text, such as a plural or a heading's capitals. It is searchable, but no term of TBX.
    Inflection,
}

impl Role {
    /// Whether `form` is an abbreviation, the full form or a variant of `headword`, to judge by their looks.
    pub fn guess(form: &str, headword: &str) -> Self {
        if abbreviates(form, headword) {
            Self::Abbreviation
        } else if abbreviates(headword, form) {
            Self::FullForm
        } else {
            Self::Variant
        }
    }
}

fn abbreviates(short: &str, long: &str) -> bool {
    let capitals = short.chars().filter(|c| c.is_uppercase()).count();
    !short.contains(' ') && capitals > 1 && 2 * short.chars().count() < long.chars().count()
}

/// Whether writers should use a term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// The one to use.
    Preferred,
    /// Allowed.
    #[default]
    Admitted,
    /// Forbidden or obsolete.
    Deprecated,
}

impl Status {
    /// `preferred`, `admitted` or `deprecated`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Preferred => "preferred",
            Self::Admitted => "admitted",
            Self::Deprecated => "deprecated",
        }
    }
}

/// The word classes of TBX-Basic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PartOfSpeech {
    Noun,
    Verb,
    Adjective,
    Adverb,
    Other,
}

impl PartOfSpeech {
    /// The inverse of [`name`](Self::name). Any other word is `Other`.
    pub fn from_name(name: &str) -> Self {
        let listed = [Self::Noun, Self::Verb, Self::Adjective, Self::Adverb];
        listed.into_iter().find(|part| part.name() == name).unwrap_or(Self::Other)
    }

    /// Its name in TBX.
    pub fn name(self) -> &'static str {
        match self {
            Self::Noun => "noun",
            Self::Verb => "verb",
            Self::Adjective => "adjective",
            Self::Adverb => "adverb",
            Self::Other => "other",
        }
    }
}

/// A noun's grammatical gender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Gender {
    Masculine,
    Feminine,
    Neuter,
    /// Of Dutch *de* and Swedish *en* words. TBX calls it `other`.
    Common,
}

impl Gender {
    /// `masculine`, `feminine`, `neuter` or `common`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Masculine => "masculine",
            Self::Feminine => "feminine",
            Self::Neuter => "neuter",
            Self::Common => "common",
        }
    }
}

/// One way to name a concept in one language.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// A tag such as `en` or `pt-BR`.
    pub language: String,
    /// The term as written.
    pub text: String,
    /// How it relates to the concept's other terms.
    pub role: Role,
    /// Whether to use it.
    pub status: Status,
    /// Who gave it that status. TBX states only confirmed statuses, and `Deprecated`.
    pub origin: Origin,
    /// Its word class.
    pub part_of_speech: Option<PartOfSpeech>,
    /// Its gender.
    pub gender: Option<Gender>,
    /// For a proposed equivalent, the probability that it is right.
    pub confidence: Option<f64>,
    /// For an equivalent, in how many segments it translates the concept.
    pub count: Option<u64>,
    /// Remarks on its use.
    pub notes: Vec<String>,
}

impl Term {
    /// A proposed, admitted term in its own right.
    pub fn new(language: impl Into<String>, text: impl Into<String>) -> Self {
        Self { language: language.into(), text: text.into(), ..Self::default() }
    }

    /// Sets the role.
    #[must_use]
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Sets the status.
    #[must_use]
    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// Marks it as a person's choice.
    #[must_use]
    pub fn confirmed(self) -> Self {
        Self { origin: Origin::Confirmed, ..self }
    }

    /// Whether it may be used.
    pub fn is_allowed(&self) -> bool {
        self.status != Status::Deprecated
    }
}

#[cfg(test)]
mod tests {
    use super::Role;

    #[test]
    fn roles_are_guessed_from_capitals_and_length() {
        assert_eq!(Role::guess("FA", "fly ash"), Role::Abbreviation);
        assert_eq!(Role::guess("fly ash", "FA"), Role::FullForm);
        assert_eq!(Role::guess("FLY-ASH", "fly ash"), Role::Variant);
    }
}
