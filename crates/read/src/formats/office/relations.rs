//! The links from one part of a DOCX or PPTX file to others.

use crate::bytes::package::{Package, resolve};
use crate::error::Result;
use crate::xml::with_xml;

pub(super) struct Relation {
    pub id: String,
    /// The last step of its type, such as `notesSlide`.
    pub kind: String,
    pub member: String,
}

/// The links of a part to other members. Links to the outside are never followed.
pub(super) fn of(package: &mut Package, part: &str) -> Result<Vec<Relation>> {
    let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
    let list = format!("{folder}/_rels/{file}.rels");
    if !package.has(&list) {
        return Ok(Vec::new());
    }
    with_xml(package.member(&list)?, |xml| {
        let mut relations = Vec::new();
        while xml.next_element()? {
            let [id, kind, target] =
                ["Id", "Type", "Target"].map(|name| xml.attribute(name).unwrap_or_default());
            if !xml.has("TargetMode", &["External"]) {
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                relations.push(Relation { id, kind, member: resolve(part, &target) });
            }
        }
        Ok(relations)
    })
}
