//! A user's list or term base, as the entries of a glossary.

use std::path::Path;

use termhood_engine::{Error, Observer, Result};
use termhood_lang::{Language, detect};
use termhood_read::Options;
use termhood_termbase::Concept;
use termhood_termbase::list::{ListKind, ListedConcept, read_base};

/// The concepts to give to [`Glossary::entries`](crate::Glossary::entries).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entries {
    /// The code of their language.
    pub language: String,
    /// Each has the term that the list gives as its first.
    pub concepts: Vec<Concept>,
}

/// The language that was asked for, or else the one that the terms seem to be in.
fn language_of<'a>(
    asked: Option<&str>,
    terms: impl Iterator<Item = &'a str>,
    observer: &dyn Observer,
) -> Result<String> {
    if let Some(code) = asked {
        return Ok(Language::new(code)?.code().into());
    }
    let text = terms.collect::<Vec<_>>().join(" ");
    let detected = detect([text.as_str()]).filter(Language::has_pack);
    let code = detected.as_ref().map_or("en", Language::code);
    observer.notice(&format!("taking the terms to be in `{code}` (see --lang)"));
    Ok(code.into())
}

/// The entry's concept, with its own term first and under the tag `language`.
fn concept(entry: ListedConcept, language: &str) -> Concept {
    let ListedConcept { mut concept, row, language: listed, .. } = entry;
    let passages =
        concept.definitions.iter_mut().chain(&mut concept.examples).map(|passage| &mut passage.language);
    let tags = concept.terms.iter_mut().map(|term| &mut term.language).chain(passages);
    tags.filter(|tag| **tag == listed).for_each(|tag| *tag = language.into());
    concept.terms.sort_by_key(|term| term.language != language || term.text != row.term);
    concept
}

impl Entries {
    /// Reads a list or term base. `observer` hears of any column or field that is ignored.
    pub fn read(path: &Path, language: Option<&str>, observer: &dyn Observer) -> Result<Self> {
        let options = language.into_iter().fold(Options::default(), Options::language);
        let listed = read_base(path, ListKind::Terms, &options)?;
        if listed.entries.is_empty() {
            return Err(Error::Examples(format!("{}: the list has no terms", path.display())));
        }
        if !listed.ignored.is_empty() {
            observer.notice(&format!("{}: ignored {}", path.display(), listed.ignored.join(", ")));
        }
        let language =
            language_of(language, listed.entries.iter().map(|entry| entry.row.term.as_str()), observer)?;
        let concepts = listed.entries.into_iter().map(|entry| concept(entry, &language)).collect();
        Ok(Self { language, concepts })
    }

    /// One entry for each term.
    pub fn of_terms(terms: &[String], language: Option<&str>, observer: &dyn Observer) -> Result<Self> {
        let language = language_of(language, terms.iter().map(String::as_str), observer)?;
        let concepts = terms.iter().map(|term| Concept::new(&language, term)).collect();
        Ok(Self { language, concepts })
    }
}
