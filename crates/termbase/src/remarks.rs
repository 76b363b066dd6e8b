//! Notes in fixed words, for what neither TBX-Basic nor SKOS has a field. The readers understand them again.

use crate::cell::Cell;
use crate::model::concept::{Concept, Figures, Kind, Passage};
use crate::model::term::{Origin, Term};
use crate::model::terminology::Terminology;
use crate::rows::Value;
use crate::text::{Number, one_line};

pub(crate) const BROADER: &str = "broader concept: ";
pub(crate) const DEPRECATED: &str = "deprecated term: ";
pub(crate) const DO_NOT_TRANSLATE: &str = "do not translate";
const KIND: &str = "kind: ";
const CONFIRMED: &str = "confirmed: ";
/// What a person can confirm, apart from terms.
const PARTS: [&str; 4] = ["definition", "example", "category", "broader"];

pub(crate) fn on_concept(concept: &Concept, base: &Terminology) -> Vec<String> {
    let mut remarks = Vec::new();
    if concept.do_not_translate {
        remarks.push(DO_NOT_TRANSLATE.to_owned());
    }
    if concept.kind != Kind::Term {
        remarks.push(format!("{KIND}{}", concept.kind.name()));
    }
    let confirmed = confirmed_parts(concept);
    if !confirmed.is_empty() {
        remarks.push(format!("{CONFIRMED}{}", confirmed.join(", ")));
    }
    let mut facts = Vec::new();
    if let Some(Figures { score, frequency, documents }) = concept.figures {
        facts.push(format!("score: {}; frequency: {frequency}; documents: {documents}", Number(score)));
    }
    for (name, cell) in
        base.extra_columns.iter().zip(&concept.extra).filter(|(_, cell)| **cell != Cell::Empty)
    {
        facts.push(format!("{}: {}", one_line(name), Value::from(Some(cell))));
    }
    remarks.extend((!facts.is_empty()).then(|| facts.join("; ")));
    remarks
}

pub(crate) fn on_term(term: &Term) -> Option<String> {
    let confidence = term.confidence.map(|confidence| format!("confidence: {}", Number(confidence)));
    let facts: Vec<_> =
        confidence.into_iter().chain(term.count.map(|count| format!("segments: {count}"))).collect();
    (!facts.is_empty()).then(|| facts.join("; "))
}

/// The parts that a person has confirmed, apart from terms, which show it by their status.
pub(crate) fn confirmed_parts(concept: &Concept) -> Vec<&'static str> {
    let first = |passages: &[Passage]| passages.first().map(|passage| passage.origin);
    let origins = [
        first(&concept.definitions),
        first(&concept.examples),
        concept.categories.first().map(|_| concept.category_origin),
        concept.broader.first().map(|_| concept.broader_origin),
    ];
    PARTS
        .into_iter()
        .zip(origins)
        .filter(|(_, origin)| *origin == Some(Origin::Confirmed))
        .map(|(part, _)| part)
        .collect()
}

/// Takes the remarks out of a concept's notes and puts them where they came from. Returns the further columns.
///
/// A concept with figures is one that termhood wrote, and in it only what is marked has been confirmed. Any other
/// term base is people's work throughout.
pub(crate) fn restore(concept: &mut Concept) -> Vec<(String, String)> {
    let (mut confirmed, mut columns) = (Vec::new(), Vec::new());
    for note in std::mem::take(&mut concept.notes) {
        if note.eq_ignore_ascii_case(DO_NOT_TRANSLATE) {
            concept.do_not_translate = true;
        } else if let Some(kind) = note.strip_prefix(KIND).and_then(Kind::from_name) {
            concept.kind = kind;
        } else if let Some(parts) =
            note.strip_prefix(CONFIRMED).filter(|parts| parts.split(", ").all(|part| PARTS.contains(&part)))
        {
            confirmed.extend(parts.split(", ").map(str::to_owned));
        } else if let Some((figures, further)) = figures_in(&note) {
            (concept.figures, columns) = (Some(figures), further);
        } else {
            concept.notes.push(note);
        }
    }
    concept.terms.iter_mut().for_each(restore_term);
    let is_peoples = concept.figures.is_none();
    confirm(concept, |part| is_peoples || confirmed.iter().any(|named| named == part));
    for term in concept.terms.iter_mut().filter(|term| is_peoples && term.confidence.is_none()) {
        term.origin = Origin::Confirmed;
    }
    columns
}

fn facts(note: &str) -> impl Iterator<Item = (&str, &str)> {
    note.split("; ").map(|fact| fact.split_once(": ").unwrap_or((fact, "")))
}

fn figures_in(note: &str) -> Option<(Figures, Vec<(String, String)>)> {
    let mut facts = facts(note);
    let mut next = |name: &str| facts.next().filter(|&(found, _)| found == name).map(|(_, value)| value);
    let figures = Figures::new(
        next("score")?.parse().ok()?,
        next("frequency")?.parse().ok()?,
        next("documents")?.parse().ok()?,
    );
    Some((figures, facts.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()))
}

fn restore_term(term: &mut Term) {
    let Some(note) = term.notes.last() else { return };
    let value = |name: &str| facts(note).find(|&(found, _)| found == name).map(|(_, value)| value);
    let confidence = value("confidence").and_then(|value| value.parse().ok());
    let count = value("segments").and_then(|value| value.parse().ok());
    if on_term(&Term { confidence, count, ..Term::default() }).as_ref() == Some(note) {
        (term.confidence, term.count) = (confidence, count);
        term.notes.pop();
    }
}

/// The inverse of [`confirmed_parts`].
pub(crate) fn confirm(concept: &mut Concept, is_confirmed: impl Fn(&str) -> bool) {
    let [definition, example, category, broader] =
        PARTS.map(|part| if is_confirmed(part) { Origin::Confirmed } else { Origin::Proposed });
    concept.definitions.iter_mut().for_each(|passage| passage.origin = definition);
    concept.examples.iter_mut().for_each(|passage| passage.origin = example);
    if !concept.categories.is_empty() {
        concept.category_origin = category;
    }
    if !concept.broader.is_empty() {
        concept.broader_origin = broader;
    }
}

/// Tables and SKOS have notes only on concepts, so a note on a term starts with that term and a colon.
pub(crate) fn return_notes_to_terms(concept: &mut Concept) {
    concept.notes.retain(|note| {
        let rest = |term: &Term| note.strip_prefix(&term.text)?.strip_prefix(": ").map(str::to_owned);
        let about = concept.terms.iter_mut().find_map(|term| Some((rest(term)?, term)));
        about.map(|(rest, term)| term.notes.push(rest)).is_none()
    });
}
