//! TMX: a unit for each `tu`.

use super::inline::Content;
use super::unit::{Unit, Variant, Visit};
use crate::error::Result;
use crate::language::LanguageTag;
use crate::xml::{Node, Xml};

pub(super) fn read(xml: &mut Xml, visit: Visit) -> Result {
    let mut usual_source = None;
    while xml.next_element()? {
        match xml.name() {
            "header" => usual_source = source_language(xml),
            "tu" => {
                let source = if xml.attribute("srclang").is_some() {
                    source_language(xml)
                } else {
                    usual_source.clone()
                };
                let mut unit = read_unit(xml)?;
                put_source_first(&mut unit, source.as_ref());
                visit(Unit { usual_source: usual_source.clone(), ..unit })?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn source_language(xml: &Xml) -> Option<LanguageTag> {
    xml.attribute("srclang")
        .filter(|tag| !matches!(tag.as_str(), "*all*" | ""))
        .map(|tag| LanguageTag::new(&tag))
}

fn read_unit(xml: &mut Xml) -> Result<Unit> {
    let mut unit = Unit { line: xml.line(), id: xml.attribute("tuid"), ..Unit::default() };
    let (depth, mut language) = (xml.path.len(), LanguageTag::default());
    while let Some(node) = xml.next_within(depth)? {
        match (node, xml.name()) {
            (Node::Open, "tuv") => language = LanguageTag::new(&xml.attribute("lang").unwrap_or_default()),
            (Node::Open, "seg") => {
                unit.variants
                    .push(Variant { language: language.clone(), segment: Content::read(xml)?.whole() });
            }
            _ => {}
        }
    }
    Ok(unit)
}

/// Where any language may be the source, English or else the first by name is. The order of the variants
/// must not decide, or the files of one folder would be read in different languages.
fn put_source_first(unit: &mut Unit, source: Option<&LanguageTag>) {
    let stated = source.and_then(|source| unit.find(source, None));
    let by_name = || {
        let rank = |&index: &usize| {
            (unit.variants[index].language.language() != "en", &unit.variants[index].language)
        };
        (0..unit.variants.len()).min_by_key(rank)
    };
    if let Some(index) = stated.or_else(by_name) {
        unit.variants[..=index].rotate_right(1);
    }
}
