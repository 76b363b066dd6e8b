//! TBX term bases, versions 2 and 3: a row for each concept.

use std::collections::BTreeSet;
use std::io::BufRead;

use termhood_read::Options;
use termhood_read::plumbing::{
    Node, Result, Xml, chosen_language, collapse, no_such_language, same_language, unreadable,
};

use super::row::{ListKind, Row};

#[derive(Default)]
struct Concept {
    line: usize,
    terms: Vec<Term>,
    subjects: Vec<String>,
    /// Each with its language, or with none if it belongs to the whole concept.
    definitions: Vec<(Option<String>, String)>,
}

struct Term {
    language: String,
    text: String,
    status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Preferred,
    Admitted,
    Deprecated,
}

pub(super) fn rows(input: &mut dyn BufRead, kind: ListKind, options: &Options) -> Result<Vec<Row>> {
    let mut xml = Xml::new(input)?;
    if !matches!(xml.name(), "martif" | "tbx" | "TBX") {
        return Err(unreadable(format!(
            "XML that starts with <{}> is not TBX; export it as TBX",
            xml.name()
        )));
    }
    let stated = xml.attribute("lang");
    let concepts = concepts(&mut xml)?;
    let languages = || concepts.iter().flat_map(|concept| &concept.terms).map(|term| term.language.clone());
    let has = |wanted: &String| languages().any(|language| same_language(&language, wanted));
    let Some(first) = languages().next() else { return Ok(Vec::new()) };
    let language = chosen_language(options).map(str::to_owned).or(stated.filter(has)).unwrap_or(first);
    if !has(&language) {
        return Err(no_such_language(&language, languages().collect::<BTreeSet<_>>()));
    }
    Ok(concepts.into_iter().flat_map(|concept| concept.rows(&language, kind)).collect())
}

fn concepts(xml: &mut Xml) -> Result<Vec<Concept>> {
    let (mut concepts, mut language) = (Vec::<Concept>::new(), None);
    while let Some(node) = xml.next()? {
        match (node, xml.name()) {
            (Node::Open, "termEntry" | "conceptEntry") => {
                concepts.push(Concept { line: xml.line(), ..Concept::default() })
            }
            (Node::Open, "langSet" | "langSec" | "LangSet") => {
                language = Some(xml.attribute("lang").unwrap_or_default())
            }
            (Node::Close, "langSet" | "langSec" | "LangSet") => language = None,
            (Node::Open, "back") => xml.skip()?,
            (Node::Open, _) => {
                if let Some(concept) = concepts.last_mut() {
                    concept.read_field(xml, language.as_deref())?;
                }
            }
            _ => {}
        }
    }
    Ok(concepts)
}

impl Concept {
    /// A data category is the `type` of a general element in the DCA style, and an element of its own in DCT.
    fn read_field(&mut self, xml: &mut Xml, language: Option<&str>) -> Result {
        let category = match xml.name() {
            "descrip" | "termNote" | "admin" => xml.attribute("type").unwrap_or_default(),
            name => name.to_owned(),
        };
        if !matches!(
            &*category,
            "term" | "subjectField" | "definition" | "administrativeStatus" | "normativeAuthorization"
        ) {
            return Ok(());
        }
        let text = collapse(&xml.text()?);
        match &*category {
            _ if text.is_empty() => {}
            "term" => {
                let language = language.unwrap_or_default().to_owned();
                self.terms.push(Term { language, text, status: Status::Admitted });
            }
            "subjectField" if self.subjects.contains(&text) => {}
            "subjectField" => self.subjects.push(text),
            "definition" => self.definitions.push((language.map(str::to_owned), text)),
            _ => {
                if let Some(term) = self.terms.last_mut() {
                    term.status = match text.split("Term").next() {
                        Some("preferred") => Status::Preferred,
                        Some("deprecated" | "superseded" | "notRecommended" | "obsolete") => {
                            Status::Deprecated
                        }
                        _ => Status::Admitted,
                    };
                }
            }
        }
        Ok(())
    }

    fn rows(mut self, language: &str, kind: ListKind) -> Vec<Row> {
        self.terms.retain(|term| same_language(&term.language, language));
        self.terms.sort_by_key(|term| term.status);
        let Some(best) = self.terms.first() else { return Vec::new() };
        let accepted = best.status != Status::Deprecated;
        let mut seen = BTreeSet::from([&best.text]);
        // A deprecated synonym must not come back from a project as an admitted one.
        let current =
            self.terms.iter().filter(|term| kind != ListKind::Labels || term.status != Status::Deprecated);
        let variants = current.map(|term| &term.text).filter(|text| seen.insert(text)).cloned().collect();
        let own =
            self.definitions.iter().find(|(of, _)| of.as_ref().is_some_and(|of| same_language(of, language)));
        let definition = own.or_else(|| self.definitions.iter().find(|(of, _)| of.is_none()));
        let row = Row {
            term: best.text.clone(),
            variants,
            preferred: (best.status == Status::Preferred).then(|| best.text.clone()),
            category: self.subjects.first().cloned(),
            decision: (kind == ListKind::Labels).then_some(accepted),
            definition: definition.map(|(_, text)| text.clone()),
            line: self.line,
        };
        match kind {
            ListKind::Seeds if !accepted => Vec::new(),
            ListKind::Seeds if self.subjects.len() > 1 => self
                .subjects
                .into_iter()
                .map(|subject| Row { category: Some(subject), ..row.clone() })
                .collect(),
            _ => vec![row],
        }
    }
}
