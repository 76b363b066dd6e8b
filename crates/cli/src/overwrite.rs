//! Stops `-o` from replacing something that the user cannot get back.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ArgMatches;
use termhood::project::Project;
use termhood::read::{ListKind, Options, read_list};

fn paths<'a>(matches: &'a ArgMatches, id: &str) -> impl Iterator<Item = &'a PathBuf> + use<'a> {
    matches.try_get_many(id).ok().flatten().into_iter().flatten()
}

/// Whether a `.txt` file holds running text rather than a table that an earlier run wrote.
fn is_document(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = std::fs::File::open(path).and_then(|file| file.take(40).read_to_end(&mut start));
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
        && !start.is_empty()
        && !start.contains(&b'\t')
}

pub fn check(matches: &ArgMatches) -> Result<()> {
    let Some((command, matches)) = matches.subcommand() else { return Ok(()) };
    check(matches)?;
    let Some(output) = paths(matches, "output").find(|path| path.is_file()) else { return Ok(()) };
    let target = output.canonicalize()?;
    let mut inputs = matches.ids().filter(|id| *id != "output").flat_map(|id| paths(matches, id.as_str()));
    let is_projects =
        target.extension().is_some_and(|extension| extension == "sqlite" || extension == "toml");
    let has_categories = || {
        read_list(output, ListKind::Seeds, &Options::default())
            .is_ok_and(|rows| rows.iter().any(|row| row.category.is_some()))
    };
    let reason = if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
        "it is also an input of this command"
    } else if is_projects && target.parent().is_some_and(Project::exists) {
        "it is part of a project"
    } else if is_document(output) {
        "it looks like a document"
    } else if command == "suggest" && has_categories() {
        "it has categories filled in"
    } else {
        return Ok(());
    };
    bail!("{} is not replaced, since {reason}; give -o another name", output.display())
}
