//! TBX, versions 2 and 3, and MultiTerm's XML. All have three levels: concept, language and term.

use std::collections::HashMap;
use std::io::BufRead;

use termhood_read::plumbing::{LanguageTag, Node, Result, Xml, collapse, unreadable};

use crate::identifiers::from_xml_id;
use crate::list::base::found::{Found, FoundConcept};
use crate::list::headings::{Field, heading};
use crate::list::row::ListKind;
use crate::list::words::{self, among};
use crate::model::concept::{Concept, Passage};
use crate::model::id::ConceptId;
use crate::model::term::{Origin, Status, Term};
use crate::remarks;

const CONCEPTS: &str = "termEntry|conceptEntry|conceptGrp";
const LANGUAGES: &str = "langSet|langSec|LangSet|languageGrp";
const TERMS: &str = "tig|ntig|termSec|termGrp";
/// Elements whose `type` names the data category. In TBX's DCT style each category is an element of its own.
const GENERAL: &str = "descrip|termNote|admin|ref|xref|descripNote|adminNote";
/// Who changed an entry and when, which is of no use elsewhere.
const HISTORY: &str = "transacGrp|system";
const BROADER: &str = "broaderConceptGeneric|superordinateConceptGeneric|broaderConcept|superordinateConcept";

pub(in crate::list) fn read(input: &mut dyn BufRead) -> Result<Found> {
    let mut xml = Xml::new(input)?;
    match xml.name() {
        "martif" | "tbx" | "TBX" | "mtf" => {}
        "RDF" => return Err(unreadable("RDF/XML is not read; export the thesaurus as Turtle (.ttl)")),
        root => {
            return Err(unreadable(format!("XML that starts with <{root}> is not TBX; export it as TBX")));
        }
    }
    let mut reader = Reader::default();
    reader.found.language = xml.attribute("lang").map(|written| reader.tag(written));
    while let Some(node) = xml.next()? {
        match node {
            Node::Open if among(CONCEPTS, xml.name()) => reader.concept(&mut xml)?,
            Node::Open if xml.name() == "back" => xml.skip()?,
            _ => {}
        }
    }
    Ok(reader.found)
}

#[derive(Default)]
struct Reader {
    found: Found,
    /// Looking a name up is slow, and a file has few.
    tags: HashMap<String, String>,
    fields: HashMap<String, Option<Field>>,
}

/// One concept, and the place in it that has been reached.
struct Entry {
    concept: Concept,
    /// Empty outside a language's section.
    language: String,
    /// Whether a field is about the last term.
    is_in_term: bool,
    /// The passage that a source would belong to, and the depth of the group that holds both.
    quoted: Option<(Field, usize)>,
    /// Whether the entry as a whole is marked as deprecated.
    is_withdrawn: bool,
}

impl Reader {
    fn tag(&mut self, written: String) -> String {
        self.tags.entry(written).or_insert_with_key(|written| LanguageTag::new(written).to_string()).clone()
    }

    fn concept(&mut self, xml: &mut Xml) -> Result {
        let (line, depth) = (xml.line(), xml.path.len());
        let concept = Concept::with_id(ConceptId::new(from_xml_id(&xml.attribute("id").unwrap_or_default())));
        let mut entry =
            Entry { concept, language: String::new(), is_in_term: false, quoted: None, is_withdrawn: false };
        while let Some(node) = xml.next()? {
            match node {
                Node::Open => self.element(xml, &mut entry)?,
                Node::Close if xml.path.len() == depth => break,
                Node::Close => entry.leave(xml),
                Node::Text(_) => {}
            }
        }
        if entry.is_withdrawn {
            entry.concept.terms.iter_mut().for_each(|term| term.status = Status::Deprecated);
        }
        self.found.concepts.push(FoundConcept { concept: entry.concept, line });
        Ok(())
    }

    fn element(&mut self, xml: &mut Xml, entry: &mut Entry) -> Result {
        let name = xml.name().to_owned();
        match name.as_str() {
            _ if among(LANGUAGES, &name) => {
                entry.language = self.tag(xml.attribute("lang").unwrap_or_default())
            }
            // MultiTerm names the language, and numbers the concept, in elements of their own.
            "language" => {
                let written =
                    xml.attribute("lang").filter(|tag| !tag.is_empty()).or_else(|| xml.attribute("type"));
                entry.language = self.tag(written.unwrap_or_default());
            }
            "concept" => entry.concept.id = ConceptId::new(collapse(&xml.text()?)),
            "term" => {
                let text = collapse(&xml.text()?);
                entry.is_in_term = !text.is_empty();
                entry.concept.terms.extend(entry.is_in_term.then(|| Term::new(&entry.language, text)));
            }
            _ if among(HISTORY, &name) => xml.skip()?,
            _ if among(TERMS, &name) || name.ends_with("Grp") => {}
            _ => {
                let category = xml.attribute("type").filter(|_| among(GENERAL, &name)).unwrap_or(name);
                self.field(xml, entry, category)?;
            }
        }
        Ok(())
    }

