//! The state of every concept, and how each edit changes it.

use std::sync::Arc;

use foldhash::HashMap;
use termhood_lang::lower;
use termhood_termbase::{Passage, Status, Term};

use super::categories::{Categories, Consequence};
use super::grouping::{Grouping, Unit};
use super::index::FormIndex;
use super::note::{Aspect, Note};
use crate::id::ActionId;
use crate::journal::{Decision, Edit, Field, Journal, Mention};

pub struct Ledger {
    pub grouping: Grouping,
    pub categories: Categories,
    notes: HashMap<Unit, Note>,
    /// The units that were given a preferred form which is no unit itself, by that form's key.
    headwords: HashMap<u64, Unit>,
    /// The last of the journal's actions that has been replayed.
    followed: ActionId,
    edits: usize,
}

/// Reading.
impl Ledger {
    pub fn new(index: Arc<FormIndex>) -> Self {
        Self {
            categories: Categories::new(index.language.code()),
            grouping: Grouping::new(index),
            notes: HashMap::default(),
            headwords: HashMap::default(),
            followed: 0,
            edits: 0,
        }
    }

    /// The code of the documents' language.
    pub fn language(&self) -> &str {
        self.grouping.index.language.code()
    }

    /// The unit that has this written or preferred form.
    pub fn unit(&self, form: &str) -> Option<Unit> {
        self.grouping.unit(form).or_else(|| {
            let key = self.grouping.index.key(form);
            let unit = *self.headwords.get(&key)?;
            (self.grouping.index.key(self.note(unit).preferred.as_ref()?) == key).then_some(unit)
        })
    }

    pub fn entry(&self, form: &str) -> Option<Unit> {
        self.unit(form).map(|unit| self.grouping.entry_of(unit))
    }

    pub fn note(&self, entry: Unit) -> &Note {
        self.notes.get(&entry).unwrap_or(Note::blank())
    }

    /// Whether people have said anything of an entry.
    pub fn is_noted(&self, entry: Unit) -> bool {
        self.notes.contains_key(&entry)
    }

    /// The last action that it takes in.
    pub fn followed(&self) -> ActionId {
        self.followed
    }

    /// An entry's forms, its main one first. Some may differ only in case.
    pub fn forms(&self, entry: Unit) -> impl Iterator<Item = &str> {
        let own =
            |unit| self.note(unit).preferred.as_deref().into_iter().chain(self.grouping.unit_forms(unit));
        self.grouping.units(entry).flat_map(own)
    }

    /// An entry's main form.
    pub fn text(&self, entry: Unit) -> &str {
        self.forms(entry).next().unwrap_or_default()
    }

    /// An entry's other forms, followed by those of `more` that are new.
    pub fn variants(&self, entry: Unit, more: &[String]) -> Vec<String> {
        let (mut variants, mut listed) = (Vec::new(), vec![lower(self.text(entry))]);
        for form in self.forms(entry).chain(more.iter().map(String::as_str)) {
            let small = lower(form);
            if !listed.contains(&small) {
                listed.push(small);
                variants.push(form.to_string());
            }
        }
        variants
    }

    /// The terms to which people have given a status, in an entry and all that was merged into it.
    pub fn terms(&self, entry: Unit) -> Vec<Term> {
        let mut terms = Vec::<Term>::new();
        for term in self.grouping.units(entry).flat_map(|unit| &self.note(unit).terms) {
            let mut same_language = terms.iter().filter(|other| other.language == term.language);
            if same_language.clone().all(|other| other.text != term.text) {
                let has_preferred = same_language.any(|other| other.status == Status::Preferred);
                let status = if has_preferred { term.status.max(Status::Admitted) } else { term.status };
                terms.push(term.clone().with_status(status));
            }
        }
        terms.sort_by_key(|term| term.status);
        terms
    }

    /// The entries that a person has put directly above this one, if a person has placed it.
    pub fn broader(&self, entry: Unit) -> Option<Vec<Unit>> {
        let mut entries = Vec::new();
        for above in self.note(entry).broader.as_ref()?.iter().map(|&unit| self.grouping.entry_of(unit)) {
            if above != entry && !entries.contains(&above) {
                entries.push(above);
            }
        }
        Some(entries)
    }

