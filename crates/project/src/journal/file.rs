//! The journal's SQLite file: its tables, its migration from format 1, and the checks that it is whole.

use std::path::PathBuf;

use rusqlite::{Row, params};
use termhood_engine::Result;

use super::action::{Action, Author, Effect};
use super::edit::{Edit, Field, Mention};
use crate::database::{Database, FORMAT};
use crate::id::ActionId;

const FORMAT_1: &str = "
CREATE TABLE actions (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, origin TEXT NOT NULL, undoes INTEGER REFERENCES actions);
CREATE TABLE edits (
    action INTEGER NOT NULL REFERENCES actions, number INTEGER NOT NULL,
    subject TEXT NOT NULL, field TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (action, number)) WITHOUT ROWID;";

/// `head` has one row: a number that tells this project from another, and the last action with its digest.
const TO_FORMAT_2: &str = "
ALTER TABLE actions ADD COLUMN client TEXT;
ALTER TABLE actions ADD COLUMN request INTEGER;
ALTER TABLE edits ADD COLUMN subject_id INTEGER;
ALTER TABLE edits ADD COLUMN value_id INTEGER;
ALTER TABLE edits ADD COLUMN detail TEXT NOT NULL DEFAULT '';
CREATE TABLE head (nonce INTEGER NOT NULL, action INTEGER NOT NULL, digest INTEGER NOT NULL);
INSERT INTO head VALUES (0, 0, 0);";

/// How far a journal goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Head {
    pub action: ActionId,
    pub digest: u64,
}

impl Head {
    pub fn of(actions: &[Action]) -> Self {
        actions.last().map_or_else(Self::default, |last| Self { action: last.id, digest: last.digest })
    }
}

pub struct JournalFile {
    pub database: Database,
}

fn action(row: &Row) -> rusqlite::Result<Action> {
    let request = row.get::<_, Option<String>>(4)?.zip(row.get(5)?);
    Ok(Action {
        id: row.get(0)?,
        time: row.get(1)?,
        author: Author { origin: row.get(2)?, request },
        effect: Effect { edits: Vec::new(), undoes: row.get(3)? },
        digest: 0,
    })
}

fn edit(row: &Row) -> rusqlite::Result<Edit> {
    let mention = |text: usize, id: usize| {
        let id = row.get::<_, Option<i64>>(id)?.map(|id| id as u64);
        row.get(text).map(|text| Mention { text, id })
    };
    let field = Field::named(row.get_ref(3)?.as_str()?);
    let field = field.ok_or_else(|| rusqlite::Error::InvalidColumnName("field".into()))?;
    Ok(Edit { subject: mention(2, 5)?, field, value: mention(4, 6)?, detail: row.get(7)? })
}

/// Format 1 has no digests, but it never stored a control character.
fn has_zeroes(action: &Action) -> bool {
    let edited = action.effect.edits.iter().flat_map(|edit| [&edit.subject.text, &edit.value.text]);
    edited.chain([&action.time, &action.author.origin]).any(|text| text.contains('\0'))
}

impl JournalFile {
    /// Leaves a file that is there already as it is.
    pub fn create(path: PathBuf, nonce: i64) -> Result<()> {
        Database::create(path, &format!("{FORMAT_1} {TO_FORMAT_2} UPDATE head SET nonce = {nonce};"))
    }

    /// Opens a file, and reads and checks all of it.
    pub fn open(path: PathBuf) -> Result<(Self, Vec<Action>)> {
        let file = Self { database: Database::open(path)? };
        let actions =
            file.database.reading(|| file.database.check().and_then(|()| file.after(Head::default())))?;
        Ok((file, actions))
    }

    fn is_current(&self) -> Result<bool> {
        Ok(self.database.format()? == FORMAT)
    }

    pub fn nonce(&self) -> Result<i64> {
        if self.is_current()? { self.database.value("SELECT nonce FROM head") } else { Ok(0) }
    }

    pub fn head(&self) -> Result<Head> {
        let digest: i64 = self.database.value("SELECT digest FROM head")?;
        Ok(Head { action: self.database.value("SELECT action FROM head")?, digest: digest as u64 })
    }

    /// The actions that follow `known`. Call it inside a transaction.
    pub fn after(&self, known: Head) -> Result<Vec<Action>> {
        let is_current = self.is_current()?;
        let (request, ids) = match is_current {
            true => ("client, request", "subject_id, value_id, detail"),
            false => ("NULL, NULL", "NULL, NULL, ''"),
        };
        let sql = format!("SELECT id, time, origin, undoes, {request} FROM actions WHERE id > ? ORDER BY id");
        let mut actions = self.database.rows(&sql, [known.action], action)?;
        let sql = format!(
            "SELECT action, number, subject, field, value, {ids} FROM edits WHERE action > ? ORDER BY action, number"
        );
        let placed = self.database.rows(&sql, [known.action], |row| {
            let (id, number): (ActionId, i64) = (row.get(0)?, row.get(1)?);
            let owner = actions.get_mut((id - known.action - 1) as usize);
            let Some(owner) = owner.filter(|owner| owner.effect.edits.len() as i64 == number) else {
                return Ok(false);
            };
            owner.effect.edits.push(edit(row)?);
            Ok(true)
        })?;

        let (mut head, mut is_whole) = (known, placed.into_iter().all(|is_placed| is_placed));
        let mut chained = Vec::with_capacity(actions.len());
        for action in actions {
            is_whole &= action.id == head.action + 1
                && !action.effect.is_empty()
                && action.effect.undoes.is_none_or(|undone| (1..action.id).contains(&undone))
                && (is_current || !has_zeroes(&action));
            chained.push(action.chained_to(head.digest));
            head = Head::of(&chained);
        }
        if !is_whole || is_current && self.head()? != head {
            return Err(self.database.damaged("some of its changes are missing or altered"));
        }
        Ok(chained)
    }

    /// Brings a file of format 1 up to date. Call it inside a transaction, and then [`append`](Self::append).
    pub fn upgrade(&self) -> Result<()> {
        if self.is_current()? { Ok(()) } else { self.database.migrate(TO_FORMAT_2) }
    }

    /// Call it inside a transaction.
    pub fn append(&self, action: &Action) -> Result<()> {
        let (client, request) = action.author.request.clone().unzip();
        let values =
            params![action.id, action.time, action.author.origin, action.effect.undoes, client, request];
        self.database.execute("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)", values)?;
        for (Edit { subject, field, value, detail }, number) in action.effect.edits.iter().zip(0_i64..) {
            let [subject_id, value_id] = [subject.id, value.id].map(|id| id.map(|id| id as i64));
            let values = params![
                action.id,
                number,
                subject.text,
                field.name(),
                value.text,
                subject_id,
                value_id,
                detail
            ];
            self.database.execute("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)?;
        }
        let head = params![action.id, action.digest as i64];
        self.database.execute("UPDATE head SET action = ?, digest = ?", head).map(drop)
    }
}
