//! The project's own copy of its documents' text, and the cache of shards that is made from it.
//!
//! Documents are kept in batches. A batch's shard is named by a hash of all that went into it, so a stale
//! or half-made cache is never mistaken for a good one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use rusqlite::params;
use termhood_engine::corpus::{Corpus, CorpusBuilder};
use termhood_engine::corpus::{Gathered, Piece, SHARD, Shard, Slot, shard_budget};
use termhood_engine::{Error, Result};
use termhood_lang::Language;
use termhood_read::{Document, Mark, TaggedToken};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::database::{Database, FORMAT};
use crate::settings::Settings;

pub(super) const FILE: &str = "documents.sqlite";

const FORMAT_1: &str = "
CREATE TABLE sources (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, name TEXT NOT NULL, digest INTEGER, text_column TEXT);
CREATE TABLE documents (
    id INTEGER PRIMARY KEY, source INTEGER NOT NULL, batch INTEGER NOT NULL, digest INTEGER NOT NULL,
    name TEXT NOT NULL, piece_offset INTEGER, layout BLOB NOT NULL, text TEXT NOT NULL);
CREATE INDEX documents_by_batch ON documents (batch, digest);
CREATE INDEX documents_by_source ON documents (source, digest, name, piece_offset);
CREATE TABLE additions (id INTEGER PRIMARY KEY, new_terms TEXT NOT NULL);";

/// A file that was read for format 1 is read again when it is next added, since it may have structure marks.
/// `pairs` has the segments of a file with their translations into `language`, in order.
const TO_FORMAT_2: &str = "
ALTER TABLE sources ADD COLUMN has_marks INTEGER NOT NULL DEFAULT 0;
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY, source INTEGER NOT NULL, language TEXT NOT NULL, text TEXT NOT NULL, translation TEXT NOT NULL);
CREATE INDEX pairs_by_source ON pairs (source, language);";

/// A document's marks and hidden index terms. They follow its [`Layout`] in the same column, if it has any.
type Structure = (Vec<Mark>, Vec<String>);

/// A document's page offsets, and the tokens that came with it: start, end, tag, lemma, first of a sentence.
type Layout = (Vec<u32>, Vec<(u32, u32, String, String, bool)>);

/// A file that documents came from.
#[derive(Clone)]
pub(super) struct Source {
    pub id: i64,
    /// What its documents are named after.
    pub name: String,
    pub digest: Option<i64>,
    pub column: Option<String>,
    pub has_marks: bool,
}

/// A document, or a piece of a long one, ready to be stored.
pub(super) struct Record {
    pub name: String,
    pub offset: Option<i64>,
    layout: Vec<u8>,
    pub text: String,
    pub digest: i64,
}

impl Record {
    pub fn new(document: Document, piece: Option<Piece>) -> Self {
        let token = |t: TaggedToken| (t.start, t.end, t.upos, t.lemma, t.starts_sentence);
        let layout: Layout = (document.pages, document.tokens.into_iter().map(token).collect());
        let mut layout = postcard::to_stdvec(&layout).expect("a layout has no unsized sequences");
        let structure: Structure = (document.marks, document.index_terms);
        if structure != Structure::default() {
            layout = postcard::to_extend(&structure, layout).expect("a structure has no unsized sequences");
        }
        let offset = piece.map(|piece| piece.offset as i64);
        let mut hasher = Xxh3::new();
        for field in
            [document.id.as_bytes(), &offset.unwrap_or(-1).to_le_bytes(), &layout, document.text.as_bytes()]
        {
            hasher.update(&xxh3_64(field).to_le_bytes());
        }
        Self { name: document.id, offset, layout, text: document.text, digest: hasher.digest() as i64 }
    }
}

/// The document that a [`Record`] was made of.
fn restore(name: String, text: String, layout: &[u8]) -> postcard::Result<Document> {
    let ((pages, tokens), rest): (Layout, _) = postcard::take_from_bytes(layout)?;
    let token = |(start, end, upos, lemma, first)| TaggedToken::new(start, end, upos, lemma, first);
    let mut document = Document::new(name, text);
    (document.pages, document.tokens) = (pages, tokens.into_iter().map(token).collect());
    if !rest.is_empty() {
        (document.marks, document.index_terms) = postcard::from_bytes::<Structure>(rest)?;
    }
    Ok(document)
}

