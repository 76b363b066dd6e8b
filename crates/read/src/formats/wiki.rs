//! WikiExtractor's output: a document for each `<doc>`, with a paragraph on each line.

use std::io::BufRead;

use crate::decode;
use crate::error::Result;
use crate::prose::Prose;
use crate::reader::Reader;

/// The format looks like XML but escapes nothing, so it is read by lines.
pub(crate) fn read(name: &str, input: &mut dyn BufRead, reader: &mut Reader) -> Result {
    let (mut id, mut prose) = (name.to_owned(), Prose::default());
    decode::each_line(input, |number, line| {
        if let Some(rest) = line.strip_prefix("<doc id=\"") {
            if !prose.is_empty() {
                prose.finish(&id, reader)?;
            }
            id = rest.split_once('"').map_or_else(|| format!("{name}:{number}"), |(id, _)| id.to_owned());
        } else if line.trim_end() != "</doc>" {
            prose.push(line);
            prose.boundary();
        }
        prose.flush(&id, reader)
    })?;
    if prose.is_empty() { Ok(()) } else { prose.finish(&id, reader) }
}
