//! The named and numbered characters of XML and HTML.

use html5gum::{Token, Tokenizer};

/// The text of a character reference, given without its `&` and `;`.
pub(crate) fn entity(name: &str) -> Option<String> {
    if let Some(text) = quick_xml::escape::resolve_xml_entity(name) {
        return Some(text.to_owned());
    }
    let reference = format!("&{name};");
    let text = Tokenizer::new(&reference).find_map(|Ok(token)| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    })?;
    // An unknown name comes back whole, or with only its start replaced.
    (text == ";" || !text.ends_with(';')).then_some(text)
}
