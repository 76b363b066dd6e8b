//! A SKOS concept scheme in Turtle, with each category as a broader concept of its terms.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::text::one_line;
use crate::{Error, TermBase};

const PREFIXES: &str = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n\
                        @prefix dcterms: <http://purl.org/dc/terms/> .\n";

pub(crate) fn write(base: &TermBase, out: &mut dyn Write) -> Result<(), Error> {
    let language = base.language_tag()?;
    let mut turtle = Turtle { out, scheme: format!("urn:termhood:{language}"), language };
    write!(turtle.out, "{PREFIXES}\n<{}> a skos:ConceptScheme", turtle.scheme)?;

    for (category, parents) in categories(base) {
        turtle.concept("category", category, parents)?;
    }
    for entry in base.entries() {
        turtle.concept("term", &entry.term, entry.category.as_deref())?;
        // SKOS forbids a label to be both preferred and alternative.
        for variant in entry.variants.iter().filter(|variant| one_line(variant) != one_line(&entry.term)) {
            turtle.in_language("skos:altLabel", variant)?;
        }
        for (property, quote) in [("skos:definition", &entry.definition), ("skos:example", &entry.example)] {
            let Some(quote) = quote else { continue };
            turtle.in_language(property, &quote.text)?;
            if !quote.source.is_empty() {
                turtle.literal("dcterms:source", &quote.source)?;
            }
        }
        turtle.literal("skos:note", &base.note(entry))?;
    }
    Ok(turtle.out.write_all(b" .\n")?)
}

/// Every category that an entry or the hierarchy names, with its parents.
fn categories(base: &TermBase) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut categories = BTreeMap::<_, BTreeSet<_>>::new();
    for category in base.entries().iter().filter_map(|entry| entry.category.as_deref()) {
        categories.entry(category).or_default();
    }
    for (child, parent) in base.category_parents.iter().filter(|(child, parent)| child != parent) {
        categories.entry(parent).or_default();
        categories.entry(child).or_default().insert(parent.as_str());
    }
    categories
}

struct Turtle<'a> {
    out: &'a mut dyn Write,
    scheme: String,
    language: String,
}

impl Turtle<'_> {
    /// Made from the label, so that a concept keeps its identity from one export to the next.
    fn iri(&self, kind: &str, label: &str) -> String {
        format!("<{}:{kind}:{}>", self.scheme, utf8_percent_encode(label, NON_ALPHANUMERIC))
    }

    /// Ends the previous subject and starts a concept.
    fn concept<'a>(
        &mut self,
        kind: &str,
        label: &str,
        broader: impl IntoIterator<Item = &'a str>,
    ) -> io::Result<()> {
        write!(
            self.out,
            " .\n\n{} a skos:Concept ;\n  skos:inScheme <{}>",
            self.iri(kind, label),
            self.scheme
        )?;
        let mut broader = broader.into_iter().peekable();
        if broader.peek().is_none() {
            write!(self.out, " ;\n  skos:topConceptOf <{}>", self.scheme)?;
        }
        for category in broader {
            write!(self.out, " ;\n  skos:broader {}", self.iri("category", category))?;
        }
        self.in_language("skos:prefLabel", label)
    }

    fn literal(&mut self, property: &str, text: &str) -> io::Result<()> {
        write!(self.out, " ;\n  {property} \"{}\"", one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
    }

    fn in_language(&mut self, property: &str, text: &str) -> io::Result<()> {
        self.literal(property, text)?;
        write!(self.out, "@{}", self.language)
    }
}
