//! TBX-Basic. Its two versions differ in their elements' names and little else.

use std::io::{self, Write};

use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::text::one_line;
use crate::{Entry, Error, Quote, TermBase};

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

pub(crate) fn write(base: &TermBase, version: &Version, out: &mut dyn Write) -> Result<(), Error> {
    if base.entries().is_empty() {
        return Err(Error::DoesNotFit("there are no terms, and a TBX file needs at least one".into()));
    }
    let tag = base.language_tag()?;
    let language = ("xml:lang", tag.as_str());
    let mut xml = Xml::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    parent(&mut xml, version.root, &[version.attributes, &[language]].concat(), |xml| {
        parent(xml, version.header, &[], |xml| header(xml, version))?;
        parent(xml, "text", &[], |xml| {
            parent(xml, "body", &[], |xml| {
                for (number, entry) in (1..).zip(base.entries()) {
                    parent(xml, version.concept, &[("id", &format!("c{number}"))], |xml| {
                        if let Some(category) = &entry.category {
                            leaf(xml, "descrip", Some("subjectField"), category)?;
                        }
                        leaf(xml, "note", None, &base.note(entry))?;
                        parent(xml, version.language, &[language], |xml| terms(xml, version, entry))
                    })?;
                }
                Ok(())
            })
        })
    })?;
    Ok(xml.into_inner().write_all(b"\n")?)
}

fn header(xml: &mut Xml, version: &Version) -> io::Result<()> {
    parent(xml, "fileDesc", &[], |xml| {
        parent(xml, "sourceDesc", &[], |xml| leaf(xml, "p", None, "Exported by termhood"))
    })?;
    match version.constraints {
        Some(file) => parent(xml, "encodingDesc", &[], |xml| leaf(xml, "p", Some("XCSURI"), file)),
        None => Ok(()),
    }
}

/// The definition, the main term, and its variants.
fn terms(xml: &mut Xml, version: &Version, entry: &Entry) -> io::Result<()> {
    let status = |xml: &mut Xml, status| match entry.accepted {
        true => leaf(xml, "termNote", Some("administrativeStatus"), status),
        false => Ok(()),
    };
    quote(xml, "definition", entry.definition.as_ref())?;
    parent(xml, version.term, &[], |xml| {
        leaf(xml, "term", None, &entry.term)?;
        if let Some(part) = entry.part_of_speech.as_deref() {
            let listed = ["noun", "verb", "adjective", "adverb"].contains(&part);
            leaf(xml, "termNote", Some("partOfSpeech"), if listed { part } else { "other" })?;
        }
        status(xml, "preferredTerm-admn-sts")?;
        quote(xml, "context", entry.example.as_ref())
    })?;
    entry.variants.iter().try_for_each(|variant| {
        parent(xml, version.term, &[], |xml| {
            leaf(xml, "term", None, variant)?;
            leaf(xml, "termNote", Some("termType"), term_type(variant, &entry.term))?;
            status(xml, "admittedTerm-admn-sts")
        })
    })
}

fn term_type(variant: &str, term: &str) -> &'static str {
    let abbreviates = |short: &str, long: &str| {
        !short.contains(' ')
            && short.chars().filter(|c| c.is_uppercase()).count() > 1
            && 2 * short.chars().count() < long.chars().count()
    };
    match (abbreviates(variant, term), abbreviates(term, variant)) {
        (true, _) => "abbreviation",
        (_, true) => "fullForm",
        _ => "variant",
    }
}

fn quote(xml: &mut Xml, role: &str, quote: Option<&Quote>) -> io::Result<()> {
    match quote {
        None => Ok(()),
        Some(quote) if quote.source.is_empty() => leaf(xml, "descrip", Some(role), &quote.text),
        Some(quote) => parent(xml, "descripGrp", &[], |xml| {
            leaf(xml, "descrip", Some(role), &quote.text)?;
            leaf(xml, "admin", Some("source"), &quote.source)
        }),
    }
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
