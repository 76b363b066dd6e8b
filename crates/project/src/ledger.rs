//! What the journal comes to: its edits replayed on today's candidates.
//!
//! The journal names written forms, so it outlives any tagger. Here each form is resolved to a *unit*: a
//! candidate, or, numbered after them, a form that is none. An *entry* is a unit with those merged into it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use termhood_engine::candidates::{Candidates, TermId};
use termhood_engine::corpus::Key;
use termhood_lang::{Language, lower};
use xxhash_rust::xxh3::xxh3_64;

use super::journal::{Decision, Edit, Field, Journal};

/// What people have said of an entry.
#[derive(Clone)]
pub(super) struct Note {
    pub decision: Option<Decision>,
    /// Orders the decisions.
    pub decided_at: usize,
    pub category: Option<String>,
    pub definition: Option<String>,
    pub preferred: Option<String>,
    /// The forms under which it stands accepted. New documents may join an accepted entry to a rejected
    /// one, as by defining a short form, and the term must not be lost then.
    accepted_as: Vec<String>,
}

impl Note {
    /// The edits that give the entry this decision, under `form`.
    pub fn decide(&self, form: &str, decision: Option<Decision>) -> Vec<Edit> {
        let withdrawn =
            self.accepted_as.iter().filter(|other| *other != form && decision != Some(Decision::Accept));
        let forms = [form].into_iter().chain(withdrawn.map(String::as_str));
        forms.map(|form| Edit::new(form, Field::Decision, decision.map_or("", Decision::name))).collect()
    }
}

static BLANK: Note = Note {
    decision: None,
    decided_at: 0,
    category: None,
    definition: None,
    preferred: None,
    accepted_as: Vec::new(),
};

/// An entry, or the key of a form that has none yet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Entry(u32),
    Unknown(u64),
}

/// A unit that is no candidate.
pub(super) struct Other {
    pub text: String,
    pub split_from: Option<u32>,
}

#[derive(Default)]
struct Replayed {
    others: Vec<Other>,
    other_by_key: HashMap<u64, u32>,
    /// By lower case.
    split_forms: HashMap<String, u32>,
    splits: HashMap<u32, Vec<u32>>,
    notes: HashMap<u32, Note>,
    merged_into: HashMap<u32, u32>,
    /// The units that were once taken out of another entry.
    detached: HashSet<u32>,
    members: HashMap<u32, Vec<u32>>,
    /// Each category's parent.
    categories: IndexMap<String, Option<String>>,
    edits: usize,
}

pub(super) struct Ledger {
    language: Arc<Language>,
    candidates: Option<Arc<Candidates>>,
    /// The candidate that is written exactly so, by the form's hash. Out of its sentence a form may fold
    /// otherwise than it did there, and a decision must reach the entry that was shown.
    written: HashMap<u64, u32>,
    /// Each form's candidate, kept so that replaying after an undo is quick.
    found: HashMap<String, Option<u32>>,
    /// How many of the journal's actions have been replayed.
    followed: usize,
    now: Replayed,
}

impl Ledger {
    pub fn new(language: Arc<Language>, candidates: Option<Arc<Candidates>>) -> Self {
        let mut written = HashMap::default();
        if let Some(candidates) = &candidates {
            let mut order: Vec<TermId> = candidates.ids().collect();
            // Later insertions win: main forms over variants, and the frequent over the rare.
            order.sort_by_key(|&term| candidates.usage(term).frequency);
            let variants = order
                .iter()
                .flat_map(|&term| candidates.terms[term].variants.iter().map(move |form| (form, term)));
            let forms = variants.chain(order.iter().map(|&term| (&candidates.terms[term].text, term)));
            written.extend(forms.map(|(form, term)| (xxh3_64(form.as_bytes()), term.0)));
        }
        Self {
            language,
            candidates,
            written,
            found: HashMap::default(),
            followed: 0,
            now: Replayed::default(),
        }
    }

