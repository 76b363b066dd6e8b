use std::sync::Arc;

use anyhow::Result;
use clap::Subcommand;

use crate::terminal::Terminal;

#[derive(Subcommand)]
pub enum Study {}

impl Study {
    pub fn run(self, _terminal: &Arc<Terminal>) -> Result<()> {
        match self {}
    }
}
