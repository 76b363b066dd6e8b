//! A concept, with its terms in every language.

use crate::cell::Cell;
use crate::model::id::ConceptId;
use crate::model::term::{Origin, Role, Status, Term};

/// What sort of expression names a concept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A term of the subject.
    #[default]
    Term,
    /// The name of a person, place, organisation or product.
    Name,
    /// An identifier, command or file name.
    Code,
    /// Words of another language than the document's.
    Foreign,
}

impl Kind {
    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Term, Self::Name, Self::Code, Self::Foreign].into_iter().find(|kind| kind.name() == name)
    }

    /// Its name in the `kind` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Term => "term",
            Self::Name => "name",
            Self::Code => "code",
            Self::Foreign => "foreign",
        }
    }
}

/// What a person has decided about a concept as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standing {
    /// Nothing yet.
    #[default]
    Proposed,
    /// It belongs in the term base.
    Accepted,
    /// It does not. Only tables can say so; the other formats leave it out.
    Rejected,
}

/// A definition or an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// The tag of its language.
    pub language: String,
    /// The words.
    pub text: String,
    /// Its document and perhaps page. Empty for a person's own words.
    pub source: String,
    /// Whether a person wrote or picked it.
    pub origin: Origin,
}

impl Passage {
    /// A proposed quotation.
    pub fn new(language: impl Into<String>, text: impl Into<String>, source: impl Into<String>) -> Self {
        Self { language: language.into(), text: text.into(), source: source.into(), origin: Origin::Proposed }
    }

    /// Marks it as a person's choice.
    #[must_use]
    pub fn confirmed(self) -> Self {
        Self { origin: Origin::Confirmed, ..self }
    }
}

/// What the documents say of a concept in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// The score by which it was ranked.
    pub score: f64,
    /// How often it occurs.
    pub frequency: u64,
    /// In how many documents it occurs.
    pub documents: u64,
}

impl Figures {
    /// Gathers the three figures.
    pub fn new(score: f64, frequency: u64, documents: u64) -> Self {
        Self { score, frequency, documents }
    }
}

/// One entry of a term base.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Concept {
    /// Its identity, which a change of headword leaves alone.
    pub id: ConceptId,
    /// Term, name, code or foreign words.
    pub kind: Kind,
    /// Proposed, accepted or rejected.
    pub standing: Standing,
    /// Its terms in all languages. Within a language the best comes first.
    pub terms: Vec<Term>,
    /// At most one definition for each language is written: the first.
    pub definitions: Vec<Passage>,
    /// Sentences that show its use. A table holds the first of each language.
    pub examples: Vec<Passage>,
    /// The names of its categories.
    pub categories: Vec<String>,
    /// Who chose the categories.
    pub category_origin: Origin,
    /// The concepts directly above it. Writers pass over those that are not in the term base.
    pub broader: Vec<ConceptId>,
    /// Who chose the broader concepts.
    pub broader_origin: Origin,
    /// People's remarks.
    pub notes: Vec<String>,
    /// Whether translations must keep the term as it is.
    pub do_not_translate: bool,
    /// Its score and counts, if it was looked for in documents.
    pub figures: Option<Figures>,
    /// Its cells in the term base's [further columns](crate::Terminology::extra_columns).
    pub extra: Vec<Cell>,
    /// Its vector, or nothing.
    pub vector: Vec<f32>,
}

impl Concept {
    /// A proposed concept with one preferred term, and the id [derived](ConceptId::derived) from that.
    pub fn new(language: &str, headword: impl Into<String>) -> Self {
        let headword = Term::new(language, headword).with_status(Status::Preferred);
        let id = ConceptId::derived(language, &headword.text);
        Self { terms: vec![headword], ..Self::with_id(id) }
    }

    /// A proposed concept that has no terms yet.
    pub fn with_id(id: ConceptId) -> Self {
        Self {
            id,
            kind: Kind::default(),
            standing: Standing::default(),
            terms: Vec::new(),
            definitions: Vec::new(),
            examples: Vec::new(),
            categories: Vec::new(),
            category_origin: Origin::default(),
            broader: Vec::new(),
            broader_origin: Origin::default(),
            notes: Vec::new(),
            do_not_translate: false,
            figures: None,
            extra: Vec::new(),
            vector: Vec::new(),
        }
    }

    /// Its terms that have exactly this language tag.
    pub fn terms_in<'a>(&'a self, language: &str) -> impl Iterator<Item = &'a Term> {
        self.terms.iter().filter(move |term| term.language == language)
    }

    /// The term to use in a language: the first preferred one, or else the first admitted one.
    pub fn headword(&self, language: &str) -> Option<&Term> {
        let usable =
            self.terms_in(language).filter(|term| term.is_allowed() && term.role != Role::Inflection);
        usable.min_by_key(|term| term.status)
    }

    /// The terms that a term base lists in a language: all but inflections, with the headword first.
    pub(crate) fn listed_terms(&self, language: &str) -> Vec<&Term> {
        let headword = self.headword(language);
        let mut terms: Vec<_> =
            self.terms_in(language).filter(|term| term.role != Role::Inflection).collect();
        terms.sort_by_key(|&term| !headword.is_some_and(|headword| std::ptr::eq(headword, term)));
        terms
    }

    /// The term that stands for it in a list: the headword, or failing that any term of the language.
    pub(crate) fn lead(&self, language: &str) -> Option<&Term> {
        self.headword(language).or_else(|| self.terms_in(language).next())
    }

    /// Its definition in a language.
    pub fn definition(&self, language: &str) -> Option<&Passage> {
        self.definitions.iter().find(|definition| definition.language == language)
    }

    /// Its first example in a language.
    pub fn example(&self, language: &str) -> Option<&Passage> {
        self.examples.iter().find(|example| example.language == language)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headword_is_the_best_allowed_term_of_its_language() {
        let mut concept = Concept::new("en", "plug-in");
        let german = |text, status| Term::new("de", text).with_status(status);
        concept.terms.push(german("Einschub", Status::Deprecated));
        assert_eq!(concept.headword("de"), None);
        concept.terms.extend([german("Modul", Status::Admitted), german("Zusatz", Status::Admitted)]);
        assert_eq!(concept.headword("de").unwrap().text, "Modul");
        concept.terms.push(german("Plug-in", Status::Preferred));
        assert_eq!(concept.headword("de").unwrap().text, "Plug-in");
        assert_eq!(concept.headword("en").unwrap().text, "plug-in");
    }
}
