//! PubMed's text export: a document for each title and abstract.

use std::io::BufRead;

use crate::error::{Result, unreadable};
use crate::prose::Prose;
use crate::reader::Reader;
use crate::{Document, decode};

pub(crate) fn read(name: &str, input: &mut dyn BufRead, reader: &mut Reader) -> Result {
    let (mut id, mut prose, mut is_prose) = (None::<String>, Prose::default(), false);
    decode::each_line(input, |_, line| {
        // Indentation comes first: a wrapped line may look like a tag.
        if line.starts_with([' ', '\t']) {
            if is_prose {
                prose.push(line);
            }
            return Ok(());
        }
        let (tag, value) = line.split_once('-').map_or(("", ""), |(tag, value)| (tag.trim_end(), value));
        is_prose = matches!(tag, "TI" | "BTI" | "AB");
        if is_prose {
            prose.boundary();
            prose.push(value);
        } else if tag == "PMID"
            && let Some(id) = id.replace(value.trim().to_owned())
        {
            reader.emit(Document::new(id, prose.take()))?;
        }
        Ok(())
    })?;
    let id = id
        .ok_or_else(|| unreadable(format!("no PMID line; export {name} from PubMed in the PubMed format")))?;
    reader.emit(Document::new(id, prose.take()))
}
