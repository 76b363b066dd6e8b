//! An SQLite file whose faults are told in a user's words.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row};
use termhood_engine::{Error, Result};

/// Of a project: its settings and both databases. Each of them is migrated when it is first written to.
pub const FORMAT: i64 = 2;
const RESTORE: &str = "restore it from a copy of the project";

/// How long to wait for another process's change to end.
const PATIENCE: Duration = Duration::from_secs(10);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It keeps SQLite's rollback journal: unlike a write-ahead log, that can be read on a full or read-only disk.
pub struct Database {
    connection: Mutex<Connection>,
    path: PathBuf,
}

fn explain(path: &Path, error: &rusqlite::Error) -> Error {
    let advice = match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "another process is using the project; try again when it has finished"
        }
        Some(ErrorCode::DiskFull) => {
            "the disk is full, so this change was not saved; free some space and try again"
        }
        Some(ErrorCode::SystemIoFailure) => {
            "the disk is full or failing, so this change was not saved; free some space and try again"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            "this change was not saved; check that the project is still there and that you may write to it"
        }
        Some(ErrorCode::CannotOpen) if path.exists() => "check its permissions, and that the disk has room",
        _ => {
            let reason = format!("missing or damaged ({error}); {RESTORE}");
            return Error::damaged(path, reason);
        }
    };
    Error::Project(format!("{}: {advice} ({error})", path.display()))
}

impl Database {
    fn connect(path: PathBuf, flags: OpenFlags) -> Result<Self> {
        // An absolute path cannot be taken for a `file:` address.
        let absolute = std::path::absolute(&path).map_err(Error::file(&path))?;
        let connection =
            Connection::open_with_flags(absolute, flags).map_err(|error| explain(&path, &error))?;
        let database = Self { connection: Mutex::new(connection), path };
        database.run(|connection| connection.busy_timeout(PATIENCE))?;
        database.script("PRAGMA synchronous = EXTRA")?;
        Ok(database)
    }

    /// Leaves a database that is there already as it is.
    pub fn create(path: PathBuf, schema: &str) -> Result<()> {
        let database =
            Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        database.writing(|| if database.format()? == 0 { database.migrate(schema) } else { Ok(()) })
    }

    /// A file that is missing is an error, so that lost decisions never pass for none.
    pub fn open(path: PathBuf) -> Result<Self> {
        let database = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        match database.format()? {
            1..=FORMAT => Ok(database),
            0 => Err(database.damaged("it is empty")),
            _ => Err(Error::damaged(
                database.path,
                "this project is from a later release of termhood; use the latest",
            )),
        }
    }

    pub fn format(&self) -> Result<i64> {
        self.value("PRAGMA user_version")
    }

    /// Runs the statements that lead to the current format. Call it inside a transaction.
    pub fn migrate(&self, statements: &str) -> Result<()> {
        self.script(&format!("{statements} PRAGMA user_version = {FORMAT};"))
    }

    pub fn damaged(&self, finding: &str) -> Error {
        Error::damaged(&self.path, format!("damaged ({finding}); {RESTORE}"))
    }

    /// Reads every page. Call it inside a transaction.
    pub fn check(&self) -> Result<()> {
        if self.value::<String>("PRAGMA quick_check(1)")? != "ok" {
            return Err(self.damaged("some of its pages are corrupt"));
        }
        // SQLite reads the missing end of a page as zeroes, without a word.
        let length = self.path.metadata().map_err(Error::file(&self.path))?.len();
        match length.is_multiple_of(self.value::<i64>("PRAGMA page_size")? as u64) {
            true => Ok(()),
            false => Err(self.damaged("it is cut short")),
        }
    }

    /// `work` sees one state of the database.
    pub fn reading<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.script("BEGIN")?;
        self.finish(work())
    }

    /// What `work` does is kept whole or not at all.
    pub fn writing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.begin_writing()?;
        self.finish(work())
    }

    pub fn begin_writing(&self) -> Result<()> {
        self.script("BEGIN IMMEDIATE")
    }

    /// Commits the transaction, or rolls it back if its work has failed.
    pub fn finish<T>(&self, outcome: Result<T>) -> Result<T> {
        let outcome = outcome.and_then(|value| self.script("COMMIT").map(|()| value));
        if outcome.is_err() {
            // Fails only if SQLite has rolled back already.
            _ = self.script("ROLLBACK");
        }
        outcome
    }

    /// The first column of a query's first row.
    pub fn value<T: FromSql>(&self, sql: &str) -> Result<T> {
        self.run(|connection| connection.prepare_cached(sql)?.query_row([], |row| row.get(0)))
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&lock(&self.connection)).map_err(|error| explain(&self.path, &error))
    }

    pub fn script(&self, sql: &str) -> Result<()> {
        self.run(|connection| connection.execute_batch(sql))
    }

    /// Returns the id of the row last inserted.
    pub fn execute(&self, sql: &str, values: impl Params) -> Result<i64> {
        self.run(|connection| {
            connection.prepare_cached(sql)?.execute(values).map(|_| connection.last_insert_rowid())
        })
    }

    pub fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        row: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.run(|connection| connection.prepare_cached(sql)?.query_map(values, row)?.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_and_loses_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("test.sqlite");
        Database::create(path.clone(), "CREATE TABLE t (x TEXT); INSERT INTO t VALUES ('kept');").unwrap();
        let database = Database::open(path).unwrap();
        database.rows("PRAGMA max_page_count = 3", [], |_| Ok(())).unwrap();
        let error = database.execute("INSERT INTO t VALUES (?)", ["x".repeat(100_000)]).unwrap_err();
        assert!(error.to_string().contains("the disk is full"), "{error}");
        assert_eq!(database.rows("SELECT x FROM t", [], |row| row.get::<_, String>(0)).unwrap(), ["kept"]);
    }
}
