//! What an entry of a file says beyond its decision: notes, marks, examples and terms in other languages.

use foldhash::HashSet;
use termhood_engine::Result;
use termhood_termbase::{Concept, Origin, Passage, Role, Status, Term};

use crate::editing::Named;
use crate::editing::text::{self, one_line};
use crate::journal::{Detail, Edit, Field};
use crate::ledger::Ledger;

pub struct Extras<'a> {
    pub ledger: &'a Ledger,
    pub named: &'a Named<'a>,
    pub concept: &'a Concept,
    /// The tag that the project's language has in the file.
    pub language: &'a str,
    /// What an export would quote and propose. It comes back in the file, and is not the user's own.
    pub quoted: &'a HashSet<String>,
}

/// What the project says against an edit that gives a term a status, to follow "it has been".
pub fn rival_term(ledger: &Ledger, named: &Named, edit: &Edit) -> Option<String> {
    let given = edit.detail().term(&edit.value.text).filter(|_| edit.field == Field::Term)?;
    let disagrees = |own: &&Term| match own.text == given.text {
        true => own.is_allowed() != given.is_allowed(),
        false => own.status == Status::Preferred && given.status == Status::Preferred,
    };
    let marked = ledger.terms(named.entry?);
    let rival = marked.iter().filter(|own| own.language == given.language).find(disagrees)?;
    Some(format!("given “{}” as {}", rival.text, rival.status.name()))
}

impl Extras<'_> {
    /// The edits that say more than the project does.
    pub fn edits(&self) -> Result<Vec<Edit>> {
        let (named, remarks) = (self.named, text::prose("note", &self.concept.notes.join("\n"))?);
        let mut edits = Vec::from_iter((!remarks.is_empty()).then(|| named.edit(Field::Note, &*remarks)));
        edits.extend(self.concept.do_not_translate.then(|| named.edit(Field::DoNotTranslate, "yes")));
        edits.extend(self.terms()?);
        edits.extend(self.passages()?);
        edits.retain(|edit| !named.entry.is_some_and(|entry| self.ledger.is_so(entry, edit)));
        Ok(edits)
    }

    /// Whether termhood wrote the file.
    fn is_drafted(&self) -> bool {
        self.concept.figures.is_some()
    }

    fn project_tag(&self, tag: &str) -> String {
        if tag == self.language { self.ledger.language().into() } else { tag.into() }
    }

    fn is_worth_keeping(&self, term: &Term) -> bool {
        let has_grammar = term.part_of_speech.is_some()
            || term.gender.is_some()
            || !matches!(term.role, Role::Plain | Role::Variant);
        let is_proposal =
            self.is_drafted() && term.origin != Origin::Confirmed && self.quoted.contains(&term.text);
        match term.language == self.language {
            true => !term.is_allowed() || !term.notes.is_empty() || has_grammar && !self.is_drafted(),
            false => !term.is_allowed() || !is_proposal,
        }
    }

    fn terms(&self) -> Result<Vec<Edit>> {
        let marked = self.named.entry.map(|entry| self.ledger.terms(entry)).unwrap_or_default();
        let mut edits = Vec::new();
        for given in self.concept.terms.iter().filter(|term| self.is_worth_keeping(term)) {
            let mut term = given.clone();
            (term.language, term.text) = (self.project_tag(&given.language), text::term(&given.text)?);
            let mut known = marked.iter().filter(|own| own.language == term.language).enumerate();
            // A table has no room for all that is known of a term, and must not wipe the rest.
            if let Some((place, own)) = known.find(|(_, own)| own.text == term.text) {
                term.part_of_speech = term.part_of_speech.or(own.part_of_speech);
                term.gender = term.gender.or(own.gender);
                term.role = if term.role == Role::Plain { own.role } else { term.role };
                term.notes = if term.notes.is_empty() { own.notes.clone() } else { term.notes };
                let leads_already =
                    place == 0 && self.is_drafted() && own.is_allowed() && term.status == Status::Preferred;
                term.status = if leads_already { own.status } else { term.status };
            }
            edits.push(self.named.edit(Field::Term, &*term.text).with(&Detail::of_term(&term)));
        }
        Ok(edits)
    }

    fn passages(&self) -> Result<Vec<Edit>> {
        let is_given = |passage: &&Passage| {
            let is_confirmed = passage.origin == Origin::Confirmed || passage.source.is_empty();
            !self.quoted.contains(&one_line(&passage.text)) && (is_confirmed || !self.is_drafted())
        };
        let definitions = self.concept.definitions.iter().filter(|passage| passage.language != self.language);
        let examples = self.concept.examples.iter().filter(is_given);
        let edit = |(passage, example): (&Passage, bool)| {
            let detail = Detail {
                language: self.project_tag(&passage.language),
                example,
                ..Detail::quoted_from(&passage.source)
            };
            Ok(self.named.edit(Field::Passage, &*text::prose("passage", &passage.text)?).with(&detail))
        };
        definitions
            .map(|passage| (passage, false))
            .chain(examples.map(|passage| (passage, true)))
            .map(edit)
            .collect()
    }
}
