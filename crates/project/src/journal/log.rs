//! The open journal: the actions read so far, which of them stand, and how one is added.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use termhood_engine::{Error, Result};
use termhood_termbase::Table;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::action::{Action, Author, Effect};
use super::copy::GoodCopy;
use super::file::{Head, JournalFile};
use crate::id::ActionId;
use crate::settings::Settings;

const FILE: &str = "decisions.sqlite";

pub struct Journal {
    folder: PathBuf,
    file: JournalFile,
    copy: Option<GoodCopy>,
    nonce: i64,
    fingerprint: String,
    actions: Vec<Action>,
    /// For each action that undoes or redoes, the one whose edits are at stake.
    originals: HashMap<ActionId, ActionId>,
    /// For each action with edits, those that undid and redid it, by turns.
    reversals: HashMap<ActionId, Vec<ActionId>>,
    /// By client: the number of each of its requests that became an action, and that action, in order.
    requests: HashMap<String, Vec<(i64, ActionId)>>,
}

impl Journal {
    pub fn create(folder: &Path) -> Result<()> {
        JournalFile::create(folder.join(FILE), fastrand::i64(1..))
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let opened = JournalFile::open(folder.join(FILE)).map_err(|error| match &error {
            Error::Damaged { path, reason, .. } => match GoodCopy::advice(folder, path) {
                Some(advice) => Error::damaged(path, format!("{reason}. {advice}")),
                None => error,
            },
            _ => error,
        });
        let (file, actions) = opened?;
        let (nonce, place) = (file.nonce()?, folder.canonicalize().map_err(Error::file(folder))?);
        let mut journal = Self {
            folder: folder.into(),
            nonce,
            fingerprint: format!(
                "{:016x}",
                xxh3_64_with_seed(place.as_os_str().as_encoded_bytes(), nonce as u64)
            ),
            file,
            copy: None,
            actions: Vec::new(),
            originals: HashMap::default(),
            reversals: HashMap::default(),
            requests: HashMap::default(),
        };
        journal.take_in(actions);
        Ok(journal)
    }

    /// Tells this project from any other, a copy of its folder included.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// The id of the last action that has been read.
    pub fn last(&self) -> ActionId {
        self.actions.len() as ActionId
    }

    /// Oldest first.
    pub fn after(&self, action: ActionId) -> &[Action] {
        self.actions.get(action.max(0) as usize..).unwrap_or_default()
    }

    pub fn action(&self, id: ActionId) -> Option<&Action> {
        self.actions.get(usize::try_from(id.checked_sub(1)?).ok()?)
    }

    /// Tells this journal as it stood after an action from any other history.
    pub fn digest_at(&self, action: ActionId) -> Option<u64> {
        let digest = if action == 0 { 0 } else { self.action(action)?.digest };
        Some(digest ^ self.nonce as u64)
    }

    /// The action whose edits this one makes, undoes or redoes.
    pub fn original<'a>(&'a self, action: &'a Action) -> &'a Action {
        self.originals.get(&action.id).and_then(|&id| self.action(id)).unwrap_or(action)
    }

    /// The actions that undid and redid one, by turns.
    pub fn reversals(&self, action: ActionId) -> &[ActionId] {
        self.reversals.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Whether an action's edits were in force just after `time`.
    pub fn stood_at(&self, action: ActionId, time: ActionId) -> bool {
        action <= time
            && self.reversals(action).partition_point(|&reversal| reversal <= time).is_multiple_of(2)
    }

    pub fn stands(&self, action: ActionId) -> bool {
        self.stood_at(action, self.last())
    }

    /// The requests of a client that became actions, each with that action, in order.
    pub fn requests_of(&self, client: &str) -> &[(i64, ActionId)] {
        self.requests.get(client).map_or(&[], Vec::as_slice)
    }

    fn take_in(&mut self, actions: Vec<Action>) {
        for action in actions {
            if let Some(undone) = action.effect.undoes {
                let original = self.originals.get(&undone).copied().unwrap_or(undone);
                self.originals.insert(action.id, original);
                self.reversals.entry(original).or_default().push(action.id);
            }
            if let Some((client, number)) = &action.author.request {
                self.requests.entry(client.clone()).or_default().push((*number, action.id));
            }
            self.actions.push(action);
        }
    }

    /// Reads what other processes have committed since the last time.
    pub fn catch_up(&mut self) -> Result<()> {
        let actions = self.file.database.reading(|| self.file.after(Head::of(&self.actions)))?;
        self.take_in(actions);
        Ok(())
    }

    /// Records what `plan` makes of the latest state, while no other process can change that. The action is
    /// on the disk when its id is returned; a plan that does nothing has none.
    pub fn record(
        &mut self,
        author: Author,
        plan: impl FnOnce(&Self) -> Result<Effect>,
    ) -> Result<Option<ActionId>> {
        self.file.database.begin_writing()?;
        let written = self.write(author, plan);
        let Some(action) = self.file.database.finish(written)? else { return Ok(None) };
        self.take_in(vec![action]);
        // The change is saved whatever becomes of the copy, which catches up at the next one.
        self.copy = self.update_copy().ok();
        Ok(Some(self.last()))
    }

    fn write(
        &mut self,
        author: Author,
        plan: impl FnOnce(&Self) -> Result<Effect>,
    ) -> Result<Option<Action>> {
        self.take_in(self.file.after(Head::of(&self.actions))?);
        let effect = plan(self)?;
        if effect.is_empty() {
            return Ok(None);
        }
        if self.copy.is_none() {
            Settings::upgrade(&self.folder)?;
            self.file.upgrade()?;
        }
        let time = self.file.database.value("SELECT strftime('%Y-%m-%dT%H:%M:%SZ', 'now')")?;
        let action = Action { id: self.last() + 1, time, author, effect, digest: 0 };
        let action = action.chained_to(Head::of(&self.actions).digest);
        self.file.append(&action).map(|()| Some(action))
    }

    fn update_copy(&mut self) -> Result<GoodCopy> {
        let copy =
            self.copy.take().map_or_else(|| GoodCopy::open(&self.folder, &self.actions, self.nonce), Ok)?;
        copy.update(&self.actions).map(|()| copy)
    }

    /// A row for each edit, undoing and redoing.
    pub fn table(&self) -> Table {
        let mut table = Table::new(["action", "time", "origin", "subject", "change", "value", "undone"]);
        for action in &self.actions {
            let undone = if self.stands(action.id) { "" } else { "yes" };
            let mut push = |subject: &str, change: &str, value: &str| {
                let texts = [&action.time, &action.author.origin, subject, change, value, undone];
                table.push([(action.id as u64).into()].into_iter().chain(texts.map(Into::into)).collect());
            };
            if let Some(&original) = self.originals.get(&action.id) {
                push(
                    "",
                    if self.stood_at(original, action.id) { "redo" } else { "undo" },
                    &original.to_string(),
                );
            }
            for edit in &action.effect.edits {
                push(&edit.subject.text, edit.field.name(), &edit.value.text);
            }
        }
        table
    }
}