    pub fn follow(&mut self, journal: &Journal) {
        if journal.actions[self.followed..].iter().any(|action| action.undoes.is_some()) {
            (self.now, self.followed) = (Replayed::default(), 0);
        }
        let standing =
            journal.actions[self.followed..].iter().filter(|action| !journal.undone.contains(&action.id));
        standing.flat_map(|action| &action.edits).for_each(|edit| self.apply(edit));
        self.followed = journal.actions.len();
    }

    fn first_other(&self) -> u32 {
        self.candidates.as_ref().map_or(0, |candidates| candidates.len() as u32)
    }

    pub fn other(&self, unit: u32) -> Option<&Other> {
        self.now.others.get(unit.checked_sub(self.first_other())? as usize)
    }

    pub fn others(&self) -> impl Iterator<Item = (u32, &Other)> {
        (self.first_other()..).zip(&self.now.others)
    }

    pub fn key(&self, form: &str) -> u64 {
        Key::readings(&self.language, form)[0].letters.value
    }

    fn candidate(&self, form: &str) -> Option<u32> {
        self.written
            .get(&xxh3_64(form.as_bytes()))
            .copied()
            .or_else(|| Some(self.candidates.as_ref()?.find(form)?.0))
    }

    pub fn unit(&self, form: &str) -> Option<u32> {
        let whole = self.found.get(form).copied().unwrap_or_else(|| self.candidate(form));
        let whole = whole.or_else(|| self.now.other_by_key.get(&self.key(form)).copied());
        // Splitting off *aids* must leave *AIDS* alone.
        let split = self.now.split_forms.get(&*lower(form)).copied();
        split.filter(|&split| self.other(split).is_some_and(|other| other.split_from == whole)).or(whole)
    }

    /// Whether a commoner candidate is written the same, and so stands for this one too.
    fn is_shadowed(&self, unit: u32) -> bool {
        let candidate = self.candidates.as_ref().and_then(|candidates| candidates.terms.get(unit as usize));
        candidate.is_some_and(|term| self.written.get(&xxh3_64(term.text.as_bytes())) != Some(&unit))
    }

    pub fn entry_of(&self, unit: u32) -> u32 {
        self.now.merged_into.get(&unit).copied().unwrap_or(unit)
    }

    pub fn entry(&self, form: &str) -> Option<u32> {
        self.unit(form).map(|unit| self.entry_of(unit))
    }

    pub fn subject(&self, form: &str) -> Subject {
        self.entry(form).map_or_else(|| Subject::Unknown(self.key(form)), Subject::Entry)
    }

    fn add_other(&mut self, form: &str, split_from: Option<u32>) -> u32 {
        self.now.others.push(Other { text: form.into(), split_from });
        self.first_other() + self.now.others.len() as u32 - 1
    }

    fn unit_or_new(&mut self, form: &str) -> u32 {
        if !self.found.contains_key(form) {
            self.found.insert(form.into(), self.candidate(form));
        }
        self.unit(form).unwrap_or_else(|| {
            let (key, unit) = (self.key(form), self.add_other(form, None));
            self.now.other_by_key.insert(key, unit);
            unit
        })
    }

    pub fn note(&self, entry: u32) -> &Note {
        self.now.notes.get(&entry).unwrap_or(&BLANK)
    }

    /// The note of the entry that has this form.
    pub fn note_on(&self, form: &str) -> &Note {
        self.entry(form).map_or(&BLANK, |entry| self.note(entry))
    }

    fn note_mut(&mut self, form: &str) -> &mut Note {
        let unit = self.unit_or_new(form);
        self.now.notes.entry(self.entry_of(unit)).or_insert_with(|| BLANK.clone())
    }

    /// An entry's units, its own first.
    pub fn units(&self, entry: u32) -> impl Iterator<Item = u32> {
        [entry].into_iter().chain(self.now.members.get(&entry).into_iter().flatten().copied())
    }

    /// The unit that gives an entry its score and quotes: its first that is a candidate, or else its own.
    pub fn lead(&self, entry: u32) -> u32 {
        self.units(entry).find(|&unit| self.other(unit).is_none()).unwrap_or(entry)
    }

