//! Finds where a change would overrule another that its author has not seen.

use foldhash::HashMap;
use indexmap::IndexSet;

use super::wording::{describe, standing};
use crate::id::{ActionId, CategoryId};
use crate::journal::{Action, Edit, Field, Journal};
use crate::ledger::{Aspect, Ledger, Unit};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Entry(Unit),
    Category(CategoryId),
}

fn owner(ledger: &Ledger, edit: &Edit) -> Option<Owner> {
    match edit.field.is_of_category() {
        true => ledger.categories.mentioned(&edit.subject).map(Owner::Category),
        false => {
            ledger.grouping.mentioned(&edit.subject).map(|unit| Owner::Entry(ledger.grouping.entry_of(unit)))
        }
    }
}

/// What others have changed since some action.
pub struct Changes<'a> {
    ledger: &'a Ledger,
    journal: &'a Journal,
    latest: HashMap<(Owner, Aspect), &'a Action>,
}

impl<'a> Changes<'a> {
    /// Those after `seen`, apart from what `client` has since overwritten itself.
    pub fn since(seen: ActionId, client: Option<&str>, ledger: &'a Ledger, journal: &'a Journal) -> Self {
        let mut latest = HashMap::default();
        for action in journal.after(seen) {
            let is_own = client.is_some() && action.author.client() == client;
            for edit in &journal.original(action).effect.edits {
                let Some(owner) = owner(ledger, edit) else { continue };
                // A merge hands the member's decision, category and definition on.
                let aspects = match edit.field {
                    Field::Merge if !is_own => &[Aspect::Decision, Aspect::Category, Aspect::Definition][..],
                    field => &[Aspect::of(field)],
                };
                for &aspect in aspects {
                    _ = if is_own {
                        latest.remove(&(owner, aspect))
                    } else {
                        latest.insert((owner, aspect), action)
                    };
                }
            }
        }
        Self { ledger, journal, latest }
    }

    /// The action that an edit would overrule.
    pub fn overruled_by(&self, edit: &Edit) -> Option<&'a Action> {
        let owner = owner(self.ledger, edit)?;
        let action = *self.latest.get(&(owner, Aspect::of(edit.field)))?;
        let is_harmless = matches!(owner, Owner::Entry(entry) if self.ledger.is_so(entry, edit));
        (!is_harmless).then_some(action)
    }

    /// A sentence for each thing that these edits would overrule.
    pub fn conflicts(&self, edits: &[Edit]) -> IndexSet<String> {
        let conflict = |edit: &Edit| {
            let (action, aspect) = (self.overruled_by(edit)?, Aspect::of(edit.field));
            match (owner(self.ledger, edit)?, aspect) {
                (
                    Owner::Entry(entry),
                    Aspect::Decision
                    | Aspect::Category
                    | Aspect::Definition
                    | Aspect::Headword
                    | Aspect::Note,
                ) => {
                    // Nothing is lost where the other change has left nothing.
                    let state = standing(self.ledger, self.ledger.note(entry), aspect)?;
                    Some(format!("`{}` has been {state} in another tab or program", self.ledger.text(entry)))
                }
                (_, Aspect::Grouping | Aspect::Synonyms) => None,
                _ => Some(format!(
                    "Another tab or program has changed this: {}",
                    describe(self.ledger, self.journal.original(action))
                )),
            }
        };
        edits.iter().filter_map(conflict).collect()
    }
}
