//! Chooses the source language of a term base, and gives each concept's entry in it.

use std::collections::{BTreeSet, HashMap, HashSet};

use termhood_read::plumbing::{LanguageTag, Result, no_such_language};

use crate::list::base::found::{Found, FoundConcept};
use crate::list::listed::{Listed, ListedConcept, UNKNOWN_LANGUAGE};
use crate::list::row::{ListKind, Row};
use crate::model::concept::{Concept, Standing};
use crate::model::id::ConceptId;
use crate::model::term::{Origin, Role, Status, Term};
use crate::remarks;

pub(in crate::list) fn in_language(
    found: Found,
    kind: ListKind,
    wanted: Option<&LanguageTag>,
) -> Result<Listed> {
    let source = Source::choose(&found, wanted)?;
    let mut listed = Listed { language: source.best.to_string(), is_base: true, ..found.listed };
    let mut elsewhere = 0;
    for FoundConcept { mut concept, line } in found.concepts {
        let has_stored_id = !concept.id.as_str().is_empty();
        let other = remarks::restore(&mut concept);
        concept
            .terms
            .iter_mut()
            .filter(|term| term.language.is_empty())
            .for_each(|term| term.language = listed.language.clone());
        let row = source.row(&concept, kind, line);
        complete(&mut concept, found.language.as_deref().unwrap_or(&listed.language), row.as_ref());
        match row {
            Some((row, language)) => listed.entries.push(ListedConcept {
                concept,
                row,
                language,
                has_stored_id,
                broader_terms: Vec::new(),
                other,
            }),
            None if concept.terms.is_empty() => {}
            None => {
                elsewhere += 1;
                listed.unlisted.push(concept);
            }
        }
    }
    if elsewhere > 0 {
        listed.ignore(format!("the entries with no term in {} ({elsewhere})", listed.language));
    }
    name_broader(&mut listed.entries);
    set_forbidden_aside(&mut listed, kind);
    Ok(listed)
}

struct Source {
    wanted: LanguageTag,
    /// The file's nearest tag to that.
    best: LanguageTag,
    /// The file's tags for that language, in any region.
    related: Vec<LanguageTag>,
}

impl Source {
    fn choose(found: &Found, wanted: Option<&LanguageTag>) -> Result<Self> {
        let mut seen = HashSet::new();
        let terms = found.concepts.iter().flat_map(|found| &found.concept.terms);
        let tags =
            terms.map(|term| term.language.as_str()).filter(|tag| !tag.is_empty() && seen.insert(*tag));
        let mut offered: Vec<_> = tags.map(LanguageTag::new).collect();
        let stated =
            found.language.as_deref().map(LanguageTag::new).filter(|tag| tag.best_among(&offered).is_some());
        let wanted = wanted.or(stated.as_ref()).or(offered.first()).cloned();
        let wanted = wanted.unwrap_or_else(|| LanguageTag::new(UNKNOWN_LANGUAGE));
        if offered.is_empty() {
            offered.push(wanted.clone());
        }
        let Some(best) = wanted.best_among(&offered).cloned() else {
            return Err(no_such_language(wanted.as_str(), BTreeSet::from_iter(offered)));
        };
        offered.retain(|tag| tag.is_same_language(&wanted));
        Ok(Self { wanted, best, related: offered })
    }