    /// The units that were split from this one.
    pub fn splits(&self, unit: u32) -> &[u32] {
        self.now.splits.get(&unit).map_or(&[], Vec::as_slice)
    }

    /// Whether people have changed which forms the entry has.
    pub fn is_regrouped(&self, entry: u32) -> bool {
        self.now.members.contains_key(&entry) || !self.splits(entry).is_empty()
    }

    /// Whether someone has taken this form out of an entry.
    pub fn was_parted(&self, form: &str) -> bool {
        self.unit(form).is_some_and(|unit| {
            self.now.detached.contains(&unit)
                || self.other(unit).is_some_and(|other| other.split_from.is_some())
        })
    }

    pub fn merged(&self) -> usize {
        self.now.merged_into.len()
    }

    /// A unit's written forms, commonest first.
    pub fn unit_forms(&self, unit: u32) -> impl Iterator<Item = &str> {
        let candidate = self.candidates.as_ref().and_then(|candidates| candidates.terms.get(unit as usize));
        let written = candidate.into_iter().flat_map(|term| [&term.text].into_iter().chain(&term.variants));
        let whole = self.splits(unit).is_empty();
        let kept = written
            .map(|form| form.as_str())
            .filter(move |form| whole || !self.now.split_forms.contains_key(&*lower(form)));
        kept.chain(self.other(unit).map(|other| other.text.as_str()))
    }

    /// An entry's main form. It is empty if every form has been split off.
    pub fn text(&self, entry: u32) -> &str {
        let commonest = || self.units(entry).find_map(|unit| self.unit_forms(unit).next());
        self.note(entry).preferred.as_deref().or_else(commonest).unwrap_or_default()
    }

    pub fn variants(&self, entry: u32) -> Vec<String> {
        let main = lower(self.text(entry));
        let forms = self.units(entry).flat_map(|unit| self.unit_forms(unit));
        forms.filter(|form| lower(form) != main).map(str::to_string).collect()
    }

    pub fn is_entry(&self, unit: u32) -> bool {
        !self.now.merged_into.contains_key(&unit)
            && !self.is_shadowed(unit)
            && (self.splits(unit).is_empty() || !self.text(unit).is_empty())
    }

    /// The entries that have a note, in no order.
    pub fn noted(&self) -> impl Iterator<Item = (u32, &Note)> {
        self.now.notes.iter().map(|(&unit, note)| (unit, note)).filter(|&(unit, _)| self.is_entry(unit))
    }

    /// The entries that have a decision, oldest first.
    pub fn decided(&self) -> Vec<u32> {
        let decided = self.noted().filter(|(_, note)| note.decision.is_some());
        let mut decided: Vec<(usize, u32)> = decided.map(|(entry, note)| (note.decided_at, entry)).collect();
        decided.sort_unstable();
        decided.into_iter().map(|(_, entry)| entry).collect()
    }

    pub fn categories(&self) -> &IndexMap<String, Option<String>> {
        &self.now.categories
    }

    /// The category of this name, in any case.
    pub fn category(&self, name: &str) -> Option<&String> {
        let known = &self.now.categories;
        let folded = || known.keys().find(|known| lower(known) == lower(name));
        known.get_key_value(name).map(|(name, _)| name).or_else(folded)
    }

