//! Ranked lists in one language: a short way to build a [`Terminology`].

use std::io::Write;
use std::path::Path;

use crate::cell::Cell;
use crate::columns::TRAILING;
use crate::error::Error;
use crate::format::Format;
use crate::identifiers::label_iri;
use crate::model::concept::{Concept, Figures, Passage, Standing};
use crate::model::id::{CategoryId, ConceptId};
use crate::model::term::{Origin, PartOfSpeech, Role, Term};
use crate::model::terminology::{Layout, Terminology};

/// A sentence, and where it comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quote {
    /// The sentence.
    pub text: String,
    /// Its document and perhaps page. Empty for a user's own words.
    pub source: String,
}

impl Quote {
    /// Pairs a sentence with its source.
    pub fn new(text: impl Into<String>, source: impl Into<String>) -> Self {
        Self { text: text.into(), source: source.into() }
    }
}

/// One concept of a term base.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The main written form.
    pub term: String,
    /// The score by which it was ranked.
    pub score: f64,
    /// How often it occurs.
    pub frequency: u64,
    /// In how many documents it occurs.
    pub documents: u64,
    /// Its other written forms.
    pub variants: Vec<String>,
    /// Its concept category.
    pub category: Option<String>,
    /// A sentence that shows its use.
    pub example: Option<Quote>,
    /// A sentence that defines it.
    pub definition: Option<Quote>,
    /// `noun`, `verb`, `adjective` or `adverb`. TBX gets anything else as `other`.
    pub part_of_speech: Option<String>,
    /// Whether a person has accepted it as a term.
    pub accepted: bool,
    /// Its cells in the [extra columns](TermBase::extra_columns).
    pub extra: Vec<Cell>,
    /// Its vector, or nothing.
    pub vector: Vec<f32>,
}

impl Entry {
    /// An entry that has only its term.
    pub fn new(term: impl Into<String>) -> Self {
        Self { term: term.into(), ..Self::default() }
    }

    fn of_concept(concept: &Concept, language: &str) -> Self {
        let lead = concept.lead(language);
        let is_variant =
            |&term: &&Term| term.is_allowed() && !lead.is_some_and(|lead| std::ptr::eq(lead, term));
        let quote = |passage: &Passage| Quote::new(&passage.text, &passage.source);
        let Figures { score, frequency, documents } = concept.figures.unwrap_or_default();
        Self {
            term: lead.map(|term| term.text.clone()).unwrap_or_default(),
            score,
            frequency,
            documents,
            variants: concept.terms_in(language).filter(is_variant).map(|term| term.text.clone()).collect(),
            category: concept.categories.first().cloned(),
            example: concept.example(language).map(quote),
            definition: concept.definition(language).map(quote),
            part_of_speech: lead.and_then(|term| term.part_of_speech).map(|part| part.name().to_owned()),
            accepted: concept.standing == Standing::Accepted,
            extra: concept.extra.clone(),
            vector: concept.vector.clone(),
        }
    }

    fn to_concept(&self, language: &str) -> Concept {
        let mut concept = Concept::new(language, &self.term);
        concept.terms[0].part_of_speech = self.part_of_speech.as_deref().map(PartOfSpeech::from_name);
        let variant = |form: &String| Term::new(language, form).with_role(Role::guess(form, &self.term));
        concept.terms.reserve_exact(self.variants.len());
        concept.terms.extend(self.variants.iter().map(variant));
        if self.accepted {
            concept.standing = Standing::Accepted;
            concept.terms.iter_mut().for_each(|term| term.origin = Origin::Confirmed);
        }
        let passage = |quote: &Quote| Passage::new(language, &quote.text, &quote.source);
        concept.definitions = self.definition.iter().map(passage).collect();
        concept.examples = self.example.iter().map(passage).collect();
        concept.categories = self.category.iter().cloned().collect();
        concept.figures = Some(Figures::new(self.score, self.frequency, self.documents));
        concept.extra = self.extra.clone();
        concept.vector = self.vector.clone();
        concept
    }
}

/// The entries of one language, best first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TermBase {
    language: String,
    entries: Vec<Entry>,
    has_categories: bool,
    has_quotes: bool,
    category_parents: Vec<(String, String)>,
    extra_columns: Vec<String>,
    /// The concepts behind the entries, if it was made from some.
    whole: Option<Box<Terminology>>,
}

