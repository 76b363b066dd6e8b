//! Reduces a page to the instructions that place text, and has the library play them.
//!
//! Given a page as it stands, the library follows forms and parents without end, takes images for
//! instructions, confuses the fonts of a page with those of its forms, ignores `'` and `"`, and panics on
//! unusual colours.

use std::collections::HashMap;

use pdf_extract::content::{Content, Operation};
use pdf_extract::{Dictionary, Document, Object, ObjectId, Stream};

use super::fonts;
use super::lines::{Line, Lines};
use crate::bytes::budget::Budget;
use crate::limits::{DOCUMENT_BYTES, PDF_FORM_DEPTH, PDF_PAGE_BYTES};

/// A document whose only page is one that is rewritten for each real page in turn.
pub(super) struct Stage<'a> {
    pdf: &'a mut Document,
    page: ObjectId,
    contents: ObjectId,
    /// For each Type 3 font, what its stated size must be multiplied by.
    scales: HashMap<ObjectId, f32>,
}

impl<'a> Stage<'a> {
    pub fn new(pdf: &'a mut Document) -> Option<Self> {
        pdf.max_id = pdf.objects.keys().next_back()?.0.checked_add(3)? - 3;
        let (page, contents) = (pdf.add_object(Object::Null), pdf.add_object(Object::Null));
        let tree = pdf.add_object(Dictionary::from_iter([("Kids", vec![Object::from(page)].into())]));
        pdf.catalog_mut().ok()?.set("Pages", tree);
        let scales = fonts::repair(pdf);
        Some(Self { pdf, page, contents, scales })
    }

    pub fn lines(&mut self, page: ObjectId, budget: &Budget) -> Option<Vec<Line>> {
        let mut script =
            Script { stage: self, budget, bytes: 0, operations: Vec::new(), fonts: Dictionary::new() };
        let mut content = Vec::new();
        for id in self.pdf.get_page_contents(page) {
            content.extend(script.unpack(self.pdf.get_object(id).ok()?.as_stream().ok()?)?);
            content.push(b'\n');
            if content.len() > DOCUMENT_BYTES {
                return None;
            }
        }
        script.add(&content, inherited_resources(self.pdf, page), 0)?;
        let Script { operations, fonts, .. } = script;
        let content = Content { operations }.encode().ok()?;
        let staged = Dictionary::from_iter([
            ("Type", Object::Name(b"Page".to_vec())),
            ("MediaBox", vec![Object::from(0); 4].into()),
            ("Resources", Dictionary::from_iter([("Font", fonts.into())]).into()),
            ("Contents", self.contents.into()),
        ]);
        self.pdf.set_object(self.contents, Stream::new(Dictionary::new(), content));
        self.pdf.set_object(self.page, staged);
        let mut lines = Lines::default();
        pdf_extract::output_doc_page(self.pdf, &mut lines, 1).ok()?;
        Some(lines.finish())
    }
}

fn inherited_resources(pdf: &Document, page: ObjectId) -> Option<&Dictionary> {
    std::iter::successors(pdf.get_dictionary(page).ok(), |node| child(pdf, node, b"Parent"))
        .take(64)
        .find_map(|node| child(pdf, node, b"Resources"))
}

fn child<'a>(pdf: &'a Document, parent: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    parent.get_deref(key, pdf).ok()?.as_dict().ok()
}

struct Script<'a> {
    stage: &'a Stage<'a>,
    budget: &'a Budget,
    bytes: usize,
    operations: Vec<Operation>,
    fonts: Dictionary,
}

impl<'a> Script<'a> {
    fn unpack(&mut self, stream: &Stream) -> Option<Vec<u8>> {
        let content = if stream.dict.has(b"Filter") {
            stream.decompressed_content().ok()?
        } else {
            stream.content.clone()
        };
        self.budget.spend(content.len()).ok()?;
        (content.len() < DOCUMENT_BYTES).then_some(content)
    }

    fn push(&mut self, operator: &str, operands: &[Object]) {
        self.operations.push(Operation::new(operator, operands.to_vec()));
    }

    fn add(&mut self, content: &[u8], resources: Option<&'a Dictionary>, depth: usize) -> Option<()> {
        if [b"BT", b"Do"].iter().all(|operator| memchr::memmem::find(content, *operator).is_none()) {
            return Some(());
        }
        self.bytes += content.len();
        if self.bytes > PDF_PAGE_BYTES {
            return None;
        }
        let pdf: &'a Document = self.stage.pdf;
        let resource =
            |kind: &[u8], name: &Object| child(pdf, resources?, kind)?.get(name.as_name().ok()?).ok();
        for operation in Content::decode(content).ok()?.operations {
            match (operation.operator.as_str(), operation.operands.as_slice()) {
                ("Tf", [name, size]) => self.select_font(resource(b"Font", name)?, size.as_float().ok()?),
                ("Do", [name]) => {
                    let form = resource(b"XObject", name)
                        .and_then(|form| pdf.dereference(form).ok()?.1.as_stream().ok());
                    let is_form = |form: &&Stream| {
                        form.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Form")
                    };
                    if let Some(form) = form.filter(is_form) {
                        self.add_form(form, resources, depth + 1)?;
                    }
                }
                ("'" | "\"", [spacing @ .., text]) => {
                    if let [word, character] = spacing {
                        self.push("Tw", std::slice::from_ref(word));
                        self.push("Tc", std::slice::from_ref(character));
                    }
                    self.push("T*", &[]);
                    self.push("Tj", std::slice::from_ref(text));
                }
                (
                    "q" | "Q" | "cm" | "BT" | "ET" | "Tj" | "TJ" | "Tc" | "Tw" | "Tz" | "TL" | "Ts" | "Tm"
                    | "Td" | "TD" | "T*",
                    _,
                ) => {
                    self.operations.push(operation);
                }
                _ => {}
            }
        }
        Some(())
    }

    fn add_form(&mut self, form: &'a Stream, outer: Option<&'a Dictionary>, depth: usize) -> Option<()> {
        if depth > PDF_FORM_DEPTH {
            return None;
        }
        let pdf: &'a Document = self.stage.pdf;
        self.push("q", &[]);
        if let Ok(matrix) = form.dict.get_deref(b"Matrix", pdf).and_then(Object::as_array) {
            self.push("cm", matrix);
        }
        let content = self.unpack(form)?;
        self.add(&content, child(pdf, &form.dict, b"Resources").or(outer), depth)?;
        self.push("Q", &[]);
        Some(())
    }

    /// Names the font after its object, since each form has its own names.
    fn select_font(&mut self, font: &Object, size: f32) {
        let id = font.as_reference().ok();
        let name = id.map_or_else(|| format!("D{:p}", font), |(number, _)| format!("F{number}"));
        let scale = id.and_then(|id| self.stage.scales.get(&id)).unwrap_or(&1.0);
        self.push("Tf", &[Object::Name(name.clone().into_bytes()), (size * scale).into()]);
        if !self.fonts.has(name.as_bytes()) {
            self.fonts.set(name, font.clone());
        }
    }
}
