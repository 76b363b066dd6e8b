//! A SKOS concept scheme in Turtle, with each category as a broader concept of its terms.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, Write};

use oxrdf::vocab::rdf;
use oxrdf::{Literal, NamedNode, TermRef, TripleRef};
use oxttl::TurtleSerializer;
use oxttl::turtle::WriterTurtleSerializer;

use crate::error::Error;
use crate::identifiers::{DCTERMS, SKOS, iri, scheme_iri};
use crate::model::concept::Concept;
use crate::model::id::CategoryId;
use crate::model::term::Role;
use crate::remarks;
use crate::text::one_line;
use crate::writers::delivery::{Delivery, Language};

fn skos(name: &str) -> NamedNode {
    NamedNode::new_unchecked(format!("{SKOS}{name}"))
}

fn dcterms(name: &str) -> NamedNode {
    NamedNode::new_unchecked(format!("{DCTERMS}{name}"))
}

pub(crate) fn write(delivery: &Delivery, out: &mut dyn Write) -> Result<(), Error> {
    let languages = delivery.languages()?;
    let source = &languages[0];
    let serializer = TurtleSerializer::new().with_prefix("skos", SKOS);
    let serializer = serializer.and_then(|serializer| serializer.with_prefix("dcterms", DCTERMS));
    let scheme = NamedNode::new_unchecked(scheme_iri(&source.tag));
    let turtle = serializer.map_err(io::Error::other)?.for_writer(out);
    let mut graph = Graph { turtle, subject: scheme.clone(), scheme };
    graph.add(rdf::TYPE.into(), &skos("ConceptScheme"))?;
    if !delivery.base.title.is_empty() {
        graph.plain(dcterms("title"), &delivery.base.title)?;
    }

    let categories = categories(delivery, &source.tag);
    for (name, (subject, parents)) in &categories {
        graph.start_concept(subject.clone(), parents.iter().map(|parent| categories[parent].0.clone()))?;
        graph.in_language("prefLabel", name, source)?;
    }
    let concept_iri = |concept: &Concept| iri(&source.tag, "concept", concept.id.as_str());
    for concept in &delivery.concepts {
        let classes = concept.categories.iter().map(|name| categories[name.as_str()].0.clone());
        let broader = delivery.broader(concept).map(|position| concept_iri(delivery.concepts[position]));
        graph.start_concept(concept_iri(concept), classes.chain(broader))?;
        for language in &languages {
            graph.labels(concept, language)?;
            graph.passages(concept, language)?;
        }
        for note in concept.notes.iter().chain(&remarks::on_concept(concept, delivery.base)) {
            graph.plain(skos("note"), note)?;
        }
    }
    graph.turtle.finish()?;
    Ok(())
}

/// Every category that a concept or the hierarchy names, with its IRI and its parents.
fn categories<'a>(
    delivery: &Delivery<'a>,
    language: &str,
) -> BTreeMap<&'a str, (NamedNode, BTreeSet<&'a str>)> {
    let mut categories = BTreeMap::new();
    let listed = &delivery.base.categories;
    for category in listed {
        let parents = category.broader.iter().filter(|&parent| *parent != category.name).map(String::as_str);
        let subject = iri(language, "category", category.id.as_str());
        categories.insert(category.name.as_str(), (subject, parents.collect()));
    }
    let parents = listed.iter().flat_map(|category| &category.broader);
    for name in parents.chain(delivery.concepts.iter().flat_map(|concept| &concept.categories)) {
        let implied =
            || (iri(language, "category", CategoryId::derived(language, name).as_str()), BTreeSet::new());
        categories.entry(name).or_insert_with(implied);
    }
    categories
}

struct Graph<'a> {
    turtle: WriterTurtleSerializer<&'a mut dyn Write>,
    scheme: NamedNode,
    /// What the next statements are about.
    subject: NamedNode,
}

impl Graph<'_> {
    fn start_concept(
        &mut self,
        subject: NamedNode,
        broader: impl Iterator<Item = NamedNode>,
    ) -> io::Result<()> {
        self.subject = subject;
        let scheme = self.scheme.clone();
        self.add(rdf::TYPE.into(), &skos("Concept"))?;
        self.add(skos("inScheme"), &scheme)?;
        let mut broader = broader.peekable();
        if broader.peek().is_none() {
            self.add(skos("topConceptOf"), &scheme)?;
        }
        broader.try_for_each(|above| self.add(skos("broader"), &above))
    }

    fn labels(&mut self, concept: &Concept, language: &Language) -> io::Result<()> {
        // SKOS forbids a label to be more than one of preferred, alternative and hidden.
        let mut written = HashSet::new();
        let inflections = concept.terms_in(language.name).filter(|term| term.role == Role::Inflection);
        for term in concept.listed_terms(language.name).into_iter().chain(inflections) {
            let property = match term.is_allowed() && term.role != Role::Inflection {
                true if written.is_empty() => "prefLabel",
                true => "altLabel",
                false => "hiddenLabel",
            };
            if written.insert(one_line(&term.text)) {
                self.in_language(property, &term.text, language)?;
            }
            if !term.is_allowed() {
                self.in_language("scopeNote", &format!("{}{}", remarks::DEPRECATED, term.text), language)?;
            }
            for note in &term.notes {
                self.in_language("scopeNote", &format!("{}: {note}", term.text), language)?;
            }
        }
        Ok(())
    }

    fn passages(&mut self, concept: &Concept, language: &Language) -> io::Result<()> {
        let definition = concept.definition(language.name).map(|definition| ("definition", definition));
        let examples = concept.examples.iter().filter(|example| example.language == language.name);
        for (property, passage) in definition.into_iter().chain(examples.map(|example| ("example", example)))
        {
            self.in_language(property, &passage.text, language)?;
            if !passage.source.is_empty() {
                self.plain(dcterms("source"), &passage.source)?;
            }
        }
        Ok(())
    }

    fn in_language(&mut self, property: &str, text: &str, language: &Language) -> io::Result<()> {
        self.add(
            skos(property),
            &Literal::new_language_tagged_literal_unchecked(one_line(text), &language.tag),
        )
    }

    fn plain(&mut self, property: NamedNode, text: &str) -> io::Result<()> {
        self.add(property, &Literal::new_simple_literal(one_line(text)))
    }

    fn add<'o>(&mut self, property: NamedNode, object: impl Into<TermRef<'o>>) -> io::Result<()> {
        self.turtle.serialize_triple(TripleRef::new(&self.subject, &property, object.into()))
    }
}
