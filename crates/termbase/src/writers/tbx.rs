//! TBX-Basic. Its two versions differ in their elements' names and little else.

use std::io::{self, Write};

use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::error::Error;
use crate::identifiers::xml_ids;
use crate::model::concept::{Concept, Passage};
use crate::model::term::{Gender, Origin, Role, Status, Term};
use crate::remarks;
use crate::text::one_line;
use crate::writers::delivery::{Delivery, Language};

type Xml<'a> = quick_xml::Writer<&'a mut dyn Write>;

pub(crate) struct Version {
    root: &'static str,
    attributes: &'static [(&'static str, &'static str)],
    header: &'static str,
    /// The file that lists the data categories, which version 2 must name.
    constraints: Option<&'static str>,
    concept: &'static str,
    language: &'static str,
    term: &'static str,
}

pub(crate) const VERSION_2: Version = Version {
    root: "martif",
    attributes: &[("type", "TBX-Basic")],
    header: "martifHeader",
    constraints: Some("TBXBasicXCSV02.xcs"),
    concept: "termEntry",
    language: "langSet",
    term: "tig",
};

pub(crate) const VERSION_3: Version = Version {
    root: "tbx",
    attributes: &[("xmlns", "urn:iso:std:iso:30042:ed-2"), ("type", "TBX-Basic"), ("style", "dca")],
    header: "tbxHeader",
    constraints: None,
    concept: "conceptEntry",
    language: "langSec",
    term: "termSec",
};

pub(crate) fn write(delivery: &Delivery, version: &Version, out: &mut dyn Write) -> Result<(), Error> {
    if delivery.concepts.is_empty() {
        return Err(Error::DoesNotFit("there are no terms, and a TBX file needs at least one".into()));
    }
    let document =
        Document { delivery, version, languages: delivery.languages()?, ids: xml_ids(&delivery.concepts) };
    let mut xml = Xml::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let attributes = [version.attributes, &[("xml:lang", &document.languages[0].tag)]].concat();
    parent(&mut xml, version.root, &attributes, |xml| {
        parent(xml, version.header, &[], |xml| document.header(xml))?;
        parent(xml, "text", &[], |xml| parent(xml, "body", &[], |xml| document.body(xml)))
    })?;
    Ok(xml.into_inner().write_all(b"\n")?)
}

struct Document<'a> {
    delivery: &'a Delivery<'a>,
    version: &'a Version,
    /// The source language first, since some tools take languages by position.
    languages: Vec<Language<'a>>,
    /// One for each concept.
    ids: Vec<String>,
}

impl Document<'_> {
    fn header(&self, xml: &mut Xml) -> io::Result<()> {
        let title = &self.delivery.base.title;
        parent(xml, "fileDesc", &[], |xml| {
            if !title.is_empty() {
                parent(xml, "titleStmt", &[], |xml| leaf(xml, "title", None, title))?;
            }
            parent(xml, "sourceDesc", &[], |xml| leaf(xml, "p", None, "Exported by termhood"))
        })?;
        match self.version.constraints {
            Some(file) => parent(xml, "encodingDesc", &[], |xml| leaf(xml, "p", Some("XCSURI"), file)),
            None => Ok(()),
        }
    }

    fn body(&self, xml: &mut Xml) -> io::Result<()> {
        for (concept, id) in self.delivery.concepts.iter().zip(&self.ids) {
            parent(xml, self.version.concept, &[("id", id)], |xml| self.concept(xml, concept))?;
        }
        Ok(())
    }

    fn concept(&self, xml: &mut Xml, concept: &Concept) -> io::Result<()> {
        for category in &concept.categories {
            leaf(xml, "descrip", Some("subjectField"), category)?;
        }
        for note in concept.notes.iter().chain(&remarks::on_concept(concept, self.delivery.base)) {
            leaf(xml, "note", None, note)?;
        }
        // TBX-Basic has no relations but the cross-reference, so its text says which this is.
        for position in self.delivery.broader(concept) {
            let label = self.delivery.label(self.delivery.concepts[position]);
            let attributes = [("type", "crossReference"), ("target", &self.ids[position])];
            let text = format!("{}{}", remarks::BROADER, one_line(label));
            xml.create_element("ref")
                .with_attributes(attributes)
                .write_text_content(BytesText::new(&text))?;
        }
        self.languages.iter().try_for_each(|language| self.language(xml, concept, language))
    }

    fn language(&self, xml: &mut Xml, concept: &Concept, language: &Language) -> io::Result<()> {
        let terms = concept.listed_terms(language.name);
        let Some((first, others)) = terms.split_first() else { return Ok(()) };
        parent(xml, self.version.language, &[("xml:lang", &language.tag)], |xml| {
            if let Some(definition) = concept.definition(language.name) {
                passage(xml, "definition", definition)?;
            }
            parent(xml, self.version.term, &[], |xml| {
                term(xml, first)?;
                let mut examples =
                    concept.examples.iter().filter(|example| example.language == language.name);
                examples.try_for_each(|example| passage(xml, "context", example))
            })?;
            others.iter().try_for_each(|other| parent(xml, self.version.term, &[], |xml| term(xml, other)))
        })
    }
}