/// What is known of a stored record without reading its text.
pub(super) struct Stored {
    pub id: i64,
    pub name: String,
    pub is_first: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Batch {
    pub id: i64,
    digest: u64,
}

pub(super) struct Documents {
    database: Database,
    folder: PathBuf,
    cache: PathBuf,
}

impl Documents {
    pub fn create(folder: &Path) -> Result<()> {
        Database::create(folder.join(FILE), &format!("{FORMAT_1} {TO_FORMAT_2}"))
    }

    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self {
            database: Database::open(folder.join(FILE))?,
            folder: folder.into(),
            cache: folder.join("cache"),
        })
    }

    /// Until it is dropped, it sees one state of the project.
    pub fn begin_reading(&self) -> Result<()> {
        self.database.script("BEGIN")
    }

    /// What follows is kept only once it is committed.
    pub fn begin_writing(&self) -> Result<()> {
        self.database.begin_writing()?;
        if self.database.format()? < FORMAT {
            Settings::upgrade(&self.folder)?;
            self.database.migrate(TO_FORMAT_2)?;
        }
        Ok(())
    }

    /// Starts a part of the transaction that [`abandon`](Self::abandon) takes back.
    pub fn attempt(&self) -> Result<()> {
        self.database.script("SAVEPOINT attempt")
    }

    pub fn abandon(&self) -> Result<()> {
        self.database.script("ROLLBACK TO attempt")
    }

    pub fn commit(&self) -> Result<()> {
        self.database.script("COMMIT")
    }

    /// By path.
    pub fn sources(&self) -> Result<HashMap<String, Source>> {
        let has_marks = if self.database.format()? < FORMAT { "0" } else { "has_marks" };
        let sql = format!("SELECT path, id, name, digest, text_column, {has_marks} FROM sources");
        let rows = self.database.rows(&sql, [], |row| {
            let (id, name, digest) = (row.get(1)?, row.get(2)?, row.get(3)?);
            Ok((row.get(0)?, Source { id, name, digest, column: row.get(4)?, has_marks: row.get(5)? }))
        })?;
        Ok(rows.into_iter().collect())
    }

    pub fn save_source(&self, path: &str, source: &Source) -> Result<()> {
        let values = params![source.id, path, source.name, source.digest, source.column, source.has_marks];
        self.database.execute("REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    /// How many documents a source gave.
    pub fn count(&self, source: i64) -> Result<u64> {
        let sql = "SELECT count(*) FROM documents WHERE source = ? AND coalesce(piece_offset, 0) = 0";
        Ok(self.database.rows(sql, [source], |row| row.get::<_, i64>(0))?[0] as u64)
    }

    /// A source's records, by digest.
    pub fn stored(&self, source: i64) -> Result<HashMap<i64, Vec<Stored>>> {
        let mut stored = HashMap::<i64, Vec<Stored>>::new();
        let sql = "SELECT digest, id, name, coalesce(piece_offset, 0) = 0 FROM documents WHERE source = ?";
        self.database.rows(sql, [source], |row| {
            let record = Stored { id: row.get(1)?, name: row.get(2)?, is_first: row.get(3)? };
            stored.entry(row.get(0)?).or_default().push(record);
            Ok(())
        })?;
        Ok(stored)
    }

    pub fn insert(&self, source: i64, batch: i64, record: &Record) -> Result<()> {
        let values =
            params![source, batch, record.digest, record.name, record.offset, record.layout, record.text];
        self.database.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn remove(&self, record: i64) -> Result<()> {
        self.database.execute("DELETE FROM documents WHERE id = ?", [record]).map(drop)
    }

    pub fn remove_source(&self, source: i64) -> Result<()> {
        self.database.execute("DELETE FROM documents WHERE source = ?", [source])?;
        self.database.execute("DELETE FROM pairs WHERE source = ?", [source])?;
        self.database.execute("DELETE FROM sources WHERE id = ?", [source]).map(drop)
    }

    /// Returns whether they differ from those that the source had in this language.
    pub fn replace_pairs(&self, source: i64, language: &str, pairs: &[(&str, &str)]) -> Result<bool> {
        let sql = "SELECT text, translation FROM pairs WHERE source = ? AND language = ? ORDER BY id";
        let mut new = pairs.iter();
        let same = self.database.rows(sql, params![source, language], |row| {
            Ok(new.next() == Some(&(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?)))
        })?;
        if same.len() == pairs.len() && !same.contains(&false) {
            return Ok(false);
        }
        self.database
            .execute("DELETE FROM pairs WHERE source = ? AND language = ?", params![source, language])?;
        for (text, translation) in pairs {
            self.database.execute(
                "INSERT INTO pairs VALUES (NULL, ?, ?, ?, ?)",
                params![source, language, text, translation],
            )?;
        }
        Ok(true)
    }

    /// Hands each segment, its translation and the name of its file to `take`.
    pub fn for_each_pair(&self, language: &str, mut take: impl FnMut(&str, &str, &str)) -> Result<()> {
        if self.database.format()? < FORMAT {
            return Ok(());
        }
        let sql = "SELECT text, translation, name FROM pairs JOIN sources ON sources.id = source WHERE language = ? ORDER BY pairs.id";
        let visit = |row: &rusqlite::Row| {
            take(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?, row.get_ref(2)?.as_str()?);
            Ok(())
        };
        self.database.rows(sql, [language], visit).map(drop)
    }

    /// Notes an addition or removal, with the candidates that no earlier document had. Only the last is kept.
    pub fn note_addition(&self, new_terms: &[String]) -> Result<()> {
        let id = self.database.execute("INSERT INTO additions VALUES (NULL, ?)", [new_terms.join("\n")])?;
        self.database.execute("DELETE FROM additions WHERE id < ?", [id]).map(drop)
    }

    /// The number of the last addition.
    pub fn generation(&self) -> Result<i64> {
        Ok(self.database.rows("SELECT id FROM additions", [], |row| row.get(0))?.pop().unwrap_or(0))
    }

    pub fn new_terms(&self) -> Result<String> {
        Ok(self
            .database
            .rows("SELECT new_terms FROM additions", [], |row| row.get(0))?
            .pop()
            .unwrap_or_default())
    }

    pub fn batches(&self) -> Result<Vec<Batch>> {
        let sql = "SELECT batch, digest FROM documents ORDER BY batch, digest";
        let rows: Vec<(i64, i64)> = self.database.rows(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let batch = |rows: &[(i64, i64)]| {
            let digests: Vec<u8> = rows.iter().flat_map(|(_, digest)| digest.to_le_bytes()).collect();
            Batch { id: rows[0].0, digest: xxh3_64(&digests) }
        };
        Ok(rows.chunk_by(|a, b| a.0 == b.0).map(batch).collect())
    }

    fn path(&self, batch: Batch, language: &Language) -> PathBuf {
        let makers = format!("{} {} {}", env!("CARGO_PKG_VERSION"), SHARD.version, language.code());
        self.cache.join(format!("{}-{:016x}.shard", batch.id, batch.digest ^ xxh3_64(makers.as_bytes())))
    }

    /// A batch's shard made afresh, and notices of the documents that it leaves out.
    pub fn annotate(&self, batch: Batch, language: &Language) -> Result<(Shard, Vec<String>)> {
        let sql = "SELECT name, text, layout, piece_offset FROM documents WHERE batch = ? ORDER BY digest";
        let documents = self.database.rows(sql, [batch.id], |row| {
            let document = restore(row.get(0)?, row.get(1)?, row.get_ref(2)?.as_blob()?)
                .map_err(|_| rusqlite::Error::InvalidColumnName("layout".into()))?;
            Ok((document, row.get::<_, Option<i64>>(3)?.map(|offset| Piece { offset: offset as u64 })))
        })?;
        Corpus::builder().annotation.annotate(language, documents, None)
    }

    pub fn keep(&self, batch: Batch, language: &Language, shard: &Shard) -> Result<()> {
        std::fs::create_dir_all(&self.cache).map_err(Error::file(&self.cache))?;
        SHARD.cache(shard, &self.path(batch, language))
    }

    /// A batch's shard, and whether the cache was `Sound`, or is again.
    pub fn shard(&self, batch: Batch, language: &Language) -> Result<(Shard, Cache)> {
        if let Ok(shard) = SHARD.load(&self.path(batch, language)) {
            return Ok((shard, Cache::Sound));
        }
        let (shard, _) = self.annotate(batch, language)?;
        // Reading goes on where nothing can be written.
        let cache =
            if self.keep(batch, language, &shard).is_ok() { Cache::Rebuilt } else { Cache::Unwritable };
        Ok((shard, cache))
    }

    /// Removes what is in the cache and belongs to none of `batches`.
    pub fn sweep(&self, batches: &[Batch], language: &Language) {
        let used: std::collections::HashSet<PathBuf> =
            batches.iter().map(|&batch| self.path(batch, language)).collect();
        let files = self.cache.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        files.filter(|file| !used.contains(file)).for_each(|file| _ = std::fs::remove_file(file));
    }

    pub fn corpus(
        &self,
        batches: &[Batch],
        language: Arc<Language>,
        builder: &CorpusBuilder,
    ) -> Result<Corpus> {
        let (held, done) = (AtomicU64::new(0), AtomicU64::new(0));
        let load = |&batch: &Batch| {
            if builder.observer.cancelled() {
                return Err(Error::Cancelled);
            }
            let (shard, cache) = self.shard(batch, &language)?;
            builder.observer.progress("Opening", done.fetch_add(1, Relaxed) + 1, batches.len() as u64);
            let (size, fits) = (
                shard.size(),
                held.fetch_add(shard.bytes(), Relaxed) + shard.bytes() <= shard_budget(builder.memory),
            );
            let slot = match fits || cache == Cache::Unwritable {
                true => Slot::Held(Box::new(shard)),
                false => Slot::Stored(self.path(batch, &language)),
            };
            Ok((slot, size, cache))
        };
        let mut gathered = Gathered::default();
        for (slot, size, cache) in batches.par_iter().with_max_len(1).map(load).collect::<Result<Vec<_>>>()? {
            gathered.add(slot, size);
            gathered.notices.extend(match cache {
                Cache::Sound => None,
                Cache::Rebuilt => {
                    Some("the project's cache was damaged or out of date, and has been rebuilt".into())
                }
                Cache::Unwritable => {
                    Some(format!("{} cannot be written, so opening is slow", self.cache.display()))
                }
            });
        }
        builder.clone().tagged(true).finish(language, gathered)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cache {
    Sound,
    Rebuilt,
    Unwritable,
}
