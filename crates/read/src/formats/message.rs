//! The subject and body of an e-mail message.

use super::html;
use crate::mail::{Body, BodyPart};
use crate::mark::MarkKind;
use crate::prose::{Element, Prose};

pub(super) fn push(prose: &mut Prose, body: &Body) {
    prose.open(Element::Block);
    prose.mark(MarkKind::Heading(0));
    prose.push(&body.subject);
    prose.close();
    for part in &body.parts {
        match part {
            BodyPart::Html(page) => html::push(prose, page),
            BodyPart::Plain(text) => push_plain(prose, text),
        }
        prose.boundary();
    }
}

/// Each line of a quotation starts with `>`, which must not part a term that wraps.
fn push_plain(prose: &mut Prose, text: &str) {
    let mut level = 0;
    for line in text.lines() {
        let own = line.trim_start_matches(['>', ' ']);
        let own_level = line[..line.len() - own.len()].matches('>').count();
        if std::mem::replace(&mut level, own_level) != own_level || own.trim().is_empty() {
            prose.boundary();
        }
        prose.push(own);
        prose.push(" ");
    }
}
