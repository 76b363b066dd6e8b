//! `compare`: the terms that changed between two versions of some documents.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use termhood::export::Error;
use termhood::project::Project;
use termhood::{Observer, tables};

use crate::input::{Candidates, Reading};
use crate::output::Output;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Compare {
    /// The earlier version: a file, folder or project
    old: PathBuf,

    /// The later version
    new: PathBuf,

    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    candidates: Candidates,
    #[command(flatten)]
    output: Output,
}

impl Compare {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let format = self.output.format()?;
        if !format.is_tabular() {
            return Err(Error::NotTabular(format).into());
        }
        let builder = self.reading.builder(terminal);
        let new = builder.read([&self.new])?;
        let is_known = self.reading.lang.is_some() || Project::exists(&self.old);
        let old = if is_known { builder } else { builder.language(new.language()) }.read([&self.old])?;
        let changes =
            self.candidates.job(&new, terminal)?.changes_since(&self.candidates.job(&old, terminal)?)?;
        if changes.is_empty() {
            terminal.notice("no term is new, dropped or much changed in use");
        }
        self.output.table(&tables::changes(changes), terminal)
    }
}
