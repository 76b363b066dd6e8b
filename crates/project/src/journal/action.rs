//! Edits that were made together, and are undone together.

use xxhash_rust::xxh3::Xxh3;

use super::edit::Edit;
use crate::id::ActionId;

/// Where an action came from.
#[derive(Clone, Debug, Default)]
pub struct Author {
    /// `review`, `program`, or the name of a file.
    pub origin: String,
    /// The page that asked for it, and the number of that request.
    pub request: Option<(String, i64)>,
}

impl Author {
    /// The origin of what is done on the page.
    pub const REVIEW: &str = "review";

    pub fn new(origin: &str) -> Self {
        Self { origin: origin.into(), request: None }
    }

    pub fn client(&self) -> Option<&str> {
        self.request.as_ref().map(|(client, _)| client.as_str())
    }
}

/// What an action does: it makes edits, or undoes an earlier action. To undo an undoing is to redo.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub edits: Vec<Edit>,
    pub undoes: Option<ActionId>,
}

impl Effect {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.undoes.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Action {
    pub id: ActionId,
    pub time: String,
    pub author: Author,
    pub effect: Effect,
    /// Of this action and all before it, so that a lost or altered row is noticed.
    pub digest: u64,
}

impl Action {
    /// Gives it its digest. Stored journals are checked against this recipe, so it must never change.
    pub(super) fn chained_to(mut self, previous: u64) -> Self {
        let mut hasher = Xxh3::with_seed(previous);
        let mut add = |text: &str, number: Option<u64>| {
            hasher.update(&(text.len() as u64).to_le_bytes());
            hasher.update(text.as_bytes());
            hasher.update(&number.unwrap_or(0).to_le_bytes());
        };
        add(&self.time, Some(self.id as u64));
        add(&self.author.origin, self.effect.undoes.map(|undone| undone as u64));
        add(self.author.client().unwrap_or_default(), self.author.request.as_ref().map(|(_, n)| *n as u64));
        for Edit { subject, field, value, detail } in &self.effect.edits {
            add(&subject.text, subject.id);
            add(field.name(), None);
            add(&value.text, value.id);
            add(detail, None);
        }
        self.digest = hasher.digest();
        self
    }
}
