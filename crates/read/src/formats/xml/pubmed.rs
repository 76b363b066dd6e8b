//! PubMed XML: a document for each title and abstract.

use crate::error::Result;
use crate::mark::MarkKind;
use crate::output::Output;
use crate::prose::{Element, Prose};
use crate::xml::{Node, Xml};

/// Elements are matched by path, since other records' ids and translated abstracts use the same names.
pub(crate) fn read(name: &str, xml: &mut Xml, output: &mut Output) -> Result {
    let (mut id, mut prose) = (None, Prose::default());
    while let Some(node) = xml.next()? {
        match node {
            Node::Open if xml.is_at(&["MedlineCitation", "PMID"]) || xml.is_at(&["BookDocument", "PMID"]) => {
                id = Some(xml.text()?.trim().to_owned());
            }
            Node::Open if is_prose(xml) => push_field(&mut prose, xml)?,
            Node::Close if matches!(xml.name(), "PubmedArticle" | "PubmedBookArticle") => {
                let id = id.take().unwrap_or_else(|| format!("{name}:{}", xml.line()));
                output.emit(prose.take(id))?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Reads the title, or the section of an abstract, that has just opened.
fn push_field(prose: &mut Prose, xml: &mut Xml) -> Result {
    prose.open(Element::Block);
    if xml.name() == "ArticleTitle" {
        prose.mark(MarkKind::Heading(0));
    }
    xml.inside(|within, text| {
        prose.open(Element::Inline);
        prose.set_raised(within.iter().any(|name| name == "sup"));
        prose.push(text);
        prose.close();
    })?;
    prose.close();
    Ok(())
}

fn is_prose(xml: &Xml) -> bool {
    ["Article", "BookDocument"].into_iter().any(|record| {
        xml.is_at(&[record, "ArticleTitle"]) || xml.is_at(&[record, "Abstract", "AbstractText"])
    })
}
