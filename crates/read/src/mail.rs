//! MIME: e-mail messages, mailboxes, and web pages saved as one file.

use std::io::BufRead;

use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{MessageParser, MimeHeaders};

use crate::bytes::{decode, sniff};
use crate::error::{Result, damaged};

#[derive(Default)]
pub(crate) struct Body {
    pub subject: String,
    pub parts: Vec<BodyPart>,
}

pub(crate) enum BodyPart {
    Plain(String),
    Html(String),
}

pub(crate) struct Message {
    pub body: Body,
    /// The attached documents and messages, each with its name.
    pub attachments: Vec<(String, Vec<u8>)>,
}

/// Visits a message under its file's name, or each message of a mailbox as `name:number`.
pub(crate) fn each_message(
    name: &str,
    input: &mut dyn BufRead,
    mut visit: impl FnMut(&str, Message) -> Result,
) -> Result {
    let mut bytes = decode::read_all(input)?;
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    if !bytes.starts_with(b"From ") {
        return visit(name, parse(&bytes)?);
    }
    for (entry, number) in MessageIterator::new(bytes.as_slice()).zip(1..) {
        visit(&format!("{name}:{number}"), parse(entry?.contents())?)?;
    }
    Ok(())
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Message> {
    let message =
        MessageParser::default().parse(bytes).ok_or_else(|| damaged("e-mail", "it has no header"))?;
    let mut body = Body { subject: message.thread_name().unwrap_or_default().to_owned(), parts: Vec::new() };
    // Where a message has its text in both forms, these are the HTML ones, which keep its structure.
    for part in message.html_bodies().filter(|part| part.is_text()) {
        let text = part.text_contents().unwrap_or_default().to_owned();
        body.parts.push(if part.is_text_html() { BodyPart::Html(text) } else { BodyPart::Plain(text) });
    }
    let attachments = message.attachments().zip(1..).filter_map(|(part, number)| {
        let name =
            if part.is_message() { format!("{number}.eml") } else { part.attachment_name()?.to_owned() };
        sniff::is_document_name(&name).then(|| (name, part.contents().to_vec()))
    });
    Ok(Message { body, attachments: attachments.collect() })
}
