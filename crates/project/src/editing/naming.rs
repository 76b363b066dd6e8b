//! Finds the concepts that an action is about, and gives ids to those that it adds.

use foldhash::HashMap;
use termhood_engine::Result;

use super::command::ConceptRef;
use super::text::{self, refuse};
use crate::id::ConceptId;
use crate::journal::{Decision, Edit, Field, Mention};
use crate::ledger::{Ledger, Note, Unit};

/// A concept as an action's edits name it.
#[derive(Clone, Debug)]
pub struct Named<'a> {
    pub mention: Mention,
    pub id: ConceptId,
    /// A concept that the action adds has none yet.
    pub entry: Option<Unit>,
    pub note: &'a Note,
    /// What messages call it.
    pub text: String,
}

impl Named<'_> {
    pub fn edit(&self, field: Field, value: impl Into<Mention>) -> Edit {
        Edit::new(self.mention.clone(), field, value)
    }

    /// The edits that give it a decision, under every form that it stands accepted as.
    pub fn decide(&self, decision: Option<Decision>) -> Vec<Edit> {
        let own = self.mention.text.as_str();
        let others = self.note.accepted_as.iter().map(String::as_str);
        let withdrawn = others.filter(|&other| other != own && decision != Some(Decision::Accept));
        let edit = |form| Edit::new((form, self.id), Field::Decision, decision.map_or("", Decision::name));
        [own].into_iter().chain(withdrawn).map(edit).collect()
    }
}

pub struct Namer<'a> {
    ledger: &'a Ledger,
    /// By key, so that two spellings of a new term get one id.
    added: HashMap<u64, ConceptId>,
}

impl<'a> Namer<'a> {
    pub fn new(ledger: &'a Ledger) -> Self {
        Self { ledger, added: HashMap::default() }
    }

    pub fn entry(&self, entry: Unit) -> Named<'a> {
        let (grouping, note) = (&self.ledger.grouping, self.ledger.note(entry));
        let text = self.ledger.text(entry).into();
        Named { mention: grouping.mention(entry), id: grouping.id(entry), entry: Some(entry), note, text }
    }

    /// The concept that has this form, or else a new one.
    pub fn form(&mut self, form: &str) -> Result<Named<'a>> {
        let (form, grouping) = (text::term(form)?, &self.ledger.grouping);
        let Some(entry) = self.ledger.entry(&form) else {
            let id = *self.added.entry(grouping.index.key(&form)).or_insert_with(|| grouping.fresh_id(&form));
            let mention = (form.as_str(), id).into();
            return Ok(Named { mention, id, entry: None, note: Note::blank(), text: form });
        };
        let mut named = self.entry(entry);
        // The form as it was given says best what was meant, should a later release read it otherwise.
        if grouping.unit(&form) == Some(entry) {
            named.mention.text = form;
        }
        Ok(named)
    }

    /// Whether the action adds a concept with this form.
    pub fn has_added(&self, form: &str) -> bool {
        self.added.contains_key(&self.ledger.grouping.index.key(form))
    }

    pub fn find(&mut self, concept: &ConceptRef) -> Result<Named<'a>> {
        let (id, grouping) = match concept {
            ConceptRef::Form(form) => return self.form(form),
            ConceptRef::Id(id) => (*id, &self.ledger.grouping),
        };
        let Some(unit) = grouping.unit_by_id(id) else {
            return refuse(
                "that term is no longer in the project: its documents were removed, or its addition undone",
            );
        };
        let entry = grouping.entry_of(unit);
        if entry != unit {
            let (own, host) = (grouping.mention(unit).text, self.ledger.text(entry));
            return refuse(format!("`{own}` has been merged into `{host}` meanwhile"));
        }
        Ok(self.entry(entry))
    }

    /// As [`find`](Self::find), but text that names no concept is refused.
    pub fn existing(&mut self, concept: &ConceptRef) -> Result<Named<'a>> {
        let named = self.find(concept)?;
        match named.entry {
            Some(_) => Ok(named),
            None => refuse(format!(
                "`{}` is not among the terms; check its spelling, or add it as a term first",
                named.text
            )),
        }
    }
}
