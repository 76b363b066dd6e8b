//! Where results go, and in what format.

use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use termhood::export::{self, Format, Report, Table, TermBase, Terminology};
use termhood::{Corpus, Listing, Observer};

use crate::terminal::Terminal;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write to a file, in the format of its extension: tsv, csv, xlsx, jsonl, parquet, tbx, tbx3, ttl, html
    /// or vec
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// table, tsv, csv, jsonl, xlsx, parquet, tbx2, tbx3, skos, html, omegat, weblate, pairs or word2vec,
    /// whatever the extension [default: a table on a terminal, TSV in a pipe]
    #[arg(long)]
    format: Option<Format>,

    /// Add example and defining sentences to a table or TSV; other formats always have them
    #[arg(long)]
    pub examples: bool,
}

/// Fails before the work rather than after it.
pub fn check_folder(path: &Path) -> Result<()> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => {
            bail!("{}: the folder {} does not exist; create it first", path.display(), folder.display())
        }
        None if path.is_dir() => bail!("{}: this is a folder; name a file to write", path.display()),
        None => Ok(()),
    }
}

impl Output {
    /// For a command that has flags of its own for these.
    pub fn new(output: Option<PathBuf>, format: Option<Format>) -> Self {
        Self { output, format, examples: false }
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Commands ask for this first, so that a wrong extension or folder costs no time.
    pub fn format(&self) -> Result<Format> {
        self.path().map_or(Ok(()), check_folder)?;
        Ok(match (self.format, self.path()) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::from_path(path)?,
            (None, None) if io::stdout().is_terminal() => Format::Terminal,
            (None, None) => Format::Tsv,
        })
    }

    pub fn listing(&self, listing: Listing, corpus: &Corpus, terminal: &Terminal) -> Result<()> {
        let listing = if self.examples { listing.with_quotes() } else { listing };
        self.term_base(&listing.term_base(corpus, self.format()?)?, terminal)
    }

    pub fn term_base(&self, base: &TermBase, terminal: &Terminal) -> Result<()> {
        terminal.clear();
        let Some(path) = self.path() else {
            return Ok(base.write(self.format()?, BufWriter::new(io::stdout()))?);
        };
        base.save(self.format()?, path)?;
        terminal.notice(&format!("terms written to {}: {}", path.display(), base.entries().len()));
        Ok(())
    }

    pub fn terminology(&self, base: &Terminology, terminal: &Terminal) -> Result<()> {
        terminal.clear();
        let Some(path) = self.path() else {
            return Ok(base.write(self.format()?, BufWriter::new(io::stdout()))?);
        };
        base.save(self.format()?, path)?;
        terminal.notice(&format!("concepts written to {}: {}", path.display(), base.concepts.len()));
        Ok(())
    }

    pub fn report(&self, report: &Report, terminal: &Terminal) -> Result<()> {
        terminal.clear();
        Ok(match self.path() {
            Some(path) => report.save(self.format()?, path),
            None => report.write(self.format()?, io::stdout()),
        }?)
    }

    pub fn table(&self, table: &Table, terminal: &Terminal) -> Result<()> {
        terminal.clear();
        Ok(match self.path() {
            Some(path) => table.save(self.format()?, path),
            None => table.write(self.format()?, BufWriter::new(io::stdout())),
        }?)
    }
}

/// Whether the reader of a pipe, such as `head`, has simply had enough.
pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(export::Error::is_broken_pipe)
        || error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
