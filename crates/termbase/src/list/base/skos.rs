//! SKOS thesauri in Turtle or N-Triples.

use std::collections::HashMap;

use oxrdf::vocab::rdf;
use oxrdf::{Literal, NamedOrBlankNode, Term as Object, Triple};
use oxttl::TurtleParser;
use termhood_read::plumbing::{LanguageTag, Result, collapse, unreadable};

use crate::identifiers::{DCTERMS, SKOS, from_iri, scheme_language};
use crate::list::base::found::{Found, FoundConcept};
use crate::list::words::among;
use crate::model::concept::{Concept, Passage};
use crate::model::id::{CategoryId, ConceptId};
use crate::model::term::{Role, Status, Term};
use crate::model::terminology::Category;
use crate::remarks;

const OWL_DEPRECATED: &str = "http://www.w3.org/2002/07/owl#deprecated";
/// Gives relative IRIs a meaning where the file states no base.
const BASE: &str = "file:///";
const NOTES: &str = "note|scopeNote|editorialNote|historyNote|changeNote";
/// Properties that only tie concepts to their scheme.
const STRUCTURE: &str = "inScheme|topConceptOf|hasTopConcept";

pub(in crate::list) fn read(text: &str) -> Result<Found> {
    let damaged = |cause: String| unreadable(format!("damaged Turtle ({cause}); export it again"));
    let parser = TurtleParser::new().with_base_iri(BASE).map_err(|error| damaged(error.to_string()))?;
    let (mut parser, mut graph) = (parser.low_level(), Graph::default());
    // Line by line, so that each concept knows where it starts.
    for (line, piece) in (1..).zip(text.split_inclusive('\n').map(Some).chain([None])) {
        match piece {
            Some(piece) => parser.extend_from_slice(piece.as_bytes()),
            None => parser.end(),
        }
        while let Some(triple) = parser.parse_next() {
            graph.add(triple.map_err(|error| damaged(error.to_string()))?, line);
        }
    }
    let found = graph.finish();
    if found.concepts.is_empty() && found.language.is_none() {
        return Err(unreadable("no concept has a skos:prefLabel; export the thesaurus as plain SKOS"));
    }
    Ok(found)
}

/// Something that statements are made about.
struct Resource {
    concept: Concept,
    line: usize,
    is_category: bool,
    /// A scheme or collection has labels too, and is no concept.
    is_container: bool,
    is_withdrawn: bool,
    /// Positions of resources.
    broader: Vec<usize>,
    /// Whether a source that follows belongs to an example, and not to a definition.
    was_example_last: bool,
}

#[derive(Default)]
struct Graph {
    resources: Vec<Resource>,
    positions: HashMap<NamedOrBlankNode, usize>,
    found: Found,
}

impl Graph {
    fn position(&mut self, node: NamedOrBlankNode, line: usize) -> usize {
        *self.positions.entry(node).or_insert_with_key(|node| {
            let iri = if let NamedOrBlankNode::NamedNode(node) = node { node.as_str() } else { "" };
            let (is_category, id) = match from_iri(iri) {
                Some((class @ ("category" | "concept"), id)) => (class == "category", id),
                _ => (false, iri.to_owned()),
            };
            self.found.language = self.found.language.take().or(scheme_language(iri).map(str::to_owned));
            self.resources.push(Resource {
                concept: Concept::with_id(ConceptId::new(id)),
                line,
                is_category,
                is_container: false,
                is_withdrawn: false,
                broader: Vec::new(),
                was_example_last: false,
            });
            self.resources.len() - 1
        })
    }

