use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use termhood::Observer;
use termhood::read::ListKind;

use crate::input::{Candidates, Sources, list};
use crate::output::check_folder;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Train {
    /// A list of phrases, each with a decision such as accept or reject, yes or no
    #[arg(long, value_name = "FILE")]
    labels: PathBuf,

    /// Where to write the model, for `extract --model`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    candidates: Candidates,
}

impl Train {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        check_folder(&self.output)?;
        let corpus = self.sources.read(true, terminal)?;
        let rows = list(&self.labels, ListKind::Labels, corpus.language())?;
        let labels: Vec<(String, bool)> =
            rows.into_iter().filter_map(|row| Some((row.term, row.decision?))).collect();
        self.candidates.extractor(&corpus, terminal)?.train(&corpus, &labels)?.save(&self.output)?;
        terminal
            .notice(&format!("wrote {0}; use it with `termhood extract --model {0}`", self.output.display()));
        Ok(())
    }
}