    /// The entries that have a note, in no order.
    pub fn noted(&self) -> impl Iterator<Item = (Unit, &Note)> {
        self.notes.iter().map(|(&unit, note)| (unit, note)).filter(|&(unit, _)| self.grouping.is_entry(unit))
    }

    /// The entries that have a decision, oldest first.
    pub fn decided(&self) -> Vec<Unit> {
        let decided = self.noted().filter(|(_, note)| note.decision.is_some());
        let mut decided: Vec<(usize, Unit)> = decided.map(|(entry, note)| (note.decided_at, entry)).collect();
        decided.sort_unstable();
        decided.into_iter().map(|(_, entry)| entry).collect()
    }

    /// The accepted entries, oldest first.
    pub fn accepted(&self) -> Vec<Unit> {
        let mut entries = self.decided();
        entries.retain(|&entry| self.note(entry).is_accepted());
        entries
    }

    /// Whether an entry is already as an edit would make it.
    pub fn is_so(&self, entry: Unit, edit: &Edit) -> bool {
        let (note, value) = (self.note(entry), edit.value.text.as_str());
        match edit.field {
            Field::Decision => note.decision == Decision::named(value),
            Field::Category if value.is_empty() => note.category.is_none(),
            Field::Category => {
                note.category.is_some() && note.category == self.categories.mentioned(&edit.value)
            }
            Field::Definition => note.defined_as() == value,
            Field::Headword => note.preferred.as_deref().unwrap_or_default() == value,
            Field::Note => note.remarks == value,
            Field::DoNotTranslate => note.do_not_translate != value.is_empty(),
            Field::Term => edit.detail().term(value).is_some_and(|term| self.terms(entry).contains(&term)),
            Field::Passage => note.examples.iter().chain(&note.definitions).any(|own| own.text == value),
            _ => false,
        }
    }
}

/// Replaying.
impl Ledger {
    pub fn follow(&mut self, journal: &Journal) {
        if journal.after(self.followed).iter().any(|action| action.effect.undoes.is_some()) {
            self.grouping.reset();
            self.categories = Categories::new(self.language());
            (self.notes, self.headwords, self.followed, self.edits) = Default::default();
        }
        let standing = journal.after(self.followed).iter().filter(|action| journal.stands(action.id));
        standing.flat_map(|action| &action.effect.edits).for_each(|edit| self.apply(edit));
        self.followed = journal.last();
    }

    fn note_mut(&mut self, unit: Unit) -> &mut Note {
        self.notes.entry(unit).or_insert(Note::BLANK)
    }

    /// Any edit can be applied to any state, since those before it may have been undone.
    fn apply(&mut self, edit: &Edit) {
        self.edits += 1;
        match (self.categories.apply(edit), edit.field) {
            (Consequence::Assigned(category), _) => self.edited(edit).category = category,
            (Consequence::Moved(from, to), _) => {
                let moved = self.notes.values_mut().filter(|note| note.category == Some(from));
                moved.for_each(|note| note.category = to);
            }
            (_, field) if Aspect::of(field) == Aspect::Grouping => self.regroup(edit),
            (_, field) if !field.is_of_category() => self.annotate(edit),
            _ => {}
        }
    }

    fn bind_entry(&mut self, mention: &Mention) -> Unit {
        let unit = self.grouping.bind(mention);
        self.grouping.entry_of(unit)
    }

    /// The note that an edit is about to change.
    fn edited(&mut self, edit: &Edit) -> &mut Note {
        let entry = self.bind_entry(&edit.subject);
        let note = self.note_mut(entry);
        note.own(Aspect::of(edit.field));
        note
    }

