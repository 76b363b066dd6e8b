//! `concordance`: a term's occurrences in context.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use termhood::{Observer, tables};

use crate::input::Sources;
use crate::output::Output;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Concordance {
    /// The term to look for, in any case, number or spelling
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    term: String,

    /// How many characters to show on each side
    #[arg(long, value_name = "N", default_value_t = 40)]
    width: u16,

    /// Show only the first N occurrences
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    output: Output,
}

impl Concordance {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        self.output.format()?;
        let occurrences = self.sources.read(false, terminal)?.concordance(
            &self.term,
            self.width.into(),
            self.top.unwrap_or(usize::MAX),
        )?;
        if occurrences.is_empty() {
            terminal.notice(&format!("`{}` does not occur in the documents", self.term));
        }
        self.output.table(&tables::concordance(occurrences), terminal)
    }
}
