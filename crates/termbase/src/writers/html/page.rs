//! What every page has: its frame, its styles, and text that stays text.

use std::fmt;
use std::io::{self, Write};

use crate::text::one_line;

/// The page may load nothing, so opening it tells no one.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Prints text so that it is safe between tags and in a quoted attribute.
pub(super) struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(one_line(self.0)))
    }
}

/// Writes everything up to the body's content.
pub(super) fn open(out: &mut dyn Write, language: &str, title: &str) -> io::Result<()> {
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">", Text(language))?;
    writeln!(out, "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(out, "<meta name=\"generator\" content=\"termhood\">\n<title>{}</title>", Text(title))?;
    writeln!(out, "<style>\n{}</style>\n</head>\n<body>", include_str!("page.css"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_stays_text() {
        assert_eq!(super::Text("</script>\n\"a\" & b").to_string(), "&lt;/script&gt; &quot;a&quot; &amp; b");
    }
}
