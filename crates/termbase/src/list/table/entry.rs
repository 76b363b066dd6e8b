//! Makes a concept of one row.

use termhood_read::plumbing::{Record, Result, unreadable};

use crate::list::headings::{self, Field, Heading, Side};
use crate::list::listed::{ListedConcept, UNKNOWN_LANGUAGE};
use crate::list::row::{ListKind, Row};
use crate::list::table::columns::Columns;
use crate::list::words;
use crate::model::concept::{Concept, Figures, Kind, Passage, Standing};
use crate::model::id::ConceptId;
use crate::model::term::{Origin, Role, Status, Term};
use crate::remarks;
use crate::rows::LIST_SEPARATOR;

pub(super) struct Entries<'a> {
    pub columns: &'a Columns,
    pub header: Option<&'a Record>,
    pub kind: ListKind,
    /// The tag of the terms, unless a row states its own.
    pub language: &'a str,
}

impl Entries<'_> {
    /// The entry of a row, unless it has no term.
    pub fn read(&self, record: &Record) -> Result<Option<ListedConcept>> {
        let cells = Cells { columns: self.columns, record };
        let decision = self.decision(&cells)?;
        let term = record.cell(self.columns.term);
        if term.is_empty() {
            return Ok(None);
        }
        let language = cells.tag(Side::Unstated).unwrap_or_else(|| self.language.to_owned());
        let mut draft = Draft {
            concept: Concept::new(&language, term),
            row: Row { term: term.to_owned(), decision, line: record.line, ..Row::default() },
            broader_terms: Vec::new(),
            is_own: self.columns.find(Field::Score).is_some(),
            is_glossary: self.columns.find(Field::Kind).is_some(),
        };
        draft.concept.figures = cells.figures();
        let other = self.take_cells(&cells, &language, &mut draft);
        Ok(Some(draft.finish(&cells, language, other)))
    }

    /// Returns the cells that have no place in the concept.
    fn take_cells(&self, cells: &Cells, language: &str, draft: &mut Draft) -> Vec<(String, String)> {
        let target = cells.tag(Side::Target).unwrap_or_else(|| UNKNOWN_LANGUAGE.to_owned());
        let heading = |column: usize| self.columns.headings.get(column).and_then(Option::as_ref);
        let is_filled =
            |&column: &usize| column != self.columns.term && !cells.record.cell(column).is_empty();
        let mut order: Vec<_> = (0..cells.record.cells.len()).filter(is_filled).collect();
        order.sort_by_key(|&column| heading(column).map(|heading| stage(heading.field)));
        let mut other = Vec::new();
        for column in order {
            let text = cells.record.cell(column);
            let taken = heading(column).and_then(|Heading { field, side }| match side {
                Side::Unstated => draft.take_own(*field, text, language),
                Side::Target => draft.take(*field, text, &target),
                Side::Language(tag) => draft.take(*field, text, tag.as_str()),
            });
            if taken.is_none() {
                let name = self.header.map(|header| header.cell(column)).filter(|name| !name.is_empty());
                other.push((name.map_or_else(|| (column + 1).to_string(), str::to_owned), text.to_owned()));
            }
        }
        other
    }

    fn decision(&self, cells: &Cells) -> Result<Option<bool>> {
        let is_labels = self.kind == ListKind::Labels;
        let has_decisions = self.columns.find(Field::Decision).is_some();
        let stated = cells.own(if has_decisions || !is_labels { Field::Decision } else { Field::Status });
        let by_status = || words::status(stated).map(|status| Some(status != Status::Deprecated));
        match words::decision(stated).or_else(by_status) {
            None if is_labels => Err(unreadable(format!(
                "line {}: {stated:?} is not a decision; write accept or reject, or leave it empty",
                cells.record.line
            ))),
            known => Ok(known.flatten()),
        }
    }
}

/// Terms and passages are read before the cells that describe them, whatever the order of the columns.
fn stage(field: Field) -> u8 {
    match field {
        Field::Term | Field::Entry | Field::Language | Field::Definition | Field::Example => 0,
        Field::Status | Field::Decision | Field::Source => 1,
        Field::Preferred => 2,
        _ => 3,
    }
}

struct Cells<'a> {
    columns: &'a Columns,
    record: &'a Record,
}

