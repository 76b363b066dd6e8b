//! Checks, before any work, that `-o` may replace the file that it names.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ArgMatches;
use termhood::project::Project;
use termhood::read::{ListKind, Options, read_list};

fn paths<'a>(matches: &'a ArgMatches, id: &str) -> impl Iterator<Item = &'a PathBuf> + use<'a> {
    matches.try_get_many(id).ok().flatten().into_iter().flatten()
}

pub fn check(matches: &ArgMatches) -> Result<()> {
    let Some((command, matches)) = matches.subcommand() else { return Ok(()) };
    check(matches)?;
    let Some(output) = paths(matches, "output").find(|path| path.is_file()) else { return Ok(()) };
    let target = output.canonicalize()?;
    let mut inputs = matches.ids().filter(|id| *id != "output").flat_map(|id| paths(matches, id.as_str()));
    let has_categories = || {
        read_list(output, ListKind::Seeds, &Options::default())
            .is_ok_and(|rows| rows.iter().any(|row| row.category.is_some()))
    };
    let reason = if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
        "it is also an input of this command"
    } else if command == "suggest" && has_categories() {
        "it has categories filled in"
    } else {
        let mut named = paths(matches, "project").chain(paths(matches, "sources"));
        let project = named.find(|path| Project::exists(path)).map(Project::open).transpose()?;
        return Ok(termhood::check_replaceable(output, project.as_ref())?);
    };
    bail!("{} is not replaced, since {reason}; give -o another name", output.display())
}
