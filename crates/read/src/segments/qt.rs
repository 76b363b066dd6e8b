//! Qt Linguist's TS files: a unit for each message.

use super::unit::{Segment, Unit, Visit};
use crate::error::Result;
use crate::language::LanguageTag;
use crate::xml::{Node, Xml};

pub(super) fn read(xml: &mut Xml, visit: Visit) -> Result {
    let source =
        xml.attribute("sourcelanguage").filter(|tag| !tag.is_empty()).unwrap_or_else(|| "en".to_owned());
    let languages = [source, xml.attribute("language").unwrap_or_default()].map(|tag| LanguageTag::new(&tag));
    let (mut segments, mut line) = (<[Segment; 2]>::default(), 0);
    while let Some(node) = xml.next()? {
        match (node, xml.name()) {
            (Node::Open, "source") => (line, segments[0]) = (xml.line(), xml.text()?.into()),
            (Node::Open, "translation") if xml.has("type", &["obsolete", "vanished"]) => {
                segments = Default::default();
                xml.skip()?;
            }
            (Node::Open, "translation") if xml.has("type", &["unfinished"]) => xml.skip()?,
            (Node::Text(text), "translation") => segments[1].text.push_str(&text),
            // Of the forms for different numbers, the first answers to the source.
            (Node::Open, "numerusform" | "lengthvariant") if segments[1].text.trim().is_empty() => {
                segments[1] = xml.text()?.into();
            }
            (Node::Close, "message") => {
                visit(Unit::bilingual(line, &languages, std::mem::take(&mut segments)))?
            }
            _ => {}
        }
    }
    Ok(())
}