    /// The concept's terms in the source language, the best first. A region counts only if it matches exactly.
    fn terms<'a>(&self, concept: &'a Concept) -> Vec<&'a Term> {
        let has = |tag: &&LanguageTag| concept.terms_in(tag.as_str()).next().is_some();
        let Some(nearest) = self.wanted.best_among(self.related.iter().filter(has)) else {
            return Vec::new();
        };
        let is_exact = *nearest == self.wanted && nearest.as_str() != nearest.language();
        let is_related = |term: &&Term| self.related.iter().any(|tag| tag.as_str() == term.language);
        let mut terms: Vec<_> = concept.terms.iter().filter(is_related).collect();
        terms.retain(|term| !is_exact || term.language == nearest.as_str());
        terms.sort_by_key(|term| {
            (
                term.role == Role::Inflection,
                !term.is_allowed(),
                term.language != nearest.as_str(),
                term.status,
            )
        });
        terms
    }

    /// The row, and the tag of its term.
    fn row(&self, concept: &Concept, kind: ListKind, line: usize) -> Option<(Row, String)> {
        let terms = self.terms(concept);
        let best = *terms.first()?;
        // A deprecated synonym must not come back from a project as an admitted one.
        let is_variant =
            |term: &&Term| kind != ListKind::Labels || (term.is_allowed() && term.role != Role::Inflection);
        let mut seen = HashSet::from([&best.text]);
        let variants =
            terms.into_iter().filter(is_variant).map(|term| &term.text).filter(|text| seen.insert(text));
        let languages =
            [best.language.as_str()].into_iter().chain(self.related.iter().map(LanguageTag::as_str));
        let definition = languages.chain([""]).find_map(|language| concept.definition(language));
        let row = Row {
            term: best.text.clone(),
            variants: variants.cloned().collect(),
            preferred: (best.status == Status::Preferred).then(|| best.text.clone()),
            category: concept.categories.first().cloned(),
            decision: (kind == ListKind::Labels).then_some(best.is_allowed()),
            definition: definition.map(|definition| definition.text.clone()),
            line,
        };
        Some((row, best.language.clone()))
    }
}

/// Fills in what the file left open: the id, the language of concept-level text, and the standing.
fn complete(concept: &mut Concept, own_language: &str, row: Option<&(Row, String)>) {
    if concept.id.as_str().is_empty() {
        let first = concept.terms.first().map(|term| (&term.language, &term.text));
        if let Some((language, term)) = row.map(|(row, language)| (language, &row.term)).or(first) {
            concept.id = ConceptId::derived(language, term);
        }
    }
    // A definition in a language's own section comes before one for the whole concept.
    concept.definitions.sort_by_key(|definition| definition.language.is_empty());
    let is_own = |tag: &&String| tag.split('-').next() == own_language.split('-').next();
    let tag =
        concept.terms.iter().map(|term| &term.language).find(is_own).map_or(own_language, String::as_str);
    for passage in concept.definitions.iter_mut().chain(&mut concept.examples) {
        if passage.language.is_empty() {
            passage.language = tag.to_owned();
        }
    }
    let headword = row.and_then(|(_, language)| concept.headword(language));
    if headword.is_some_and(|term| term.origin == Origin::Confirmed) {
        concept.standing = Standing::Accepted;
    }
}

fn name_broader(entries: &mut [ListedConcept]) {
    if entries.iter().all(|entry| entry.concept.broader.is_empty()) {
        return;
    }
    let terms: HashMap<_, _> =
        entries.iter().map(|entry| (entry.concept.id.clone(), entry.row.term.clone())).collect();
    for entry in entries {
        entry.broader_terms = entry.concept.broader.iter().filter_map(|id| terms.get(id).cloned()).collect();
    }
}

/// A concept with only deprecated terms is no seed. Nor does it reject a word that is right for another concept.
fn set_forbidden_aside(listed: &mut Listed, kind: ListKind) {
    if !matches!(kind, ListKind::Seeds | ListKind::Labels) {
        return;
    }
    let is_allowed = |entry: &ListedConcept| entry.concept.terms_in(&entry.language).any(Term::is_allowed);
    let allowed = listed.entries.iter().filter(|entry| is_allowed(entry));
    let forms = allowed.flat_map(|entry| [&entry.row.term].into_iter().chain(&entry.row.variants));
    let allowed: HashSet<_> = forms.map(|form| form.to_lowercase()).collect();
    for entry in std::mem::take(&mut listed.entries) {
        let Row { term, line, .. } = &entry.row;
        if is_allowed(&entry) || (kind == ListKind::Labels && !allowed.contains(&term.to_lowercase())) {
            listed.entries.push(entry);
            continue;
        }
        if kind == ListKind::Labels {
            listed.ignore(format!(
                "the entry in line {line}, which deprecates `{term}` where another allows it"
            ));
        }
        listed.unlisted.push(entry.concept);
    }
}
