//! PubMed XML: a document for each title and abstract.

use crate::Document;
use crate::error::Result;
use crate::prose::Prose;
use crate::reader::Reader;
use crate::xml::{Node, Xml};

/// Elements are matched by path, since other records' ids and translated abstracts use the same names.
pub(super) fn read(name: &str, xml: &mut Xml, reader: &mut Reader) -> Result {
    let (mut id, mut prose) = (None, Prose::default());
    while let Some(node) = xml.next()? {
        match node {
            Node::Open if xml.is_at(&["MedlineCitation", "PMID"]) || xml.is_at(&["BookDocument", "PMID"]) => {
                id = Some(xml.text()?.trim().to_owned());
            }
            Node::Open if is_prose(xml) => {
                prose.boundary();
                prose.push(&xml.text()?);
            }
            Node::Close if matches!(xml.name(), "PubmedArticle" | "PubmedBookArticle") => {
                let id = id.take().unwrap_or_else(|| format!("{name}:{}", xml.line()));
                reader.emit(Document::new(id, prose.take()))?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn is_prose(xml: &Xml) -> bool {
    ["Article", "BookDocument"].into_iter().any(|record| {
        xml.is_at(&[record, "ArticleTitle"]) || xml.is_at(&[record, "Abstract", "AbstractText"])
    })
}
