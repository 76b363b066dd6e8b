//! Spells ids as XML and RDF allow, in a way that the readers can undo.

use std::collections::HashMap;

use oxrdf::NamedNode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::model::concept::Concept;

pub(crate) const SKOS: &str = "http://www.w3.org/2004/02/skos/core#";
pub(crate) const DCTERMS: &str = "http://purl.org/dc/terms/";
const NAMESPACE: &str = "urn:termhood:";
/// Starts an XML id whose rest is percent-encoded, with a full stop for each percent sign.
const ESCAPED: &str = "_.";
const ESCAPED_IN_IDS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// A valid and distinct XML id for each concept.
pub(crate) fn xml_ids(concepts: &[&Concept]) -> Vec<String> {
    let mut uses = HashMap::new();
    let distinct = |concept: &&Concept| {
        let count = uses.entry(concept.id.clone()).and_modify(|count| *count += 1).or_insert(1);
        match *count {
            1 => xml_id(concept.id.as_str()),
            count => xml_id(&format!("{} {count}", concept.id)),
        }
    };
    concepts.iter().map(distinct).collect()
}

fn xml_id(id: &str) -> String {
    let is_name = id.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.'));
    if is_name && !id.starts_with(ESCAPED) {
        return id.to_owned();
    }
    format!("{ESCAPED}{}", utf8_percent_encode(id, ESCAPED_IN_IDS)).replace('%', ".")
}

/// The id that an XML id stands for.
pub(crate) fn from_xml_id(id: &str) -> String {
    id.strip_prefix(ESCAPED).map_or_else(|| id.to_owned(), |escaped| decoded(&escaped.replace('.', "%")))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub(crate) fn scheme_iri(language: &str) -> String {
    format!("{NAMESPACE}{}", language.replace('_', "-"))
}

/// The inverse of [`scheme_iri`].
pub(crate) fn scheme_language(iri: &str) -> Option<&str> {
    iri.strip_prefix(NAMESPACE).filter(|rest| !rest.contains(':'))
}

/// An IRI that spells out a label. `class` is `term` or `category`.
pub(crate) fn label_iri(language: &str, class: &str, label: &str) -> String {
    format!("{}:{class}:{}", scheme_iri(language), utf8_percent_encode(label, NON_ALPHANUMERIC))
}

/// An id that came from a thesaurus is an IRI already, and stays as it is. `class` is `concept` or `category`.
pub(crate) fn iri(language: &str, class: &str, id: &str) -> NamedNode {
    NamedNode::new(id).unwrap_or_else(|_| {
        let id = utf8_percent_encode(id, ESCAPED_IN_IDS);
        NamedNode::new_unchecked(format!("{}:{class}:{id}", scheme_iri(language)))
    })
}

/// The class and the id that one of termhood's own IRIs holds.
pub(crate) fn from_iri(iri: &str) -> Option<(&str, String)> {
    let (_language, rest) = iri.strip_prefix(NAMESPACE)?.split_once(':')?;
    let (class, id) = rest.split_once(':')?;
    Some((class, decoded(id)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_comes_back_from_xml_and_rdf() {
        assert_eq!(xml_id("c12.a-b"), "c12.a-b");
        assert_eq!(xml_id("12"), "_.12");
        for id in ["c12", "12", "_.12", "a b.c%20", "Größe", ""] {
            assert_eq!(from_xml_id(&xml_id(id)), id);
            assert_eq!(from_iri(iri("en", "concept", id).as_str()), Some(("concept", id.to_owned())));
        }
        assert_eq!(iri("en", "concept", "http://example.org/7").as_str(), "http://example.org/7");
    }

    #[test]
    fn concepts_with_one_id_get_distinct_xml_ids() {
        let concept = Concept::new("en", "boom");
        let ids = xml_ids(&[&concept, &concept]);
        assert!(ids[0] == concept.id.as_str() && ids[1] != ids[0]);
    }
}