    /// A category, its parent, and so on upwards.
    pub fn lineage<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(Some(name), |&name| self.now.categories.get(name)?.as_deref())
    }

    fn category_or_new(&mut self, name: &str) -> Option<String> {
        let name = Some(self.category(name).map_or(name, String::as_str).to_string())
            .filter(|name| !name.is_empty())?;
        self.now.categories.entry(name.clone()).or_default();
        Some(name)
    }

    /// Any edit can be applied to any state, since those before it may have been undone.
    fn apply(&mut self, Edit { subject, field, value }: &Edit) {
        self.now.edits += 1;
        match field {
            Field::Decision => {
                let (now, note) = (self.now.edits, self.note_mut(subject));
                let decision = Decision::named(value);
                note.accepted_as.retain(|form| form != subject);
                note.accepted_as.extend((decision == Some(Decision::Accept)).then(|| subject.clone()));
                if decision == Some(Decision::Accept) || note.accepted_as.is_empty() {
                    (note.decision, note.decided_at) = (decision, now);
                }
            }
            Field::Category => self.note_mut(subject).category = self.category_or_new(value),
            Field::Definition => {
                self.note_mut(subject).definition = Some(value.clone()).filter(|text| !text.is_empty())
            }
            Field::Prefer => self.note_mut(subject).preferred = Some(subject.clone()),
            Field::Merge => self.merge(subject, value),
            Field::Detach => {
                let unit = self.unit_or_new(subject);
                if let Some(entry) = self.now.merged_into.remove(&unit) {
                    self.now.detached.insert(unit);
                    self.now.members.entry(entry).or_default().retain(|&member| member != unit);
                    self.forget_departed(entry);
                }
            }
            Field::Split if !self.now.split_forms.contains_key(&*lower(subject)) => {
                let from = self.unit_or_new(subject);
                let unit = self.add_other(subject, Some(from));
                self.now.split_forms.insert(lower(subject).to_string(), unit);
                self.now.splits.entry(from).or_default().push(unit);
                self.forget_departed(self.entry_of(from));
            }
            Field::Split => {}
            Field::Parent => {
                let parent = self.category_or_new(value);
                if let Some(name) = self.category_or_new(subject)
                    && parent.as_ref().is_none_or(|parent| self.lineage(parent).all(|above| above != name))
                {
                    self.now.categories.insert(name, parent);
                }
            }
            Field::Rename => self.replace_category(subject, Some(value)),
            Field::Remove => self.replace_category(subject, None),
        }
    }

    /// Forms that have left an entry no longer name it.
    fn forget_departed(&mut self, entry: u32) {
        let Some(mut note) = self.now.notes.remove(&entry) else { return };
        note.preferred.take_if(|form| self.entry(form) != Some(entry));
        note.accepted_as.retain(|form| self.entry(form) == Some(entry));
        self.now.notes.insert(entry, note);
    }

    fn merge(&mut self, form: &str, into_form: &str) {
        let [from, into] =
            [form, into_form].map(|form| self.unit_or_new(form)).map(|unit| self.entry_of(unit));
        if from == into {
            return;
        }
        let (units, brought) = (self.units(from).collect::<Vec<_>>(), self.note(from).clone());
        self.now.members.remove(&from);
        self.now.merged_into.extend(units.iter().map(|&unit| (unit, into)));
        self.now.members.entry(into).or_default().extend(units);
        self.forget_departed(from);
        let note = self.now.notes.entry(into).or_insert_with(|| BLANK.clone());
        if matches!(note.decision, None | Some(Decision::Skip)) && brought.decision == Some(Decision::Accept)
        {
            (note.decision, note.decided_at) = (brought.decision, brought.decided_at);
            note.accepted_as = vec![into_form.into()];
        }
        note.category = note.category.take().or(brought.category);
        note.definition = note.definition.take().or(brought.definition);
    }

    /// Renames a category, or without a new name hands its terms and children to its parent.
    fn replace_category(&mut self, name: &str, new_name: Option<&String>) {
        let Some(name) = self.category(name).cloned() else { return };
        let Some((at, _, parent)) = self.now.categories.shift_remove_full(&name) else { return };
        let (mut heir, mut adopter) = (parent.clone(), parent.clone());
        if let Some(new_name) = new_name {
            heir = self.category(new_name).cloned();
            if heir.is_none() {
                self.now.categories.shift_insert(at, new_name.clone(), parent);
                (heir, adopter) = (Some(new_name.clone()), Some(new_name.clone()));
            }
        }
        let name = Some(name);
        self.now
            .categories
            .values_mut()
            .filter(|parent| **parent == name)
            .for_each(|parent| parent.clone_from(&adopter));
        self.now
            .notes
            .values_mut()
            .filter(|note| note.category == name)
            .for_each(|note| note.category.clone_from(&heir));
    }
}
