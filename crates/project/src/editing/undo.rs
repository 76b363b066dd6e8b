//! Undoing and redoing, which leave an action out of the replay or put it back.
//!
//! That is right only if no later action has overwritten what it did, or relies on it. Otherwise it is refused,
//! and the later action is named.

use foldhash::HashMap;
use termhood_engine::Result;

use super::text::refuse;
use super::wording::describe;
use crate::id::{ActionId, CategoryId};
use crate::journal::{Action, Edit, Effect, Field, Journal, Mention};
use crate::ledger::{Aspect, Categories, Ledger, Unit};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Owner {
    Unit(Unit),
    /// A concept that only undone actions have named.
    Absent(String),
    Category(CategoryId),
    /// Format 1 knew categories by name, so there each use of one may rely on any renaming.
    CategoryNames,
}

type Part = (Owner, Aspect);

/// The part that an edit sets, and those that it takes for granted.
struct Footprint {
    sets: Part,
    needs: Vec<Part>,
}

impl Footprint {
    fn of(ledger: &Ledger, Edit { subject, field, value, .. }: &Edit) -> Self {
        let concept = |mention: &Mention| {
            ledger
                .grouping
                .mentioned(mention)
                .map_or_else(|| Owner::Absent(mention.text.clone()), Owner::Unit)
        };
        let category = |mention: &Mention| mention.category().map_or(Owner::CategoryNames, Owner::Category);
        let (owner, being) = match field.is_of_category() {
            true => (category(subject), Aspect::Existence),
            false => (concept(subject), Aspect::Grouping),
        };
        let mut needs = vec![(owner.clone(), being)];
        match field {
            _ if value.text.is_empty() => {}
            Field::Category | Field::NestCategory | Field::JoinCategory => {
                needs.push((category(value), Aspect::Existence))
            }
            Field::Merge | Field::Broader | Field::Split | Field::Unmerge => {
                needs.push((concept(value), Aspect::Grouping))
            }
            Field::Headword if value.id.is_some() => needs.push((concept(value), Aspect::Grouping)),
            _ => {}
        }
        let is_renaming = owner == Owner::CategoryNames && *field == Field::RenameCategory;
        Self { sets: (owner, if is_renaming { Aspect::Existence } else { Aspect::of(*field) }), needs }
    }
}

/// Whether a later edit on a form that was split off would change nothing in the entry that it goes back to.
fn is_harmless(ledger: &Ledger, parting: &Edit, later: &Edit) -> bool {
    let host = ledger.grouping.mentioned(&parting.value).map(|unit| ledger.grouping.entry_of(unit));
    parting.field == Field::Split && host.is_some_and(|host| ledger.is_so(host, later))
}

/// The latest of `others` that stands in the way of undoing or redoing `action`.
fn obstacle<'a>(
    ledger: &Ledger,
    action: &Action,
    is_redo: bool,
    others: impl DoubleEndedIterator<Item = &'a Action>,
) -> Option<&'a Action> {
    let (mut sets, mut needs) = (HashMap::default(), foldhash::HashSet::default());
    for edit in &action.effect.edits {
        let footprint = Footprint::of(ledger, edit);
        sets.insert(footprint.sets, edit);
        needs.extend(footprint.needs.into_iter().filter(|_| is_redo));
    }
    let clashes = |edit: &Edit| {
        let footprint = Footprint::of(ledger, edit);
        let mut relied_on = footprint.needs.iter().filter_map(|part| sets.get(part));
        sets.contains_key(&footprint.sets)
            || needs.contains(&footprint.sets)
            || relied_on.any(|own| is_redo || !is_harmless(ledger, own, edit))
    };
    others.rev().find(|other| other.id != action.id && other.effect.edits.iter().any(clashes))
}

/// Whether, with `action` reversed, two categories would share a name or lie inside each other.
fn tangles_categories(ledger: &Ledger, journal: &Journal, action: &Action) -> bool {
    if !action.effect.edits.iter().any(|edit| edit.field.is_of_category() || edit.field == Field::Category) {
        return false;
    }
    let mut trial = Categories::new(ledger.language());
    let standing =
        journal.after(0).iter().filter(|other| journal.stands(other.id) != (other.id == action.id));
    standing.flat_map(|other| &other.effect.edits).for_each(|edit| _ = trial.apply(edit));
    trial.thwarted > ledger.categories.thwarted
}

fn reverse(ledger: &Ledger, journal: &Journal, action: &Action, obstacle: Option<&Action>) -> Result<Effect> {
    if let Some(other) = obstacle {
        let (said, verb) = (describe(ledger, other), if journal.stands(other.id) { "undo" } else { "redo" });
        return refuse(format!("another change stands in the way ({said}); {verb} that first"));
    }
    if tangles_categories(ledger, journal, action) {
        return refuse(
            "the categories have changed since, and two would share a name or lie inside each other",
        );
    }
    Ok(Effect {
        edits: Vec::new(),
        undoes: Some(journal.reversals(action.id).last().copied().unwrap_or(action.id)),
    })
}

fn with_edits(journal: &Journal, id: ActionId) -> Option<&Action> {
    journal.action(id).filter(|action| action.effect.undoes.is_none())
}

/// An action that another tab has undone already needs nothing.
pub fn undo(id: ActionId, ledger: &Ledger, journal: &Journal) -> Result<Effect> {
    let Some(action) = with_edits(journal, id).filter(|_| journal.stands(id)) else {
        return Ok(Effect::default());
    };
    let later = journal.after(id).iter().filter(|other| journal.stands(other.id));
    reverse(ledger, journal, action, obstacle(ledger, action, false, later))
}

pub fn redo(id: ActionId, ledger: &Ledger, journal: &Journal) -> Result<Effect> {
    let Some(action) = with_edits(journal, id).filter(|_| !journal.stands(id)) else {
        return Ok(Effect::default());
    };
    let undone_at = journal.reversals(id).last().copied().unwrap_or(id);
    let changed = journal
        .after(0)
        .iter()
        .filter(|other| journal.stands(other.id) != journal.stood_at(other.id, undone_at));
    reverse(ledger, journal, action, obstacle(ledger, action, true, changed))
}
