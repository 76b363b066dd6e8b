//! Every change that people have made, in order. Nothing in it is ever altered or removed.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::params;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::{Deserialize, Serialize};
use termhood_engine::Result;
use termhood_termbase::Table;

use super::database::Database;

pub(super) const FILE: &str = "decisions.sqlite";

const SCHEMA: &str = "
CREATE TABLE IF NOT EXISTS actions (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, origin TEXT NOT NULL, undoes INTEGER REFERENCES actions);
CREATE TABLE IF NOT EXISTS edits (
    action INTEGER NOT NULL REFERENCES actions, number INTEGER NOT NULL,
    subject TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (action, number)) WITHOUT ROWID;";

/// A person's verdict on a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Decision {
    /// It is a term.
    Accept,
    /// It is not.
    Reject,
    /// It is put off until the rest are done.
    Skip,
}

impl Decision {
    /// `accept`, `reject` or `skip`.
    pub fn name(self) -> &'static str {
        ["accept", "reject", "skip"][self as usize]
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        [Self::Accept, Self::Reject, Self::Skip].into_iter().find(|decision| decision.name() == name)
    }
}

/// What an edit does to its subject, which is a written form or a category's name. An empty value clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Decision,
    Category,
    Definition,
    /// The subject becomes its entry's main form.
    Prefer,
    /// The subject's entry joins that of the value.
    Merge,
    /// The subject leaves the entry that it was merged into, with its own variants.
    Detach,
    /// The subject, in this spelling alone, becomes an entry.
    Split,
    /// The category exists, under the value.
    Parent,
    Rename,
    Remove,
}

impl Field {
    /// These names are stored.
    const NAMES: [(Field, &str); 10] = [
        (Field::Decision, "decision"),
        (Field::Category, "category"),
        (Field::Definition, "definition"),
        (Field::Prefer, "prefer"),
        (Field::Merge, "merge"),
        (Field::Detach, "detach"),
        (Field::Split, "split"),
        (Field::Parent, "category-parent"),
        (Field::Rename, "category-rename"),
        (Field::Remove, "category-remove"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

impl FromSql for Field {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        Self::NAMES.iter().find(|known| known.1 == name).map(|known| known.0).ok_or(FromSqlError::InvalidType)
    }
}

pub(super) struct Edit {
    pub subject: String,
    pub field: Field,
    pub value: String,
}

impl Edit {
    pub fn new(subject: &str, field: Field, value: &str) -> Self {
        Self { subject: subject.into(), field, value: value.into() }
    }
}

/// Edits that were made together, and are undone together.
pub(super) struct Action {
    pub id: i64,
    pub time: String,
    pub origin: String,
    pub undoes: Option<i64>,
    pub edits: Vec<Edit>,
}

pub(super) struct Journal {
    database: Database,
    pub actions: Vec<Action>,
    pub undone: HashSet<i64>,
}

impl Journal {
    pub fn create(folder: &Path) -> Result<()> {
        Database::create(folder.join(FILE), SCHEMA)
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let database = Database::open(folder.join(FILE))?;
        let mut journal = Self { database, actions: Vec::new(), undone: HashSet::new() };
        journal.catch_up().map(|()| journal)
    }

    /// The id of the last action that has been read.
    pub fn last(&self) -> i64 {
        self.actions.last().map_or(0, |action| action.id)
    }

    /// Reads what has been committed since the last time, by this process or another.
    pub fn catch_up(&mut self) -> Result<()> {
        let sql = "SELECT id, time, origin, undoes FROM actions WHERE id > ? ORDER BY id";
        let mut actions = self.database.rows(sql, [self.last()], |row| {
            Ok(Action {
                id: row.get(0)?,
                time: row.get(1)?,
                origin: row.get(2)?,
                undoes: row.get(3)?,
                edits: Vec::new(),
            })
        })?;
        let Some(newest) = actions.last().map(|action| action.id) else { return Ok(()) };
        let sql = "SELECT action, subject, field, value FROM edits WHERE action > ? AND action <= ? ORDER BY action, number";
        self.database.rows(sql, [self.last(), newest], |row| {
            let id: i64 = row.get(0)?;
            if let Ok(at) = actions.binary_search_by_key(&id, |action| action.id) {
                actions[at].edits.push(Edit { subject: row.get(1)?, field: row.get(2)?, value: row.get(3)? });
            }
            Ok(())
        })?;
        self.undone.extend(actions.iter().filter_map(|action| action.undoes));
        self.actions.append(&mut actions);
        Ok(())
    }

    /// Records what `plan` makes of the latest state, while no other process can change that. The action is
    /// on the disk when its id is returned; a plan that does nothing has none.
    pub fn record(
        &mut self,
        origin: &str,
        plan: impl FnOnce(&Self) -> Result<(Vec<Edit>, Option<i64>)>,
    ) -> Result<Option<i64>> {
        self.database.script("BEGIN IMMEDIATE")?;
        let outcome = self.catch_up().and_then(|()| plan(self)).and_then(|(edits, undoes)| {
            let id = (!edits.is_empty() || undoes.is_some())
                .then(|| self.insert(origin, &edits, undoes))
                .transpose()?;
            self.database.script("COMMIT").map(|()| id)
        });
        if outcome.is_err() {
            // Fails only if SQLite has rolled back already.
            _ = self.database.script("ROLLBACK");
        }
        let id = outcome?;
        self.catch_up().map(|()| id)
    }

    fn insert(&self, origin: &str, edits: &[Edit], undoes: Option<i64>) -> Result<i64> {
        let sql = "INSERT INTO actions VALUES (NULL, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?, ?)";
        let id = self.database.execute(sql, params![origin, undoes])?;
        for (edit, number) in edits.iter().zip(0_i64..) {
            let values = params![id, number, edit.subject, edit.field.name(), edit.value];
            self.database.execute("INSERT INTO edits VALUES (?, ?, ?, ?, ?)", values)?;
        }
        Ok(id)
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(["action", "time", "origin", "subject", "change", "value", "undone"]);
        for action in &self.actions {
            let undone = if self.undone.contains(&action.id) { "yes" } else { "" };
            let mut push = |subject: &str, change: &str, value: &str| {
                let texts = [&action.time, &action.origin, subject, change, value, undone];
                table.push([(action.id as u64).into()].into_iter().chain(texts.map(Into::into)).collect());
            };
            action.undoes.into_iter().for_each(|undone| push("", "undo", &undone.to_string()));
            action.edits.iter().for_each(|edit| push(&edit.subject, edit.field.name(), &edit.value));
        }
        table
    }
}