fn term(xml: &mut Xml, term: &Term) -> io::Result<()> {
    leaf(xml, "term", None, &term.text)?;
    let gender = |gender: Gender| if gender == Gender::Common { "other" } else { gender.name() };
    let fields = [
        ("partOfSpeech", term.part_of_speech.map(|part| part.name())),
        ("grammaticalGender", term.gender.map(gender)),
        ("termType", term_type(term.role)),
        ("administrativeStatus", status(term)),
    ];
    for (data_category, value) in fields {
        if let Some(value) = value {
            leaf(xml, "termNote", Some(data_category), value)?;
        }
    }
    term.notes.iter().chain(&remarks::on_term(term)).try_for_each(|note| leaf(xml, "note", None, note))
}

fn term_type(role: Role) -> Option<&'static str> {
    match role {
        Role::FullForm => Some("fullForm"),
        Role::Abbreviation => Some("abbreviation"),
        Role::Variant => Some("variant"),
        Role::Plain | Role::Inflection => None,
    }
}

/// A translation tool takes a status as a ruling, so a mere proposal gets none.
fn status(term: &Term) -> Option<&'static str> {
    match (term.status, term.origin) {
        (Status::Deprecated, _) => Some("deprecatedTerm-admn-sts"),
        (_, Origin::Proposed) => None,
        (Status::Preferred, Origin::Confirmed) => Some("preferredTerm-admn-sts"),
        (Status::Admitted, Origin::Confirmed) => Some("admittedTerm-admn-sts"),
    }
}

fn passage(xml: &mut Xml, data_category: &str, passage: &Passage) -> io::Result<()> {
    if passage.source.is_empty() {
        return leaf(xml, "descrip", Some(data_category), &passage.text);
    }
    parent(xml, "descripGrp", &[], |xml| {
        leaf(xml, "descrip", Some(data_category), &passage.text)?;
        leaf(xml, "admin", Some("source"), &passage.source)
    })
}

fn parent<'a>(
    xml: &mut Xml<'a>,
    name: &str,
    attributes: &[(&str, &str)],
    children: impl FnOnce(&mut Xml<'a>) -> io::Result<()>,
) -> io::Result<()> {
    xml.create_element(name)
        .with_attributes(attributes.iter().copied())
        .write_inner_content(children)
        .map(drop)
}

fn leaf(xml: &mut Xml, name: &str, data_category: Option<&str>, text: &str) -> io::Result<()> {
    let element = xml.create_element(name).with_attributes(data_category.map(|category| ("type", category)));
    element.write_text_content(BytesText::new(&one_line(text))).map(drop)
}
