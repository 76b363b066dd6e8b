//! `study`: the two papers' experiments.

use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::{Args, Subcommand};
use termhood::export::Format;
use termhood::read::ListKind;
use termhood::study::{self, ClassificationStudy, Gold, Report};
use termhood::{Corpus, Extractor, Observer};

use crate::input::{LanguageModels, Sources, list, terms};
use crate::output::check_folder;
use crate::terminal::Terminal;

#[derive(Subcommand)]
pub enum Study {
    /// Foo's experiment: an SVM tells terms by the scores of two language models
    Termhood(Termhood),
    /// Zadeh's study: k-NN classification under every window, metric and k
    Classification(Classification),
}

#[derive(Args)]
pub struct Termhood {
    /// The documents' terms [default: none, for the figures and a sample to label]
    #[arg(long, value_name = "LIST")]
    gold: Option<PathBuf>,

    #[command(flatten)]
    language_models: LanguageModels,

    /// A folder for report.html and the tables
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    #[command(flatten)]
    sources: Sources,
}

#[derive(Args)]
pub struct Classification {
    /// The documents' terms with their categories [default: SOURCE is GENIAcorpus3.02.tgz, which has them]
    #[arg(long, value_name = "LIST")]
    gold: Option<PathBuf>,

    /// The category to find [default: protein in GENIA, or else the commonest among the seeds]
    #[arg(long, value_name = "C")]
    category: Option<String>,

    /// The gold terms to take as seeds [default: the top 100 by C-value]
    #[arg(long, value_name = "LIST")]
    seeds: Option<PathBuf>,

    /// The text that is added to make the enlarged corpus; may be repeated
    #[arg(long, value_name = "SOURCE")]
    background: Vec<PathBuf>,

    /// Keep only the background documents that hold at least N of the terms; the paper asks for 3
    #[arg(long, value_name = "N", requires = "background")]
    min_terms: Option<usize>,

    /// A folder for report.html and the tables
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    #[command(flatten)]
    sources: Sources,
}

impl Termhood {
    fn report(&self, terminal: &Arc<Terminal>) -> Result<Report> {
        let corpus = self.sources.read(true, terminal)?;
        let gold = self.gold.as_ref().map(|path| terms(path, corpus.language())).transpose()?;
        let extractor = self.language_models.settings(&corpus, terminal)?.apply(Extractor::new())?;
        Ok(study::termhood(&corpus, &extractor, gold.as_deref())?)
    }
}

impl Classification {
    fn material(&self, terminal: &Arc<Terminal>) -> Result<(Corpus, Gold)> {
        match (&self.gold, &self.sources.sources[..]) {
            (Some(path), _) => {
                let corpus = self.sources.read(false, terminal)?;
                let rows = list(path, ListKind::Seeds, corpus.language())?;
                Ok((
                    corpus,
                    Gold::new(rows.into_iter().map(|row| (row.term, row.category.unwrap_or_default()))),
                ))
            }
            (None, [archive]) if !archive.is_dir() => {
                let (documents, gold) = Gold::genia(archive)?;
                Ok((
                    self.sources
                        .reading
                        .builder(terminal)
                        .language("en")
                        .tagged(false)
                        .documents(documents)?,
                    gold,
                ))
            }
            (None, _) => bail!(
                "name the documents' terms and categories with --gold, or give GENIAcorpus3.02.tgz alone"
            ),
        }
    }

    fn report(&self, terminal: &Arc<Terminal>) -> Result<Report> {
        let (corpus, gold) = self.material(terminal)?;
        let mut study = ClassificationStudy::new().min_terms(self.min_terms.unwrap_or(0));
        if let Some(category) = self.category.as_deref().or(self.gold.is_none().then_some("protein")) {
            study = study.category(category);
        }
        if let Some(path) = &self.seeds {
            study =
                study.seeds(list(path, ListKind::Terms, corpus.language())?.into_iter().map(|row| row.term));
        }
        if self.background.is_empty() {
            return Ok(study.run(&corpus, &gold)?);
        }
        let builder = self.sources.reading.builder(terminal).language(corpus.language()).tagged(false);
        Ok(study.background(&builder.read(&self.background)?).run(&corpus, &gold)?)
    }
}

/// Fails before the work rather than after it.
fn check_output(folder: &Path) -> Result<()> {
    let is_report =
        |end: &std::ffi::OsStr| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("tsv");
    ensure!(
        folder.is_dir() || !(folder.exists() || folder.extension().is_some_and(is_report)),
        "{}: a study writes several files; name a folder for them",
        folder.display()
    );
    if folder.is_dir() { Ok(()) } else { check_folder(folder) }
}

impl Study {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let (Study::Termhood(Termhood { output, .. }) | Study::Classification(Classification { output, .. })) =
            &self;
        output.as_deref().map_or(Ok(()), check_output)?;
        let report = match &self {
            Study::Termhood(study) => study.report(terminal)?,
            Study::Classification(study) => study.report(terminal)?,
        };
        terminal.clear();
        match output {
            Some(folder) => {
                report.save(folder)?;
                terminal.notice(&format!(
                    "wrote {} and the tables beside it",
                    folder.join("report.html").display()
                ));
            }
            None => terminal.notice("add -o FOLDER for the report with its figures, and every table"),
        }
        let format = if io::stdout().is_terminal() { Format::Terminal } else { Format::Tsv };
        Ok(report.summary().write(format, BufWriter::new(io::stdout()))?)
    }
}
