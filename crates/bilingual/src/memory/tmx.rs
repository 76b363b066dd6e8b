//! TMX 1.4b, the form in which translation tools import a memory.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::sentences::Alignment;

/// The header's `creationtool`.
pub const TMX_TOOL: &str = "termhood";

/// Text on one line, with a space for each character that XML forbids.
fn text(text: &str) -> BytesText<'static> {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    BytesText::from_escaped(quick_xml::escape::partial_escape(text.replace(is_forbidden, " ")).into_owned())
}

/// Writes a unit for each bead that is a translation. `languages` are the tags of the source and the target.
pub fn write_tmx(alignment: &Alignment, languages: [&str; 2], out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("tmx").with_attribute(("version", "1.4")).write_inner_content(|xml| {
        let header = [
            ("creationtool", TMX_TOOL),
            ("creationtoolversion", env!("CARGO_PKG_VERSION")),
            ("segtype", "sentence"),
            ("o-tmf", TMX_TOOL),
            ("adminlang", "en"),
            ("srclang", languages[0]),
            ("datatype", "plaintext"),
        ];
        xml.create_element("header").with_attributes(header).write_empty()?;
        xml.create_element("body").write_inner_content(|xml| write_units(alignment, languages, xml)).map(drop)
    })?;
    writeln!(xml.get_mut())
}

fn write_units(
    alignment: &Alignment,
    languages: [&str; 2],
    xml: &mut Writer<&mut dyn Write>,
) -> io::Result<()> {
    for bead in &alignment.beads {
        let Some((source, target)) = bead.pair() else { continue };
        xml.create_element("tu").write_inner_content(|xml| {
            let confidence = format!("{:.3}", bead.confidence);
            for (name, value) in
                [("x-document", &alignment.sources[source.document]), ("x-confidence", &confidence)]
            {
                xml.create_element("prop").with_attribute(("type", name)).write_text_content(text(value))?;
            }
            for (language, passage) in languages.into_iter().zip([source, target]) {
                let variant = xml.create_element("tuv").with_attribute(("xml:lang", language));
                variant.write_inner_content(|xml| {
                    xml.create_element("seg").write_text_content(text(&passage.text)).map(drop)
                })?;
            }
            Ok(())
        })?;
    }
    Ok(())
}
