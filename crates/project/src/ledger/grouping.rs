//! Which written forms make one entry, and which id each has.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use termhood_engine::candidates::TermId;
use termhood_engine::places::{Phrase, Sought};
use termhood_lang::lower;

use super::index::FormIndex;
use crate::id::ConceptId;
use crate::journal::Mention;

/// A candidate or, numbered after them, a form that is none. It means nothing outside one [`Grouping`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u32);

impl From<TermId> for Unit {
    fn from(term: TermId) -> Self {
        Self(term.0)
    }
}

/// A unit that is no candidate.
struct Other {
    text: String,
    split_from: Option<Unit>,
}

pub struct Grouping {
    pub index: Arc<FormIndex>,
    /// Each form's candidate, kept so that replaying after an undo is quick.
    found: HashMap<String, Option<TermId>>,
    others: Vec<Other>,
    other_by_key: HashMap<u64, Unit>,
    /// A form of a candidate that a person typed, and that its count passes over.
    typed: HashMap<Unit, String>,
    ids: HashMap<Unit, ConceptId>,
    /// With the second ids of units that new documents have joined.
    by_id: HashMap<ConceptId, Unit>,
    /// By lower case.
    split_forms: HashMap<String, Unit>,
    splits: HashMap<Unit, Vec<Unit>>,
    merged_into: HashMap<Unit, Unit>,
    members: HashMap<Unit, Vec<Unit>>,
    /// The members that a unit had when it was merged.
    brought: HashMap<Unit, Vec<Unit>>,
    /// The units that were once taken out of another entry.
    detached: HashSet<Unit>,
}

/// Looking up.
impl Grouping {
    pub fn new(index: Arc<FormIndex>) -> Self {
        Self {
            index,
            found: HashMap::default(),
            others: Vec::new(),
            other_by_key: HashMap::default(),
            typed: HashMap::default(),
            ids: HashMap::default(),
            by_id: HashMap::default(),
            split_forms: HashMap::default(),
            splits: HashMap::default(),
            merged_into: HashMap::default(),
            members: HashMap::default(),
            brought: HashMap::default(),
            detached: HashSet::default(),
        }
    }

    /// The candidate that a unit is, if it is one.
    pub fn term(&self, unit: Unit) -> Option<TermId> {
        ((unit.0 as usize) < self.index.len()).then_some(TermId(unit.0))
    }

    fn other(&self, unit: Unit) -> Option<&Other> {
        self.others.get((unit.0 as usize).checked_sub(self.index.len())?)
    }

    /// The units that are no candidates, oldest first.
    pub fn others(&self) -> impl ExactSizeIterator<Item = Unit> + use<> {
        (self.index.len() as u32..(self.index.len() + self.others.len()) as u32).map(Unit)
    }

    pub fn split_from(&self, unit: Unit) -> Option<Unit> {
        self.other(unit)?.split_from
    }

    pub fn unit(&self, form: &str) -> Option<Unit> {
        let term = self.found.get(form).copied().unwrap_or_else(|| self.index.find(form));
        let whole = term.map(Unit::from).or_else(|| self.other_by_key.get(&self.index.key(form)).copied());
        // Splitting off *aids* must leave *AIDS* alone.
        let split = self.split_forms.get(&*lower(form)).copied();
        split.filter(|&split| self.split_from(split) == whole).or(whole)
    }

    /// A candidate that no edit has named yet answers to the derived id of any of its forms.
    pub fn unit_by_id(&self, id: ConceptId) -> Option<Unit> {
        let displaced = || {
            let unit = self.index.by_derived_id(ConceptId(id.0.wrapping_sub(1)))?.into();
            (self.id(unit) == id).then_some(unit)
        };
        let written = || self.index.by_derived_id(id).map(Unit::from);
        self.by_id.get(&id).copied().or_else(written).or_else(displaced)
    }

    /// The unit that an edit's subject or value would be resolved to, if there is one yet.
    pub fn mentioned(&self, mention: &Mention) -> Option<Unit> {
        mention.concept().and_then(|id| self.by_id.get(&id).copied()).or_else(|| self.unit(&mention.text))
    }

    /// An id for a concept that is first named by this form.
    pub fn fresh_id(&self, form: &str) -> ConceptId {
        self.index.derived_id(form).or_next_free(|id| self.by_id.contains_key(&id))
    }

