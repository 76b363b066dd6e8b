//! WikiExtractor's output: a document for each `<doc>`, with a paragraph on each line.

use std::io::BufRead;

use crate::bytes::decode;
use crate::error::Result;
use crate::output::Output;
use crate::prose::Prose;

/// The format looks like XML but escapes nothing, so it is read by lines.
pub(crate) fn read(name: &str, input: &mut dyn BufRead, output: &mut Output) -> Result {
    let (mut id, mut prose) = (name.to_owned(), Prose::default());
    decode::each_line(input, None, |number, line| {
        if let Some(rest) = line.strip_prefix("<doc id=\"") {
            if !prose.is_empty() {
                output.emit(prose.take(&id))?;
            }
            id = rest.split_once('"').map_or_else(|| format!("{name}:{number}"), |(id, _)| id.to_owned());
        } else if line.trim_end() != "</doc>" {
            prose.push(line);
            prose.boundary();
        }
        prose.flush(&id, output)
    })?;
    if prose.is_empty() { Ok(()) } else { output.emit(prose.take(&id)) }
}
