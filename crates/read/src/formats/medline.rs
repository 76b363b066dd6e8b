//! PubMed's text export: a document for each title and abstract.

use std::io::BufRead;

use crate::bytes::decode;
use crate::document::Document;
use crate::error::{Result, too_large, unreadable};
use crate::limits::DOCUMENT_BYTES;
use crate::mark::MarkKind;
use crate::output::Output;
use crate::pattern::pattern;
use crate::prose::{Element, Prose};

pattern!(
    /// The label of a section of a structured abstract, after the end of the one before or by its usual name.
    LABEL = r"(^|[.?!)\]] )[A-Z][A-Z ,&/()-]{1,60}[A-Z)]: | (?:METHODS|RESULTS|CONCLUSIONS?): "
);

/// A record's id, and its fields of prose with their tags.
struct Citation {
    id: String,
    fields: Vec<(String, String)>,
}

pub(crate) fn read(name: &str, input: &mut dyn BufRead, output: &mut Output) -> Result {
    let (mut citation, mut is_prose, mut bytes) = (None::<Citation>, false, 0);
    decode::each_line(input, None, |_, line| {
        bytes += line.len();
        // Indentation comes first: a wrapped line may look like a tag.
        if line.starts_with([' ', '\t']) {
            if let Some((_, text)) =
                citation.as_mut().and_then(|citation| citation.fields.last_mut()).filter(|_| is_prose)
            {
                text.push_str(line);
            }
        } else {
            let (tag, value) =
                line.split_once('-').map_or(("", ""), |(tag, value)| (tag.trim_end(), value.trim()));
            is_prose = matches!(tag, "TI" | "BTI" | "AB");
            if tag == "PMID" {
                bytes = 0;
                let done = citation.replace(Citation { id: value.to_owned(), fields: Vec::new() });
                done.into_iter().try_for_each(|done| output.emit(done.document()))?;
            } else if let Some(citation) = citation.as_mut().filter(|_| is_prose) {
                citation.fields.push((tag.to_owned(), value.to_owned()));
            }
        }
        if bytes > DOCUMENT_BYTES { Err(too_large()) } else { Ok(()) }
    })?;
    let last = citation
        .ok_or_else(|| unreadable(format!("no PMID line; export {name} from PubMed in the PubMed format")))?;
    output.emit(last.document())
}

impl Citation {
    fn document(self) -> Document {
        let mut prose = Prose::default();
        for (tag, text) in self.fields {
            prose.open(Element::Block);
            let text = decode::collapse(&text);
            if tag != "AB" {
                prose.mark(MarkKind::Heading(0));
                prose.push(&text);
            } else if LABEL.find_iter(&text).nth(1).is_some() {
                prose.push_paragraphs(&LABEL.replace_all(&text, "$1\n\n"));
            } else {
                // One word in capitals before a colon is more likely a gene or a study than a label.
                prose.push(&text);
            }
            prose.close();
        }
        prose.take(self.id)
    }
}