    pub fn id(&self, unit: Unit) -> ConceptId {
        self.ids.get(&unit).copied().unwrap_or_else(|| self.fresh_id(self.anchor(unit)))
    }

    /// How an edit names a unit.
    pub fn mention(&self, unit: Unit) -> Mention {
        (self.anchor(unit), self.id(unit)).into()
    }

    /// How an edit names a unit from which it splits `form`.
    pub fn mention_apart(&self, unit: Unit, form: &str) -> Mention {
        let staying = self.unit_forms(unit).find(|other| lower(other) != lower(form));
        (staying.unwrap_or_default(), self.id(unit)).into()
    }

    /// An id for a form that is split from `unit`, whose own may be derived from the same form.
    pub fn split_id(&self, form: &str, unit: Unit) -> ConceptId {
        self.fresh_id(form).or_next_free(|id| id == self.id(unit) || self.by_id.contains_key(&id))
    }

    /// The form of an entry that the documents are likeliest to have.
    pub fn written(&self, entry: Unit) -> &str {
        self.anchor(self.lead(entry).map_or(entry, Unit::from))
    }

    fn anchor(&self, unit: Unit) -> &str {
        self.unit_forms(unit).next().or_else(|| self.all_forms(unit).next()).unwrap_or_default()
    }

    pub fn entry_of(&self, unit: Unit) -> Unit {
        self.merged_into.get(&unit).copied().unwrap_or(unit)
    }

    /// Whether a unit is listed as a concept of its own.
    pub fn is_entry(&self, unit: Unit) -> bool {
        let has_forms = || self.units(unit).any(|own| self.unit_forms(own).next().is_some());
        !self.merged_into.contains_key(&unit)
            && !self.term(unit).is_some_and(|term| self.index.is_shadowed(term))
            && (self.splits(unit).is_empty() || has_forms())
    }

    /// An entry's units, its own first.
    pub fn units(&self, entry: Unit) -> impl Iterator<Item = Unit> {
        [entry].into_iter().chain(self.members.get(&entry).into_iter().flatten().copied())
    }

    /// The candidate that gives an entry its score and quotations: the first of its units that is one.
    pub fn lead(&self, entry: Unit) -> Option<TermId> {
        self.units(entry).find_map(|unit| self.term(unit))
    }

    fn splits(&self, unit: Unit) -> &[Unit] {
        self.splits.get(&unit).map_or(&[], Vec::as_slice)
    }

    /// Whether someone has taken this form out of an entry.
    pub fn was_parted(&self, form: &str) -> bool {
        self.unit(form).is_some_and(|unit| self.detached.contains(&unit) || self.split_from(unit).is_some())
    }

    /// How many units have been merged into others.
    pub fn merged(&self) -> usize {
        self.merged_into.len()
    }

    fn all_forms(&self, unit: Unit) -> impl Iterator<Item = &str> {
        let candidate = self.term(unit).and_then(|term| self.index.candidate(term));
        let written = candidate.into_iter().flat_map(|term| [&term.text].into_iter().chain(&term.variants));
        let own = self.typed.get(&unit).or(self.other(unit).map(|other| &other.text));
        own.map(String::as_str).into_iter().chain(written.map(|form| form.as_str()))
    }

    /// A unit's written forms, commonest first.
    pub fn unit_forms(&self, unit: Unit) -> impl Iterator<Item = &str> {
        let is_whole = self.splits(unit).is_empty();
        self.all_forms(unit).filter(move |form| is_whole || !self.split_forms.contains_key(&*lower(form)))
    }

    /// The entries whose count is not simply that of a candidate.
    pub fn regrouped(&self) -> HashSet<Unit> {
        let changed = self.members.keys().chain(self.splits.keys()).chain(self.typed.keys()).copied();
        changed.chain(self.others()).map(|unit| self.entry_of(unit)).collect()
    }

    /// What to look for in the text to find an entry's places.
    pub fn phrases(&self, entry: Unit) -> Vec<Phrase> {
        let spelling = |unit: Unit| self.other(unit).map(|other| lower(&other.text).to_string());
        let mut phrases = Vec::new();
        for unit in self.units(entry) {
            let whole = self.split_from(unit).unwrap_or(unit);
            let typed = self.typed.get(&whole).or(self.other(whole).map(|other| &other.text));
            let sought =
                self.term(whole).map(Sought::Candidate).into_iter().chain(typed.cloned().map(Sought::Typed));
            phrases.extend(sought.map(|sought| Phrase {
                sought,
                only: spelling(unit).filter(|_| whole != unit),
                except: self.splits(unit).iter().filter_map(|&split| spelling(split)).collect(),
            }));
        }
        phrases
    }
}

