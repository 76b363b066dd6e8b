//! What people have said of one entry.

use termhood_termbase::{Passage, Status, Term};

use super::grouping::Unit;
use crate::id::CategoryId;
use crate::journal::{Decision, Field};

/// A part of a concept or category that an edit sets as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Decision,
    Category,
    Definition,
    Headword,
    Note,
    DoNotTranslate,
    Broader,
    /// Its terms with a status, in any language.
    Terms,
    Passages,
    Synonyms,
    /// Whether it is an entry of its own.
    Grouping,
    /// Of a category.
    Existence,
    Name,
    Parent,
}

impl Aspect {
    pub fn of(field: Field) -> Self {
        match field {
            Field::Decision => Self::Decision,
            Field::Category => Self::Category,
            Field::Definition => Self::Definition,
            Field::Headword | Field::Prefer => Self::Headword,
            Field::Note => Self::Note,
            Field::DoNotTranslate => Self::DoNotTranslate,
            Field::Broader => Self::Broader,
            Field::Term => Self::Terms,
            Field::Passage => Self::Passages,
            Field::NotSynonym => Self::Synonyms,
            Field::Merge | Field::Unmerge | Field::Detach | Field::Split => Self::Grouping,
            Field::CreateCategory | Field::JoinCategory | Field::RemoveCategory => Self::Existence,
            Field::RenameCategory => Self::Name,
            Field::NestCategory => Self::Parent,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Note {
    pub decision: Option<Decision>,
    /// Orders the decisions.
    pub decided_at: usize,
    /// The forms under which it stands accepted. New documents may join an accepted entry to a rejected
    /// one, as by defining a short form, and the term must not be lost then.
    pub accepted_as: Vec<String>,
    pub category: Option<CategoryId>,
    pub definition: Option<Passage>,
    pub preferred: Option<String>,
    /// A remark on each line.
    pub remarks: String,
    pub do_not_translate: bool,
    /// Nothing until a person has placed it, and empty if that was at the top.
    pub broader: Option<Vec<Unit>>,
    /// Its terms in other languages, and those of its own language of which more is known than their text.
    pub terms: Vec<Term>,
    pub examples: Vec<Passage>,
    /// Those in other languages.
    pub definitions: Vec<Passage>,
    pub not_synonyms: Vec<Unit>,
    /// What it has only from a unit that was merged into it.
    inherited: Vec<(Aspect, Unit)>,
}

impl Note {
    pub const BLANK: Note = Note {
        decision: None,
        decided_at: 0,
        accepted_as: Vec::new(),
        category: None,
        definition: None,
        preferred: None,
        remarks: String::new(),
        do_not_translate: false,
        broader: None,
        terms: Vec::new(),
        examples: Vec::new(),
        definitions: Vec::new(),
        not_synonyms: Vec::new(),
        inherited: Vec::new(),
    };

    pub fn blank() -> &'static Note {
        static BLANK: Note = Note::BLANK;
        &BLANK
    }

    /// The text of its definition, or nothing.
    pub fn defined_as(&self) -> &str {
        self.definition.as_ref().map_or("", |definition| &definition.text)
    }

    pub fn is_accepted(&self) -> bool {
        self.decision == Some(Decision::Accept)
    }

    /// Its decision, unless that only puts it off.
    pub fn verdict(&self) -> Option<Decision> {
        self.decision.filter(|&decision| decision != Decision::Skip)
    }

    pub(super) fn decide(&mut self, form: &str, decision: Option<Decision>, time: usize) {
        self.accepted_as.retain(|other| other != form);
        self.accepted_as.extend((decision == Some(Decision::Accept)).then(|| form.into()));
        if decision == Some(Decision::Accept) || self.accepted_as.is_empty() {
            (self.decision, self.decided_at) = (decision, time);
        }
    }

    /// A language has one preferred term, so an earlier one becomes admitted.
    pub(super) fn mark(&mut self, term: Term) {
        let is_rival =
            |other: &&mut Term| other.language == term.language && other.status == Status::Preferred;
        if term.status == Status::Preferred {
            self.terms.iter_mut().filter(is_rival).for_each(|other| other.status = Status::Admitted);
        }
        match self.terms.iter_mut().find(|other| other.language == term.language && other.text == term.text) {
            Some(known) => *known = term,
            None => self.terms.push(term),
        }
    }

    /// Makes an aspect its own, so that it stays when the unit that brought it leaves.
    pub(super) fn own(&mut self, aspect: Aspect) {
        self.inherited.retain(|&(inherited, _)| inherited != aspect);
    }

    fn has(&self, aspect: Aspect) -> bool {
        match aspect {
            Aspect::Category => self.category.is_some(),
            Aspect::Definition => self.definition.is_some(),
            Aspect::Note => !self.remarks.is_empty(),
            Aspect::DoNotTranslate => self.do_not_translate,
            Aspect::Broader => self.broader.is_some(),
            _ => false,
        }
    }

    fn copy(&mut self, aspect: Aspect, other: &Note) {
        match aspect {
            Aspect::Decision => {
                (self.decision, self.decided_at) = (other.decision, other.decided_at);
                self.accepted_as.clear();
            }
            Aspect::Category => self.category = other.category,
            Aspect::Definition => self.definition.clone_from(&other.definition),
            Aspect::Note => self.remarks.clone_from(&other.remarks),
            Aspect::DoNotTranslate => self.do_not_translate = other.do_not_translate,
            Aspect::Broader => self.broader.clone_from(&other.broader),
            _ => {}
        }
    }

    /// Takes what it lacks from the note of `member`. It is accepted as `form` if that was.
    pub(super) fn inherit(&mut self, member: Unit, brought: &Note, form: &str) {
        if self.verdict().is_none() && brought.is_accepted() {
            self.copy(Aspect::Decision, brought);
            self.accepted_as.push(form.into());
            self.inherited.push((Aspect::Decision, member));
        }
        for aspect in
            [Aspect::Category, Aspect::Definition, Aspect::Note, Aspect::DoNotTranslate, Aspect::Broader]
        {
            if !self.has(aspect) && brought.has(aspect) {
                self.copy(aspect, brought);
                self.inherited.push((aspect, member));
            }
        }
    }

    /// Gives up what it has only from `member`.
    pub(super) fn disinherit(&mut self, member: Unit) {
        let returned: Vec<_> = self.inherited.extract_if(.., |&mut (_, from)| from == member).collect();
        returned.into_iter().for_each(|(aspect, _)| self.copy(aspect, &Self::BLANK));
    }
}

#[cfg(test)]
mod tests {
    use termhood_engine::candidates::TermId;

    use super::*;

    #[test]
    fn only_what_was_never_made_its_own_is_given_back() {
        let member = Unit::from(TermId(1));
        let mut brought = Note { remarks: "Dated.".into(), category: Some(CategoryId(7)), ..Note::BLANK };
        brought.decide("kiln", Some(Decision::Accept), 1);
        let mut note = Note::BLANK;
        note.inherit(member, &brought, "oven");
        assert!(note.is_accepted() && note.remarks == "Dated.");
        note.own(Aspect::Category);
        note.disinherit(member);
        assert_eq!((note.decision, note.category, &*note.remarks), (None, Some(CategoryId(7)), ""));
    }
}
