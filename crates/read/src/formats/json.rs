//! JSON and JSON Lines: a document for each record.

use std::io::BufRead;

use serde::Deserialize;
use serde_json::de::SliceRead;
use serde_json::{Deserializer, Map, Value};

use crate::bytes::decode;
use crate::document::Document;
use crate::error::{Fault, Result, damaged, over_limit, unreadable};
use crate::limits::JSON_DEPTH;
use crate::output::Output;

/// Fields that hold a record's whole text, best first.
pub(crate) const TEXT_FIELDS: [&str; 4] = ["text", "content", "contents", "body"];
/// Fields that are read together when there is no whole text.
pub(crate) const SUMMARY_FIELDS: [&str; 2] = ["title", "abstract"];
pub(crate) const ID_FIELDS: [&str; 4] = ["id", "_id", "pmid", "doi"];

pub(crate) fn read_lines(name: &str, input: &mut dyn BufRead, first: usize, output: &mut Output) -> Result {
    let (mut line, mut number) = (Vec::new(), first);
    // Parts of one file are read apart, so a line past a limit cannot withdraw the others.
    let fatal = |number: usize, fault| match fault {
        Fault::Limit(reason) => Fault::Fatal(format!("line {number}: {reason}")),
        other => other,
    };
    while decode::read_line(input, &mut line).map_err(|fault| fatal(number, fault))? {
        // Files joined with `cat` have byte-order marks in the middle.
        let record = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&line).trim_ascii_end();
        if !record.is_empty() {
            let mut parser = parser(record).map_err(|fault| fatal(number, fault))?;
            let document = Value::deserialize(&mut parser)
                .and_then(|value| parser.end().map(|()| value))
                .map_err(|error| broken(record, &error))
                .and_then(|value| {
                    document(value, output.options.column.as_deref(), || format!("{name}:{number}"))
                })
                .map_err(|reason| Fault::Fatal(format!("line {number}: {reason}")))?;
            output.emit(document)?;
        }
        number += 1;
    }
    Ok(())
}

/// Reads a `.json` file: one record, an array of them, or JSON Lines under the wrong name.
pub(crate) fn read_whole(name: &str, input: &mut dyn BufRead, output: &mut Output) -> Result {
    let bytes = decode::read_all(input)?;
    let mut values = parser(&bytes)?.into_iter::<Value>();
    let Some(value) = values.next().transpose().map_err(|error| damaged("JSON", error))? else {
        return Ok(());
    };
    let (first, rest) = bytes.split_at(values.byte_offset());
    if !rest.trim_ascii().is_empty() && !first.trim_ascii().contains(&b'\n') {
        return read_lines(name, &mut bytes.as_slice(), 1, output);
    }
    let field = output.options.column.as_deref();
    let records = match value {
        Value::Array(records) => records,
        record if rest.trim_ascii().is_empty() => {
            return output.emit(document(record, field, || name.to_owned()).map_err(unreadable)?);
        }
        record => vec![record],
    };
    for (record, number) in records.into_iter().map(Ok).chain(values).zip(1..) {
        let record = record.map_err(|error| damaged("JSON", error))?;
        let document = document(record, field, || format!("{name}:{number}"));
        output.emit(document.map_err(|reason| unreadable(format!("record {number}: {reason}")))?)?;
    }
    Ok(())
}

/// A parser for JSON that nests no deeper than the limit.
fn parser(bytes: &[u8]) -> Result<Deserializer<SliceRead<'_>>> {
    let could_be_deep = memchr::memchr2_iter(b'[', b'{', bytes).nth(JSON_DEPTH).is_some();
    if could_be_deep && depth(bytes) > JSON_DEPTH {
        return Err(over_limit(format!("JSON nests deeper than the limit of {JSON_DEPTH}")));
    }
    let mut parser = Deserializer::from_slice(bytes);
    parser.disable_recursion_limit();
    Ok(parser)
}

fn depth(bytes: &[u8]) -> usize {
    let (mut depth, mut deepest, mut is_in_string, mut is_escaped) = (0_usize, 0, false, false);
    for &byte in bytes {
        match byte {
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn broken(record: &[u8], error: &serde_json::Error) -> String {
    if str::from_utf8(record).is_err() {
        return "not UTF-8, which JSON must be; save the file as UTF-8".to_owned();
    }
    if record.windows(3).any(|bytes| bytes == b"}\r{") {
        return "its lines end in a carriage return alone; save the file with LF or CRLF line ends"
            .to_owned();
    }
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    format!("broken JSON at column {} ({cause}); each line must be one whole record", error.column())
}

fn document(
    record: Value,
    field: Option<&str>,
    place: impl FnOnce() -> String,
) -> std::result::Result<Document, String> {
    let mut record = match record {
        Value::Object(record) => record,
        Value::String(text) => return Ok(Document::new(place(), text)),
        _ => return Err(r#"expected a record such as {"text": "..."}"#.to_owned()),
    };
    let id = match ID_FIELDS.iter().find_map(|name| take(&mut record, name)) {
        Some(Value::String(id)) if !id.is_empty() => id,
        Some(Value::Number(id)) => id.to_string(),
        _ => place(),
    };
    let value = match field {
        Some(path) => take_nested(&mut record, path),
        None => TEXT_FIELDS.iter().find_map(|name| take(&mut record, name)).or_else(|| {
            let parts: Vec<_> = SUMMARY_FIELDS.iter().filter_map(|name| take(&mut record, name)).collect();
            (!parts.is_empty()).then_some(Value::Array(parts))
        }),
    };
    let Some(value) = value else {
        let fields: Vec<_> = record.keys().take(12).map(String::as_str).collect();
        let wanted = field.unwrap_or("text");
        return Err(format!(
            "no field {wanted:?} (other fields: {}); name the text's field with --column",
            if fields.is_empty() { "none".to_owned() } else { fields.join(", ") }
        ));
    };
    let text = paragraphs(value).ok_or("the text field holds no text; name another with --column")?;
    Ok(Document::new(id, text))
}

fn take(record: &mut Map<String, Value>, name: &str) -> Option<Value> {
    record.remove(name).or_else(|| {
        record
            .iter_mut()
            .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
            .map(|(_, value)| value.take())
    })
}

/// Takes a field, or follows a path such as `paper.abstract`.
fn take_nested(record: &mut Map<String, Value>, path: &str) -> Option<Value> {
    take(record, path).or_else(|| {
        let (outer, inner) = path.split_once('.')?;
        take_nested(record.get_mut(outer)?.as_object_mut()?, inner)
    })
}

fn paragraphs(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Null => Some(String::new()),
        Value::Array(parts) => {
            Some(parts.into_iter().map(paragraphs).collect::<Option<Vec<_>>>()?.join("\n\n"))
        }
        _ => None,
    }
}
