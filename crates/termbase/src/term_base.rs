use std::io::Write;
use std::path::Path;

use crate::rows::{Column, Kind, Rows, Value};
use crate::save::{buffered, save};
use crate::text::{Number, one_line};
use crate::writers::{self, skos, tbx, word2vec};
use crate::{Cell, Error, Format};

/// A sentence, and where it comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quote {
    /// The sentence.
    pub text: String,
    /// Its document and perhaps page. Empty for a user's own words.
    pub source: String,
}

impl Quote {
    /// Pairs a sentence with its source.
    pub fn new(text: impl Into<String>, source: impl Into<String>) -> Self {
        Self { text: text.into(), source: source.into() }
    }
}

/// One concept of a term base.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The main written form.
    pub term: String,
    /// The score by which it was ranked.
    pub score: f64,
    /// How often it occurs.
    pub frequency: u64,
    /// In how many documents it occurs.
    pub documents: u64,
    /// Its other written forms.
    pub variants: Vec<String>,
    /// Its concept category.
    pub category: Option<String>,
    /// A sentence that shows its use.
    pub example: Option<Quote>,
    /// A sentence that defines it.
    pub definition: Option<Quote>,
    /// `noun`, `verb`, `adjective` or `adverb`. TBX gets anything else as `other`.
    pub part_of_speech: Option<String>,
    /// Whether a person has accepted it as a term.
    pub accepted: bool,
    /// Its cells in the [extra columns](TermBase::extra_columns).
    pub extra: Vec<Cell>,
    /// Its vector, or nothing.
    pub vector: Vec<f32>,
}

impl Entry {
    /// An entry that has only its term.
    pub fn new(term: impl Into<String>) -> Self {
        Self { term: term.into(), ..Self::default() }
    }
}

/// The entries of one language, best first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TermBase {
    language: String,
    entries: Vec<Entry>,
    has_categories: bool,
    has_quotes: bool,
    pub(crate) category_parents: Vec<(String, String)>,
    extra_columns: Vec<String>,
}

impl TermBase {
    /// `language` is a tag such as `en` or `pt-BR`.
    pub fn new(language: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self {
            language: language.into(),
            entries,
            has_categories: false,
            has_quotes: false,
            category_parents: Vec::new(),
            extra_columns: Vec::new(),
        }
    }

    /// Adds the `category` column. TBX and SKOS carry categories without being asked.
    #[must_use]
    pub fn with_categories(mut self) -> Self {
        self.has_categories = true;
        self
    }

    /// Gives pairs of a category and a broader one, for SKOS.
    #[must_use]
    pub fn category_parents(mut self, pairs: Vec<(String, String)>) -> Self {
        self.category_parents = pairs;
        self
    }

    /// Names the columns of [`Entry::extra`]. Cells that have no name are not written.
    #[must_use]
    pub fn extra_columns(mut self, names: Vec<String>) -> Self {
        self.extra_columns = names;
        self
    }

    /// Adds the `example`, `source` and `definition` columns. TBX and SKOS carry quotes without being asked.
    #[must_use]
    pub fn with_quotes(mut self) -> Self {
        self.has_quotes = true;
        self
    }

    /// The entries, in the order given.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The names of the columns that a TSV file of it has.
    pub fn columns(&self) -> Vec<&str> {
        self.view(Format::Tsv).columns.iter().map(|column| column.name).collect()
    }

    /// Writes the term base. `out` need not be buffered.
    pub fn write(&self, format: Format, out: impl Write + Send) -> Result<(), Error> {
        buffered(out, |out| self.write_buffered(format, out))
    }

    /// Saves the term base as [`save_atomically`](crate::save_atomically) does.
    pub fn save(&self, format: Format, path: &Path) -> Result<(), Error> {
        save(path, |out| self.write_buffered(format, out))
    }

    fn write_buffered(&self, format: Format, out: &mut (dyn Write + Send)) -> Result<(), Error> {
        match format {
            Format::Tbx2 => tbx::write(self, &tbx::VERSION_2, out),
            Format::Tbx3 => tbx::write(self, &tbx::VERSION_3, out),
            Format::Skos => skos::write(self, out),
            Format::Word2Vec => word2vec::write(&self.entries, out),
            _ => writers::write_rows(&self.view(format), format, out),
        }
    }

    fn view<'a>(&'a self, format: Format) -> Rows<'a> {
        let entries = &self.entries;
        let column = |name, kind, value: fn(&'a Entry) -> Value<'a>| {
            Column::new(name, kind, move |row| value(&entries[row]))
        };
        let text = |name, text: fn(&'a Entry) -> Option<&'a str>| {
            Column::new(name, Kind::Text, move |row| {
                text(&entries[row]).filter(|text| !text.is_empty()).map_or(Value::Empty, Value::Text)
            })
        };
        let mut columns = vec![
            text("term", |entry| Some(&entry.term)),
            column("score", Kind::Number, |entry| Value::Number(entry.score)),
            column("frequency", Kind::Integer, |entry| Value::Integer(entry.frequency as i64)),
            column("documents", Kind::Integer, |entry| Value::Integer(entry.documents as i64)),
            column("variants", Kind::List, |entry| Value::List(&entry.variants)),
        ];
        if self.has_categories {
            columns.push(text("category", |entry| entry.category.as_deref()));
        }
        for (n, name) in self.extra_columns.iter().enumerate() {
            columns.push(Column::of_cells(name, entries.len(), move |row| entries[row].extra.get(n)));
        }
        if self.has_quotes {
            columns.extend([
                text("example", |entry| Some(&entry.example.as_ref()?.text)),
                text("source", |entry| Some(&entry.example.as_ref()?.source)),
                text("definition", |entry| Some(&entry.definition.as_ref()?.text)),
            ]);
        }
        if format == Format::Xlsx {
            let decisions =
                columns.iter().position(|column| column.name == "decision").unwrap_or_else(|| {
                    columns.push(text("decision", |entry| entry.accepted.then_some("accept")));
                    columns.len() - 1
                });
            columns[decisions].choices = &["accept", "reject"];
        }
        Rows { title: "Terms", columns, len: entries.len() }
    }

    /// The language as XML and RDF need it.
    pub(crate) fn language_tag(&self) -> Result<String, Error> {
        let tag = self.language.replace('_', "-");
        let is_subtag = |(n, subtag): (usize, &str)| {
            (1..=8).contains(&subtag.len())
                && subtag.bytes().all(|byte| byte.is_ascii_alphabetic() || (n > 0 && byte.is_ascii_digit()))
        };
        if !tag.split('-').enumerate().all(is_subtag) {
            return Err(Error::DoesNotFit(format!(
                "{:?} is not a language tag such as en or pt-BR",
                self.language
            )));
        }
        Ok(tag)
    }

    /// The figures for which neither TBX-Basic nor SKOS has a field.
    pub(crate) fn note(&self, entry: &Entry) -> String {
        let mut note = format!(
            "score: {}; frequency: {}; documents: {}",
            Number(entry.score),
            entry.frequency,
            entry.documents
        );
        for (name, cell) in
            self.extra_columns.iter().zip(&entry.extra).filter(|(_, cell)| **cell != Cell::Empty)
        {
            note += &format!("; {}: {}", one_line(name), Value::from(Some(cell)));
        }
        note
    }
}
