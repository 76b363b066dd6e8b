//! EPUB: a document for each chapter that the spine lists, in its order.

use std::collections::{HashMap, HashSet};

use super::html;
use crate::bytes::decode;
use crate::bytes::package::{Package, resolve};
use crate::error::{Result, damaged, unreadable};
use crate::output::Output;
use crate::xml::{Xml, with_xml};

const ENCRYPTION: &str = "META-INF/encryption.xml";

pub(super) fn read(name: &str, package: &mut Package, output: &mut Output) -> Result {
    let roots =
        with_xml(package.member("META-INF/container.xml")?, |xml| links(xml, "rootfile", "full-path"))?;
    let root = roots.first().ok_or_else(|| damaged("EPUB", "it names no package document"))?;
    let chapters = with_xml(package.member(root)?, |xml| spine(xml, root))?;
    // Books without a lock encrypt their fonts too.
    if package.has(ENCRYPTION) {
        let locked = with_xml(package.member(ENCRYPTION)?, |xml| links(xml, "CipherReference", "URI"))?;
        if chapters.iter().any(|chapter| locked.contains(chapter)) {
            return Err(unreadable("locked by its seller (DRM); ask for a copy without the lock"));
        }
    }
    // Results are ordered by id, so chapters whose names are out of order get their number too.
    let (is_in_order, digits) = (chapters.is_sorted(), chapters.len().to_string().len());
    for (chapter, number) in chapters.into_iter().zip(1..) {
        let id = if is_in_order {
            format!("{name}/{chapter}")
        } else {
            format!("{name}/{number:0digits$}/{chapter}")
        };
        output.file(&id, |output| {
            let page = html::decoded(decode::read_all(decode::without_bom(package.member(&chapter)?))?)?;
            output.emit(html::document(&id, &page))
        })?;
        package.budget.check(0)?;
    }
    Ok(())
}

/// The members that an attribute of each such element names.
fn links(xml: &mut Xml, element: &str, attribute: &str) -> Result<Vec<String>> {
    let mut members = Vec::new();
    while xml.next_element()? {
        if xml.name() == element {
            members.extend(xml.attribute(attribute).map(|link| resolve("", &link)));
        }
    }
    Ok(members)
}

/// The pages of the book in reading order, each once.
fn spine(xml: &mut Xml, root: &str) -> Result<Vec<String>> {
    let (mut pages, mut order) = (HashMap::new(), Vec::new());
    while xml.next_element()? {
        match xml.name() {
            "item" if !xml.attribute("media-type").is_some_and(|kind| kind.starts_with("image/")) => {
                pages.extend(xml.attribute("id").zip(xml.attribute("href")));
            }
            "itemref" => order.extend(xml.attribute("idref")),
            _ => {}
        }
    }
    let mut seen = HashSet::new();
    let members = order.iter().filter_map(|id| pages.get(id)).map(|link| resolve(root, link));
    Ok(members.filter(|member| seen.insert(member.clone())).collect())
}
