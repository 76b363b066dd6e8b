//! The flags that say what to read and which candidates to take, shared by most commands.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use termhood::project;
use termhood::read::{self, ListKind, Row};
use termhood::{Corpus, CorpusBuilder, Job, Settings, lm};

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

    pub fn bilingual(&self, terminal: &Arc<Terminal>) -> termhood::Bilingual {
        let bilingual = termhood::Bilingual::new().strict(self.strict).observer(terminal.clone());
        self.column.iter().fold(bilingual, |bilingual, name| bilingual.column(name))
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

/// Fails if examples are wanted, no list is named by `flag`, and the corpus has no decisions of its own.
pub fn require_project(corpus: &Corpus, flag: &str) -> Result<()> {
    ensure!(corpus.project().is_some(), "give {flag} FILE; only a project has examples of its own");
    Ok(())
}

/// The seeds of a list or, where none is named, of the project.
pub fn seeds(path: Option<&Path>, job: &Job) -> Result<Vec<(String, String)>> {
    let Some(path) = path else {
        require_project(job.corpus(), "--seeds")?;
        return Ok(job.project_seeds()?);
    };
    let rows = list(path, ListKind::Seeds, job.corpus().language())?;
    Ok(rows.into_iter().map(|row| (row.term, row.category.unwrap_or_default())).collect())
}

/// Every term of a list, with its variants.
pub fn terms(path: &Path, language: &str) -> Result<Vec<String>> {
    forms(path, ListKind::Terms, language)
}

fn forms(path: &Path, kind: ListKind, language: &str) -> Result<Vec<String>> {
    Ok(list(path, kind, language)?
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

    /// A ranker made by `termhood train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,

    #[command(flatten)]
    language_models: LanguageModels,
}

#[derive(Args)]
pub struct LanguageModels {
    /// General language to compare with, in place of the built-in: documents, or an n-gram model
    #[arg(long, value_name = "SOURCE")]
    reference: Option<PathBuf>,

    /// An n-gram model of the domain, made by `termhood lm train` from more text
    #[arg(long, value_name = "FILE")]
    domain_model: Option<PathBuf>,
}

impl LanguageModels {
    pub fn settings(&self, corpus: &Corpus, terminal: &Arc<Terminal>) -> Result<Settings> {
        let mut settings = Settings::default();
        if let Some(path) = &self.reference {
            let builder = Corpus::builder().language(corpus.language()).observer(terminal.clone());
            settings.reference = Some(lm::open_or_train(path, builder)?.into());
        }
        settings.domain_model = self.domain_model.as_deref().map(lm::Model::open).transpose()?.map(Arc::new);
        Ok(settings)
    }
}

impl Candidates {
    /// Reads the lists and models that the flags name.
    pub fn job<'a>(&self, corpus: &'a Corpus, terminal: &Arc<Terminal>) -> Result<Job<'a>> {
        let terms = |path: &PathBuf| terms(path, corpus.language());
        let mut settings = self.language_models.settings(corpus, terminal)?;
        settings.terms = self.terms.as_ref().map(terms).transpose()?;
        if let (Some(path), Some([])) = (&self.terms, settings.terms.as_deref()) {
            bail!("{}: the list has no terms", path.display());
        }
        settings.min_frequency = self.min_frequency;
        settings.patterns = Some(self.pattern.clone()).filter(|patterns| !patterns.is_empty());
        settings.stop_words = self.stop_words.as_ref().map(terms).transpose()?;
        if !self.exclude.is_empty() {
            let known = |path: &PathBuf| forms(path, ListKind::Known, corpus.language());
            settings.exclude = Some(self.exclude.iter().map(known).collect::<Result<Vec<_>>>()?.concat());
        }
        settings.model = self.model.clone();
        Ok(Job::new(corpus, settings)?)
    }
}
