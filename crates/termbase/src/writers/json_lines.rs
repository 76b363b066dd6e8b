//! One JSON object a row, with its keys in the order of the columns.

use std::io::{self, Write};

use crate::rows::{Rows, Value};
use crate::text::rounded;

pub(super) fn write(rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for row in 0..rows.len {
        line.clear();
        line.push(b'{');
        for (n, column) in rows.columns.iter().enumerate() {
            if n > 0 {
                line.push(b',');
            }
            serde_json::to_writer(&mut line, &column.name)?;
            line.push(b':');
            match column.get(row) {
                Value::Empty => serde_json::to_writer(&mut line, &()),
                Value::Integer(integer) => serde_json::to_writer(&mut line, &integer),
                Value::Number(number) => serde_json::to_writer(&mut line, &rounded(number)),
                Value::Text(text) => serde_json::to_writer(&mut line, &text),
                Value::List(items) => serde_json::to_writer(&mut line, &items),
            }?;
        }
        line.extend_from_slice(b"}\n");
        out.write_all(&line)?;
    }
    Ok(())
}
