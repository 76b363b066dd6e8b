//! What an edit says beyond its value. It is stored as JSON, so that more can be added without a migration.

use serde::{Deserialize, Serialize};
use termhood_termbase::{Gender, PartOfSpeech, Role, Status, Term};

/// These names are stored.
const ROLES: [(Role, &str); 4] = [
    (Role::FullForm, "full-form"),
    (Role::Abbreviation, "abbreviation"),
    (Role::Variant, "variant"),
    (Role::Inflection, "inflection"),
];
const STATUSES: [Status; 3] = [Status::Preferred, Status::Admitted, Status::Deprecated];
const GENDERS: [Gender; 4] = [Gender::Masculine, Gender::Feminine, Gender::Neuter, Gender::Common];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    /// Of a term or a passage.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub language: String,
    /// Where a definition or a passage is quoted from.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    /// Whether a passage is an example rather than a definition.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub example: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part_of_speech: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gender: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Detail {
    pub fn quoted_from(source: &str) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    pub fn of_term(term: &Term) -> Self {
        Self {
            language: term.language.clone(),
            status: Some(term.status.name().into()),
            role: ROLES.iter().find(|(role, _)| *role == term.role).map(|(_, name)| name.to_string()),
            part_of_speech: term.part_of_speech.map(|part| part.name().into()),
            gender: term.gender.map(|gender| gender.name().into()),
            notes: term.notes.clone(),
            ..Self::default()
        }
    }

    pub fn status(&self) -> Option<Status> {
        STATUSES.into_iter().find(|status| Some(status.name()) == self.status.as_deref())
    }

    /// The term that it describes, unless it withdraws it.
    pub fn term(&self, text: &str) -> Option<Term> {
        let role = ROLES.iter().find(|(_, name)| Some(*name) == self.role.as_deref());
        let mut term = Term::new(&self.language, text).with_status(self.status()?).confirmed();
        term.role = role.map_or(Role::Plain, |(role, _)| *role);
        term.part_of_speech = self.part_of_speech.as_deref().map(PartOfSpeech::from_name);
        term.gender = GENDERS.into_iter().find(|gender| Some(gender.name()) == self.gender.as_deref());
        term.notes = self.notes.clone();
        Some(term)
    }

    pub(super) fn encode(&self) -> String {
        match *self == Self::default() {
            true => String::new(),
            false => serde_json::to_string(self).expect("a detail has only texts and flags"),
        }
    }

    /// The journal's digests vouch for the text, so only the empty one fails to parse.
    pub(super) fn decode(stored: &str) -> Self {
        serde_json::from_str(stored).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_stored_whole() {
        let mut term = Term::new("de", "Kfz").with_role(Role::Abbreviation).with_status(Status::Deprecated);
        (term.part_of_speech, term.gender) = (Some(PartOfSpeech::Noun), Some(Gender::Neuter));
        term.notes = vec!["Only in forms.".into()];
        assert_eq!(Detail::decode(&Detail::of_term(&term).encode()).term("Kfz"), Some(term.confirmed()));
        assert_eq!(Detail::default().encode(), "");
    }
}
