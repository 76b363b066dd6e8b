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
    let parts = [
        ("definition", first(&concept.definitions)),
        ("example", first(&concept.examples)),
        ("category", concept.categories.first().map(|_| concept.category_origin)),
        ("broader", concept.broader.first().map(|_| concept.broader_origin)),
    ];
    parts.into_iter().filter(|(_, origin)| *origin == Some(Origin::Confirmed)).map(|(part, _)| part).collect()
}
