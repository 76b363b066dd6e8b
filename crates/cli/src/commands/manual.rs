//! Shell completions and manual pages, made from the same definitions as `--help`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, Command};

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut definition: Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "termhood", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}

#[derive(Args)]
pub struct Man {
    /// A folder such as ~/.local/share/man/man1
    folder: Option<PathBuf>,
}

impl Man {
    pub fn run(self, definition: Command) -> Result<()> {
        let Some(folder) = &self.folder else {
            return Ok(clap_mangen::Man::new(definition).render(&mut std::io::stdout())?);
        };
        let written =
            std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(definition, folder));
        written.map_err(|error| anyhow!("{}: {error}", folder.display()))
    }
}