    fn add(&mut self, Triple { subject, predicate, object }: Triple, line: usize) {
        let subject = self.position(subject, line);
        let property = predicate.as_str().strip_prefix(SKOS).unwrap_or(predicate.as_str());
        let is_understood = match object {
            Object::Literal(literal) => self.resources[subject].take(property, &literal).is_some(),
            Object::NamedNode(class) if predicate == rdf::TYPE => {
                let class = class.as_str().strip_prefix(SKOS).unwrap_or_default();
                self.resources[subject].is_container |=
                    among("ConceptScheme|Collection|OrderedCollection", class);
                true
            }
            Object::NamedNode(other) if matches!(property, "broader" | "narrower") => {
                let other = self.position(other.into(), line);
                let (below, above) = if property == "broader" { (subject, other) } else { (other, subject) };
                self.resources[below].broader.push(above);
                true
            }
            _ => among(STRUCTURE, property),
        };
        if !is_understood && !self.resources[subject].is_container {
            let name = property.rsplit(['#', '/']).next().unwrap_or(property);
            self.found.listed.ignore(format!("the property `{name}`"));
        }
    }

    fn finish(mut self) -> Found {
        let name = |resource: &Resource| {
            resource.concept.terms.first().map_or(String::new(), |term| term.text.clone())
        };
        let known: Vec<_> = self
            .resources
            .iter()
            .map(|resource| (resource.is_category, resource.concept.id.clone(), name(resource)))
            .collect();
        for (position, mut resource) in self.resources.into_iter().enumerate() {
            if resource.is_container || resource.concept.terms.is_empty() {
                continue;
            }
            // A link may be stated from both of its ends.
            resource.broader.sort_unstable();
            resource.broader.dedup();
            for (is_category, id, name) in resource.broader.iter().map(|&above| &known[above]) {
                match is_category {
                    true => resource.concept.categories.push(name.clone()),
                    false => resource.concept.broader.push(id.clone()),
                }
            }
            if resource.is_category {
                let (_, id, name) = &known[position];
                let (id, name) = (CategoryId::new(id.as_str()), name.clone());
                self.found.listed.categories.push(Category {
                    id,
                    name,
                    broader: resource.concept.categories,
                });
            } else {
                self.found.concepts.push(resource.finish());
            }
        }
        self.found.concepts.sort_by_key(|found| found.line);
        self.found
    }
}

impl Resource {
    /// Records a statement, or returns `None` if it has no place in a concept.
    fn take(&mut self, property: &str, literal: &Literal) -> Option<()> {
        let (concept, text) = (&mut self.concept, collapse(literal.value()));
        let language = literal.language().map(|tag| LanguageTag::new(tag).to_string()).unwrap_or_default();
        match property {
            _ if text.is_empty() => {}
            "prefLabel" => concept.terms.push(Term::new(language, text).with_status(Status::Preferred)),
            "altLabel" => concept.terms.push(Term::new(language, text)),
            "hiddenLabel" => concept.terms.push(Term::new(language, text).with_role(Role::Inflection)),
            "definition" | "example" => {
                self.was_example_last = property == "example";
                let passages =
                    if self.was_example_last { &mut concept.examples } else { &mut concept.definitions };
                passages.push(Passage::new(language, text, ""));
            }
            OWL_DEPRECATED => self.is_withdrawn = matches!(text.as_str(), "true" | "1"),
            _ if among(NOTES, property) => concept.notes.push(text),
            _ if property.strip_prefix(DCTERMS) == Some("source") => {
                let passages =
                    if self.was_example_last { &mut concept.examples } else { &mut concept.definitions };
                passages.last_mut()?.source = text;
            }
            _ => return None,
        }
        Some(())
    }

    fn finish(self) -> FoundConcept {
        let mut concept = self.concept;
        let notes = concept.notes.extract_if(.., |note| note.starts_with(remarks::DEPRECATED));
        let deprecated: Vec<_> = notes.map(|note| note[remarks::DEPRECATED.len()..].to_owned()).collect();
        for term in &mut concept.terms {
            if self.is_withdrawn || (term.role == Role::Inflection && deprecated.contains(&term.text)) {
                *term = Term::new(&term.language, &term.text).with_status(Status::Deprecated).confirmed();
            }
        }
        remarks::return_notes_to_terms(&mut concept);
        FoundConcept { concept, line: self.line }
    }
}
