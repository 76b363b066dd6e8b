//! `check`: where texts and translations break a term base, or disagree with themselves.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use termhood::Observer;
use termhood::export::Format;

use crate::input::Sources;
use crate::output::{Output, is_broken_pipe};
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Check {
    /// The term base: a list, workbook, TBX, MultiTerm or SKOS file, or a project
    /// [default: none, and the texts are compared with themselves]
    #[arg(long, value_name = "FILE|PROJECT")]
    base: Option<PathBuf>,

    /// The language of the translations in TMX, XLIFF, PO or tables [default: each file's own]
    #[arg(long, value_name = "L")]
    to: Option<String>,

    /// Exit with status 1 if there is any finding
    #[arg(long)]
    fail: bool,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let format = self.output.format()?;
        ensure!(
            format.is_tabular() || format == Format::Html,
            "findings cannot be written as {format}; choose tsv, csv, xlsx, jsonl, parquet or html"
        );
        let check = self.base.iter().fold(termhood::Check::new(), |check, base| check.base(base));
        let check = self.to.iter().fold(check, |check, language| check.to(language));
        let report = check.of_files(&self.sources.reading.builder(terminal), &self.sources.sources)?;
        // A reader that has seen enough must not turn a failed check into a passed one.
        self.output
            .report(&report, terminal)
            .or_else(|error| if is_broken_pipe(&error) { Ok(()) } else { Err(error) })?;
        let summary = format!("findings: {}", report.findings.len());
        ensure!(!self.fail || report.findings.is_empty(), summary);
        terminal.notice(&summary);
        Ok(())
    }
}
