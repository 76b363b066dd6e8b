//! The flags that say what to read and which candidates to take, shared by most commands.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use termhood::project::Decision;
use termhood::project::{self, Project};
use termhood::read::{self, ListKind, Row};
use termhood::{Corpus, CorpusBuilder, Extractor, Model, lm};

use crate::terminal::Terminal;

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The documents' language: en, fr, nl, de, es, sv or another code [default: detected]
    #[arg(long, value_name = "L")]
    pub lang: Option<String>,

    /// The table column or JSON field that holds the text
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    /// Stop at a file that cannot be read, rather than skip it
    #[arg(long)]
    pub strict: bool,

    /// A memory budget such as 2G, kept by spilling to the temporary folder
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = memory)]
    pub memory: u64,
}

fn memory(text: &str) -> Result<u64> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes >= 1 << 20 => Ok(bytes),
        _ => bail!("give a size of at least 1M with its unit, such as 500M or 4G"),
    }
}

impl Reading {
    pub fn builder(&self, terminal: &Arc<Terminal>) -> CorpusBuilder {
        let builder = Corpus::builder().strict(self.strict).memory(self.memory).observer(terminal.clone());
        let builder = self.lang.iter().fold(builder, |builder, code| builder.language(code));
        self.column.iter().fold(builder, |builder, name| builder.column(name))
    }

    pub fn for_project(&self) -> project::Reading {
        let reading = project::Reading::default().strict(self.strict);
        let reading = self.lang.iter().fold(reading, |reading, code| reading.language(code));
        self.column.iter().fold(reading, |reading, name| reading.column(name))
    }
}

#[derive(Args)]
pub struct Sources {
    /// Files and folders of documents (- for standard input), or one project folder
    #[arg(required = true, value_name = "SOURCE", help_heading = None)]
    pub sources: Vec<PathBuf>,

    #[command(flatten)]
    pub reading: Reading,
}

impl Sources {
    /// Work that needs no parts of speech is quicker without `tagged`.
    pub fn read(&self, tagged: bool, terminal: &Arc<Terminal>) -> Result<Corpus> {
        if let [_, .., last] = &self.sources[..]
            && !last.exists()
            && termhood::export::Format::from_path(last).is_ok()
        {
            bail!(
                "{}: no such file or folder; check the path, or put -o before it to write there",
                last.display()
            );
        }
        Ok(self.reading.builder(terminal).tagged(tagged).read(&self.sources)?)
    }
}

pub fn list(path: &Path, kind: ListKind, language: &str) -> Result<Vec<Row>> {
    if path.is_dir() {
        bail!("{}: this is a folder, where a list is needed", path.display());
    }
    Ok(read::read_list(path, kind, &read::Options::default().language(language))?)
}

/// The rows of a list or, where none is named, a project's decisions. `flag` names the list in an error.
pub fn examples(path: Option<&Path>, kind: ListKind, flag: &str, corpus: &Corpus) -> Result<Vec<Row>> {
    let project = match (path, corpus.project()) {
        (Some(path), _) => return list(path, kind, corpus.language()),
        (None, Some(project)) => project,
        (None, None) => bail!("give {flag} FILE; only a project has examples of its own"),
    };
    let row = |label: termhood::project::Label| {
        let mut row = Row::default();
        (row.term, row.category) = (label.term, label.category);
        row.decision = (label.decision != Decision::Skip).then_some(label.decision == Decision::Accept);
        row
    };
    let mut rows: Vec<Row> = project.labels()?.into_iter().map(row).collect();
    rows.retain(|row| kind != ListKind::Seeds || (row.decision == Some(true) && row.category.is_some()));
    Ok(rows)
}

/// Every term of a list, with its variants.
pub fn terms(path: &Path, language: &str) -> Result<Vec<String>> {
    Ok(list(path, ListKind::Terms, language)?
        .into_iter()
        .flat_map(|row| [row.term].into_iter().chain(row.variants))
        .collect())
}

#[derive(Args)]
#[command(next_help_heading = "Candidates")]
pub struct Candidates {
    /// Take the terms of this list in place of extracted candidates
    #[arg(long, value_name = "LIST", conflicts_with_all = ["min_frequency", "pattern", "stop_words"])]
    pub terms: Option<PathBuf>,

    /// How often a candidate must occur [default: 1, and more above four million tokens]
    #[arg(long, value_name = "N")]
    min_frequency: Option<u32>,

    /// A tag pattern such as 'ADJ* NOUN+ ("of" NOUN)?' in place of the language's own; may be repeated
    #[arg(long)]
    pattern: Vec<String>,

    /// A list of words that no term may contain
    #[arg(long, value_name = "LIST")]
    stop_words: Option<PathBuf>,

    /// A list or term base whose terms are left out; may be repeated
    #[arg(long, value_name = "LIST")]
    exclude: Vec<PathBuf>,

    /// General language to compare with, in place of the built-in: documents, or an n-gram model
    #[arg(long, value_name = "SOURCE")]
    reference: Option<PathBuf>,

    /// A ranker made by `termhood train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,

    /// An n-gram model of the domain, made by `termhood lm train` from more text
    #[arg(long, value_name = "FILE")]
    domain_model: Option<PathBuf>,
}

impl Candidates {
    pub fn extractor(&self, corpus: &Corpus, terminal: &Arc<Terminal>) -> Result<Extractor> {
        let terms = |path: &PathBuf| terms(path, corpus.language());
        let mut extractor = corpus.project().map(Project::extractor).transpose()?.unwrap_or_default();
        if !self.pattern.is_empty() {
            extractor = extractor.patterns(&self.pattern);
        }
        if !self.exclude.is_empty() {
            extractor =
                extractor.exclude(self.exclude.iter().map(terms).collect::<Result<Vec<_>>>()?.concat());
        }
        if let Some(path) = &self.terms {
            let list = terms(path)?;
            if list.is_empty() {
                bail!("{}: the list has no terms", path.display());
            }
            extractor = extractor.terms(list);
        }
        if let Some(frequency) = self.min_frequency {
            extractor = extractor.min_frequency(frequency);
        }
        if let Some(path) = &self.stop_words {
            extractor = extractor.stop_words(terms(path)?);
        }
        if let Some(path) = &self.reference {
            extractor = extractor.reference(lm::open_or_train(
                path,
                Corpus::builder().language(corpus.language()).observer(terminal.clone()),
            )?);
        }
        if let Some(path) = &self.model {
            extractor = extractor.model(Model::open(path)?);
        }
        if let Some(path) = &self.domain_model {
            extractor = extractor.domain_model(lm::Model::open(path)?);
        }
        Ok(extractor)
    }
}