    fn annotate(&mut self, edit: &Edit) {
        let (entry, text) = (self.bind_entry(&edit.subject), edit.value.text.as_str());
        let given = Some(text).filter(|text| !text.is_empty());
        match edit.field {
            Field::Decision => self.decide(entry, edit),
            Field::Definition => {
                let passage = |text| Passage::new(self.language(), text, edit.detail().source).confirmed();
                self.edited(edit).definition = given.map(passage);
            }
            Field::Headword => self.set_headword(entry, edit),
            Field::Prefer => self.edited(edit).preferred = Some(edit.subject.text.clone()),
            Field::Note => self.edited(edit).remarks = text.into(),
            Field::DoNotTranslate => self.edited(edit).do_not_translate = given.is_some(),
            Field::Broader => match given.map(|_| self.grouping.bind(&edit.value)) {
                Some(above) => self.edited(edit).broader.get_or_insert_default().push(above),
                None => self.edited(edit).broader = Some(Vec::new()),
            },
            Field::Term => self.mark_term(entry, edit),
            Field::Passage => {
                let (detail, note) = (edit.detail(), self.edited(edit));
                let passages = if detail.example { &mut note.examples } else { &mut note.definitions };
                passages.retain(|other| detail.example || other.language != detail.language);
                passages.push(Passage::new(detail.language, text, detail.source).confirmed());
            }
            Field::NotSynonym => {
                let other = self.grouping.bind(&edit.value);
                self.note_mut(entry).not_synonyms.push(other);
                self.note_mut(other).not_synonyms.push(entry);
            }
            _ => {}
        }
    }

    fn decide(&mut self, entry: Unit, edit: &Edit) {
        let (decision, time) = (Decision::named(&edit.value.text), self.edits);
        // Where new documents have joined two concepts, the id that has been exported lives on.
        if decision == Some(Decision::Accept) && !self.note(entry).is_accepted() {
            edit.subject.concept().into_iter().for_each(|id| self.grouping.promote(id));
        }
        self.edited(edit).decide(&edit.subject.text, decision, time);
    }

    fn set_headword(&mut self, entry: Unit, edit: &Edit) {
        let form = Some(&edit.value.text).filter(|form| !form.is_empty());
        self.edited(edit).preferred = form.cloned();
        let Some(form) = form else { return };
        match self.grouping.look_up(form).map(|unit| self.grouping.entry_of(unit)) {
            None => _ = self.headwords.insert(self.grouping.index.key(form), entry),
            // Later documents use the form that was typed, and it must not be queued as another term.
            Some(other) if other != entry && !self.notes.contains_key(&other) => {
                self.grouping.merge(other, entry)
            }
            Some(_) => {}
        }
    }

    fn mark_term(&mut self, entry: Unit, edit: &Edit) {
        let (detail, text) = (edit.detail(), &edit.value.text);
        if let Some(term) = detail.term(text) {
            return self.edited(edit).mark(term);
        }
        for unit in self.grouping.units(entry) {
            if let Some(note) = self.notes.get_mut(&unit) {
                note.terms.retain(|term| term.language != detail.language || term.text != *text);
            }
        }
    }

    fn regroup(&mut self, Edit { subject, field, value, .. }: &Edit) {
        let left = match field {
            Field::Merge => return self.merge(subject, value),
            Field::Split => self.grouping.split(subject, value),
            _ => {
                let unit = self.grouping.bind(subject);
                let left = self.grouping.detach(unit);
                if let (Field::Unmerge, Some(entry)) = (field, left) {
                    self.grouping.reunite(unit, entry);
                    self.note_mut(entry).disinherit(unit);
                }
                left
            }
        };
        left.into_iter().for_each(|entry| self.forget_departed(entry));
    }

    fn merge(&mut self, from: &Mention, into: &Mention) {
        let (member, entry) = (self.bind_entry(from), self.bind_entry(into));
        if member != entry {
            let brought = self.note(member).clone();
            self.grouping.merge(member, entry);
            self.note_mut(entry).inherit(member, &brought, &into.text);
            // Format 1 forgot a merged term's preferred form.
            if from.id.is_none() {
                self.note_mut(member).preferred = None;
            }
        }
    }

    /// Forms that have left an entry no longer name it.
    fn forget_departed(&mut self, entry: Unit) {
        let Some(mut note) = self.notes.remove(&entry) else { return };
        let has_left = |form: &String| self.entry(form).is_some_and(|other| other != entry);
        note.preferred.take_if(|form| has_left(form));
        note.accepted_as.retain(|form| !has_left(form));
        self.notes.insert(entry, note);
    }
}