impl Cells<'_> {
    fn own(&self, field: Field) -> &str {
        self.columns.find(field).map_or("", |column| self.record.cell(column))
    }

    fn tag(&self, side: Side) -> Option<String> {
        let wanted = Some(Heading { field: Field::Tag, side });
        let column = self.columns.headings.iter().position(|heading| *heading == wanted)?;
        Some(headings::language(self.record.cell(column))?.to_string())
    }

    fn figures(&self) -> Option<Figures> {
        // A spreadsheet may have saved the score with a decimal comma.
        let score = self.own(Field::Score).replace(',', ".").parse().ok()?;
        Some(Figures::new(
            score,
            self.own(Field::Frequency).parse().ok()?,
            self.own(Field::Documents).parse().ok()?,
        ))
    }
}

struct Draft {
    /// Its first term is that of the term column.
    concept: Concept,
    row: Row,
    broader_terms: Vec<String>,
    /// Whether termhood wrote the table, so that its cells are proposals until a person says otherwise.
    is_own: bool,
    /// Whether `variants` are the forms in the text.
    is_glossary: bool,
}

impl Draft {
    /// Records a cell about the term's own language, or returns `None` if it has no place.
    fn take_own(&mut self, field: Field, text: &str, language: &str) -> Option<()> {
        let concept = &mut self.concept;
        match field {
            Field::Term | Field::Entry => return None,
            Field::Variants => text.split(LIST_SEPARATOR).for_each(|form| self.add_variant(form, language)),
            Field::Preferred => self.prefer(text, language),
            Field::Category => self.row.category = Some(text.to_owned()),
            Field::Decision | Field::Status => match words::status(text)
                .filter(|_| field == Field::Status || words::decision(text).is_none())
            {
                Some(status) => {
                    (concept.terms[0].status, concept.terms[0].origin) = (status, Origin::Confirmed)
                }
                None => return words::decision(text).map(drop),
            },
            Field::Id => concept.id = ConceptId::new(text),
            Field::Kind => concept.kind = Kind::from_name(text)?,
            Field::Broader => self.broader_terms = self.items(text).map(str::to_owned).collect(),
            Field::DoNotTranslate => concept.do_not_translate = words::decision(text)??,
            Field::Note => concept.notes.extend(text.split(LIST_SEPARATOR).map(str::to_owned)),
            Field::Source => {
                // Only a glossary gives the source of its definition.
                let definition = concept.definitions.iter_mut().find(|passage| passage.language == language);
                let example = concept.examples.iter_mut().find(|passage| passage.language == language);
                let passage = if self.is_own && !self.is_glossary { example } else { definition.or(example) };
                passage?.source = text.to_owned();
            }
            Field::Score | Field::Frequency | Field::Documents => return concept.figures.map(drop),
            Field::Confirmed => return self.is_own.then_some(()),
            _ => {
                let before = concept.terms.len();
                self.take(field, text, language)?;
                let added = self.concept.terms[before..].iter().filter(|term| term.is_allowed());
                self.row.variants.extend(added.map(|term| term.text.clone()));
            }
        }
        Some(())
    }

    /// Records a cell that any language may have.
    fn take(&mut self, field: Field, text: &str, language: &str) -> Option<()> {
        let items: Vec<_> = self.items(text).collect();
        let concept = &mut self.concept;
        let first = concept.terms.iter().position(|term| term.language == language);
        let terms = items.into_iter().map(|item| Term::new(language, item));
        match field {
            Field::Term | Field::Entry | Field::Language | Field::Variants => {
                let status = |n| if n == 0 && first.is_none() { Status::Preferred } else { Status::Admitted };
                concept.terms.extend(terms.enumerate().map(|(n, term)| term.with_status(status(n))));
            }
            Field::Synonyms if self.is_own => concept.terms.extend(terms.map(with_count)),
            Field::Synonyms => concept.terms.extend(terms),
            Field::Abbreviations => {
                concept.terms.extend(terms.map(|term| term.with_role(Role::Abbreviation)))
            }
            // The column may list the terms to avoid, or say yes to its own row's.
            Field::Deprecated => match words::decision(text) {
                Some(Some(true)) => concept.terms[first?].status = Status::Deprecated,
                Some(_) => {}
                None => {
                    concept.terms.extend(terms.map(|term| term.with_status(Status::Deprecated).confirmed()))
                }
            },
            Field::Definition => concept.definitions.push(Passage::new(language, text, "")),
            Field::Example => concept.examples.push(Passage::new(language, text, "")),
            Field::ExampleSource => {
                concept.examples.iter_mut().find(|passage| passage.language == language)?.source =
                    text.to_owned()
            }
            Field::Status => concept.terms[first?].status = words::status(text)?,
            Field::Note => concept.terms[first?].notes.push(text.to_owned()),
            Field::PartOfSpeech => concept.terms[first?].part_of_speech = Some(words::part_of_speech(text)?),
            Field::Gender => concept.terms[first?].gender = Some(words::gender(text)?),
            Field::TermType => concept.terms[first?].role = words::role(text)?,
            Field::Confidence => {
                concept.terms[first?].confidence = Some(text.replace(',', ".").parse().ok()?)
            }
            Field::Tag => return headings::language(text).map(drop),
            _ => return None,
        }
        Some(())
    }