/// Replaying.
impl Grouping {
    pub(super) fn reset(&mut self) {
        *self = Self { found: std::mem::take(&mut self.found), ..Self::new(self.index.clone()) };
    }

    fn add_other(&mut self, form: &str, split_from: Option<Unit>) -> Unit {
        self.others.push(Other { text: form.into(), split_from });
        Unit((self.index.len() + self.others.len() - 1) as u32)
    }

    /// As [`unit`](Self::unit), and remembers the answer.
    pub(super) fn look_up(&mut self, form: &str) -> Option<Unit> {
        if !self.found.contains_key(form) {
            self.found.insert(form.into(), self.index.find(form));
        }
        self.unit(form)
    }

    fn unit_or_new(&mut self, form: &str) -> Unit {
        self.look_up(form).unwrap_or_else(|| {
            let unit = self.add_other(form, None);
            self.other_by_key.insert(self.index.key(form), unit);
            unit
        })
    }

    fn claim(&mut self, unit: Unit, mention: &Mention) {
        if mention.id.is_some() || !self.ids.contains_key(&unit) {
            let id = mention.concept().unwrap_or_else(|| self.fresh_id(&mention.text));
            self.by_id.insert(id, unit);
            self.ids.entry(unit).or_insert(id);
        }
    }

    /// The unit of an edit's subject or value. The first edit with an id settles which unit has it.
    pub(super) fn bind(&mut self, mention: &Mention) -> Unit {
        let known = mention.concept().and_then(|id| self.by_id.get(&id).copied());
        let unit = known.unwrap_or_else(|| self.unit_or_new(&mention.text));
        self.claim(unit, mention);
        let form = &mention.text;
        if self.term(unit).is_some() && self.index.is_passed_over(form) && self.look_up(form) == Some(unit) {
            self.typed.entry(unit).or_insert_with(|| form.clone());
        }
        unit
    }

    /// Of two ids that new documents have given one unit, makes this the one that it goes by.
    pub(super) fn promote(&mut self, id: ConceptId) {
        if let Some(&unit) = self.by_id.get(&id) {
            self.ids.insert(unit, id);
        }
    }

    pub(super) fn merge(&mut self, from: Unit, into: Unit) {
        let units: Vec<Unit> = self.units(from).collect();
        self.brought.insert(from, self.members.remove(&from).unwrap_or_default());
        self.merged_into.extend(units.iter().map(|&unit| (unit, into)));
        self.members.entry(into).or_default().extend(units);
    }

    /// Takes a unit out of its entry, and returns that.
    pub(super) fn detach(&mut self, unit: Unit) -> Option<Unit> {
        let entry = self.merged_into.remove(&unit)?;
        self.detached.insert(unit);
        self.members.entry(entry).or_default().retain(|&member| member != unit);
        Some(entry)
    }

    /// Gives a detached unit the members back that it brought to `entry`.
    pub(super) fn reunite(&mut self, unit: Unit, entry: Unit) {
        let mut brought = self.brought.remove(&unit).unwrap_or_default();
        brought.retain(|member| self.merged_into.get(member) == Some(&entry));
        self.members.entry(entry).or_default().retain(|member| !brought.contains(member));
        self.merged_into.extend(brought.iter().map(|&member| (member, unit)));
        self.members.extend((!brought.is_empty()).then_some((unit, brought)));
    }

    /// Makes a unit of one spelling, and returns the entry that it leaves.
    pub(super) fn split(&mut self, form: &Mention, parent: &Mention) -> Option<Unit> {
        let parent = parent.id.map(|_| self.bind(parent));
        let from = self.unit_or_new(&form.text);
        // A later release may keep the two apart by itself.
        if parent.is_some_and(|parent| parent != from) || self.split_forms.contains_key(&*lower(&form.text)) {
            self.claim(from, form);
            return None;
        }
        if !self.ids.contains_key(&from) {
            self.claim(from, &self.anchor(from).into());
        }
        let unit = self.add_other(&form.text, Some(from));
        self.claim(unit, form);
        self.split_forms.insert(lower(&form.text).to_string(), unit);
        self.splits.entry(from).or_default().push(unit);
        Some(self.entry_of(from))
    }
}