impl TermBase {
    /// `language` is a tag such as `en` or `pt-BR`.
    pub fn new(language: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self {
            language: language.into(),
            entries,
            has_categories: false,
            has_quotes: false,
            category_parents: Vec::new(),
            extra_columns: Vec::new(),
            whole: None,
        }
    }

    /// Adds the `category` column. TBX and SKOS carry categories without being asked.
    #[must_use]
    pub fn with_categories(mut self) -> Self {
        self.has_categories = true;
        self
    }

    /// Gives pairs of a category and a broader one, for SKOS.
    #[must_use]
    pub fn category_parents(mut self, pairs: Vec<(String, String)>) -> Self {
        if let Some(whole) = &mut self.whole {
            whole.set_category_parents(&pairs);
        }
        self.category_parents = pairs;
        self
    }

    /// Names the columns of [`Entry::extra`]. Cells that have no name are not written.
    #[must_use]
    pub fn extra_columns(mut self, names: Vec<String>) -> Self {
        self.extra_columns = names;
        self
    }

    /// Adds the `example`, `source` and `definition` columns. TBX and SKOS carry quotes without being asked.
    #[must_use]
    pub fn with_quotes(mut self) -> Self {
        self.has_quotes = true;
        self
    }

    /// The entries, in the order given.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The names of the columns that its entries fill, as a TSV file has them.
    pub fn columns(&self) -> Vec<&str> {
        let mut names = vec!["term", "score", "frequency", "documents", "variants"];
        names.extend(self.has_categories.then_some("category"));
        let extras = self.extra_columns.iter().map(String::as_str);
        names.extend(extras.clone().filter(|name| !TRAILING.contains(name)));
        if self.has_quotes {
            names.extend(["example", "source", "definition"]);
        }
        names.extend(extras.filter(|name| TRAILING.contains(name)));
        names
    }

    /// The concepts that it was made from, or else its entries as concepts with ids derived from their terms.
    pub fn to_terminology(&self) -> Terminology {
        let of_entries = || {
            let concepts = self.entries.iter().map(|entry| entry.to_concept(&self.language));
            let mut terminology = Terminology::new(&self.language, concepts.collect());
            terminology.set_category_parents(&self.category_parents);
            terminology
        };
        let mut terminology = self.whole.as_deref().cloned().unwrap_or_else(of_entries);
        if self.whole.as_ref().is_none_or(|whole| whole.layout != Layout::Glossary) {
            terminology.layout = Layout::Ranked { categories: self.has_categories, quotes: self.has_quotes };
        }
        terminology.extra_columns = self.extra_columns.clone();
        terminology
    }

    /// Writes the term base. `out` need not be buffered.
    pub fn write(&self, format: Format, out: impl Write + Send) -> Result<(), Error> {
        self.prepared_for(format).write(format, out)
    }

    /// Saves the term base as [`save_atomically`](crate::save_atomically) does.
    pub fn save(&self, format: Format, path: &Path) -> Result<(), Error> {
        self.prepared_for(format).save(format, path)
    }

    /// In SKOS a ranked list has IRIs that spell out the labels, and users' graphs link to them.
    fn prepared_for(&self, format: Format) -> Terminology {
        let mut terminology = self.to_terminology();
        if format == Format::Skos && self.whole.is_none() {
            for (concept, entry) in terminology.concepts.iter_mut().zip(&self.entries) {
                concept.id = ConceptId::new(label_iri(&self.language, "term", &entry.term));
            }
            for category in &mut terminology.categories {
                category.id = CategoryId::new(label_iri(&self.language, "category", &category.name));
            }
        }
        terminology
    }
}

/// Shows the source language as entries, and still writes everything: ids, languages, statuses and notes.
impl From<Terminology> for TermBase {
    fn from(whole: Terminology) -> Self {
        let (has_categories, has_quotes) = match whole.layout {
            Layout::Ranked { categories, quotes } => (categories, quotes),
            Layout::Glossary => (true, true),
        };
        let entries =
            whole.concepts.iter().map(|concept| Entry::of_concept(concept, &whole.language)).collect();
        let (base, extra_columns) = (Self::new(&whole.language, entries), whole.extra_columns.clone());
        Self { has_categories, has_quotes, extra_columns, whole: Some(Box::new(whole)), ..base }
    }
}
