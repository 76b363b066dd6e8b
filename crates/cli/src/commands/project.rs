use std::sync::Arc;

use anyhow::Result;
use clap::Subcommand;

use crate::terminal::Terminal;

#[derive(Subcommand)]
pub enum Project {}

impl Project {
    pub fn run(self, _terminal: &Arc<Terminal>) -> Result<()> {
        match self {}
    }
}