    /// People also separate terms with semicolons. A comma is too often part of one.
    fn items<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let separator = if self.is_own || text.contains(LIST_SEPARATOR) { LIST_SEPARATOR } else { ";" };
        text.split(separator).map(str::trim).filter(|item| !item.is_empty())
    }

    fn add_variant(&mut self, form: &str, language: &str) {
        if form.is_empty() {
            return;
        }
        let role = match Role::guess(form, &self.row.term) {
            Role::Variant if self.is_glossary => Role::Inflection,
            role => role,
        };
        self.concept.terms.push(Term::new(language, form).with_role(role));
        self.row.variants.push(form.to_owned());
    }

    fn prefer(&mut self, form: &str, language: &str) {
        self.row.preferred = Some(form.to_owned());
        let listed = &mut self.concept.terms[0];
        if listed.text != form {
            listed.status = listed.status.max(Status::Admitted);
            self.concept
                .terms
                .insert(0, Term::new(language, form).with_status(Status::Preferred).confirmed());
        }
    }

    fn finish(self, cells: &Cells, language: String, other: Vec<(String, String)>) -> ListedConcept {
        let Self { mut concept, mut row, broader_terms, is_own, .. } = self;
        row.definition = concept.definition(&language).map(|definition| definition.text.clone());
        concept.categories =
            row.category.iter().flat_map(|names| names.split(LIST_SEPARATOR)).map(str::to_owned).collect();
        concept.broader = broader_terms.iter().map(|term| ConceptId::derived(&language, term)).collect();
        // A term that is forbidden is still part of the term base.
        let is_forbidden =
            concept.terms_in(&language).any(|term| term.text == row.term && !term.is_allowed());
        concept.standing = match row.decision {
            Some(true) => Standing::Accepted,
            Some(false) if !is_forbidden => Standing::Rejected,
            _ => Standing::Proposed,
        };
        remarks::return_notes_to_terms(&mut concept);

        let confirmed: Vec<_> = cells.own(Field::Confirmed).split(LIST_SEPARATOR).collect();
        remarks::confirm(&mut concept, |part| !is_own || confirmed.contains(&part));
        let first_target = cells.tag(Side::Target).unwrap_or_else(|| UNKNOWN_LANGUAGE.to_owned());
        for term in &mut concept.terms {
            let is_confirmed = !is_own
                || match &term.language {
                    own if *own == language => row.decision == Some(true),
                    _ if term.status != Status::Preferred => false,
                    target if *target == first_target => confirmed.contains(&"equivalent"),
                    target => confirmed.contains(&format!("equivalent_{target}").as_str()),
                };
            if is_confirmed {
                term.origin = Origin::Confirmed;
            }
        }
        let has_stored_id = !cells.own(Field::Id).is_empty();
        ListedConcept { concept, row, language, has_stored_id, broader_terms, other }
    }
}

/// Takes the count off a further equivalent, as in `Zugang (3)`.
fn with_count(mut term: Term) -> Term {
    let split = term.text.strip_suffix(')').and_then(|text| text.rsplit_once(" ("));
    if let Some((text, Ok(count))) = split.map(|(text, count)| (text.to_owned(), count.parse())) {
        (term.text, term.count) = (text, Some(count));
    }
    term
}