    fn field(&mut self, xml: &mut Xml, entry: &mut Entry, category: String) -> Result {
        let (target, group_depth) = (xml.attribute("target"), xml.path.len() - 1);
        let is_grouped = xml.path[group_depth - 1] == "descripGrp";
        let text = collapse(&xml.text()?);
        if let Some(target) =
            target.filter(|_| among(BROADER, &category) || text.starts_with(remarks::BROADER))
        {
            entry.concept.broader.push(ConceptId::new(from_xml_id(&target)));
            return Ok(());
        }
        let field = *self.fields.entry(category.clone()).or_insert_with_key(|name| field_named(name));
        if text.is_empty() || field.is_some_and(|field| entry.take(field, &text).is_some()) {
            if let Some(quoted @ (Field::Definition | Field::Example)) = field {
                entry.quoted = (is_grouped && !text.is_empty()).then_some((quoted, group_depth));
            }
        } else if matches!(field, Some(Field::Status | Field::PartOfSpeech | Field::Gender | Field::TermType))
        {
            self.found.listed.ignore(format!("the value `{text}` of the field `{category}`"));
        } else {
            self.found.listed.ignore(format!("the field `{category}`"));
        }
        Ok(())
    }
}

fn field_named(name: &str) -> Option<Field> {
    match name.to_lowercase().as_str() {
        "subject" => Some(Field::Category),
        "usage" => Some(Field::Status),
        // In a term base these are about the term or the record, and no category of the concept.
        "type" | "category" | "class" | "label" => None,
        _ => heading(name, ListKind::Terms).map(|heading| heading.field),
    }
}

impl Entry {
    fn leave(&mut self, xml: &Xml) {
        let (name, depth) = (xml.name(), xml.path.len());
        self.quoted.take_if(|&mut (_, group_depth)| depth <= group_depth);
        if among(LANGUAGES, name) {
            self.language.clear();
        }
        // In an `ntig` the term's fields go on after its `termGrp`.
        if among(LANGUAGES, name) || (among(TERMS, name) && !xml.is_at(&["ntig", "termGrp"])) {
            self.is_in_term = false;
        }
    }

    /// Records a field, or returns `None` if it has no place in a concept.
    fn take(&mut self, field: Field, text: &str) -> Option<()> {
        let concept = &mut self.concept;
        let term = concept.terms.last_mut().filter(|_| self.is_in_term);
        match (field, term) {
            (Field::Category, _) if concept.categories.iter().any(|known| known == text) => {}
            (Field::Category, _) => concept.categories.push(text.to_owned()),
            (Field::Definition, _) => concept.definitions.push(Passage::new(&self.language, text, "")),
            (Field::Example, _) => concept.examples.push(Passage::new(&self.language, text, "")),
            (Field::Source, _) => {
                let is_definition = self.quoted?.0 == Field::Definition;
                let passages = if is_definition { &mut concept.definitions } else { &mut concept.examples };
                passages.last_mut()?.source = text.to_owned();
            }
            (Field::DoNotTranslate, _) => concept.do_not_translate = words::decision(text)??,
            (Field::Note, Some(term)) => term.notes.push(text.to_owned()),
            (Field::Note, None) => concept.notes.push(text.to_owned()),
            (Field::Status, Some(term)) => {
                // Of two fields, such as a process status and a usage status, a ban wins.
                let status = words::status(text)?;
                if term.origin == Origin::Proposed || (term.is_allowed() && status != Status::Admitted) {
                    (term.status, term.origin) = (status, Origin::Confirmed);
                }
            }
            (Field::Status, None) if self.language.is_empty() => {
                self.is_withdrawn = words::status(text)? == Status::Deprecated;
            }
            (Field::Deprecated, Some(term)) => {
                if words::decision(text)?? {
                    (term.status, term.origin) = (Status::Deprecated, Origin::Confirmed);
                }
            }
            (Field::PartOfSpeech, Some(term)) => term.part_of_speech = Some(words::part_of_speech(text)?),
            (Field::Gender, Some(term)) => term.gender = Some(words::gender(text)?),
            (Field::TermType, Some(term)) => term.role = words::role(text)?,
            _ => return None,
        }
        Some(())
    }
}
