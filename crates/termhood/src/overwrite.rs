//! Stops an output from replacing something that the user cannot get back.

use std::io::Read;
use std::path::Path;

use termhood_engine::{Error, Result};
use termhood_project::Project;
use termhood_read::Options;
use termhood_termbase::list::{ListKind, Row, read_list};

/// Fails if `path` is a project's own file, a document, or a list that a person has filled in. Decisions that
/// `project` has recorded may be replaced.
pub fn check_replaceable(path: &Path, project: Option<&Project>) -> Result<()> {
    // Opening a pipe or a device to look into it would block.
    let Some(target) = path.canonicalize().ok().filter(|target| target.is_file()) else { return Ok(()) };
    let mut start = Vec::new();
    _ = std::fs::File::open(&target).and_then(|file| file.take(400).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let header = start.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
    let is_own = header.starts_with("term\tscore\t") || header.starts_with("term,score,");

    let is_table = header == "term" || header.find('\t').is_some_and(|tab| tab < 40);
    let reason = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "sqlite" | "toml" if target.parent().is_some_and(Project::exists) => "it is part of a project",
        "txt" if !start.is_empty() && !is_table => "it looks like a document",
        // This spares reading a long list only to find that it has no decisions.
        "txt" | "tsv" | "csv" if is_own && !header.contains("decision") => return Ok(()),
        extension @ ("txt" | "tsv" | "csv" | "xlsx") => {
            let rows = read_list(path, ListKind::Terms, &Options::default()).unwrap_or_default();
            if has_unrecorded(&rows, project)? {
                "it has decisions filled in"
            } else if !is_own && extension != "xlsx" && is_seed_list(&rows, header) {
                "it has categories filled in"
            } else {
                return Ok(());
            }
        }
        _ => return Ok(()),
    };
    Err(Error::Setting(format!(
        "{} is not replaced, since {reason}; write to another name, or remove it",
        path.display()
    )))
}

fn has_unrecorded(rows: &[Row], project: Option<&Project>) -> Result<bool> {
    match project {
        Some(project) => Ok(!project.has_recorded(rows)?),
        None => Ok(rows.iter().any(|row| row.decision.is_some())),
    }
}

/// The table of `--check-seeds` has categories too, but no terms.
fn is_seed_list(rows: &[Row], header: &str) -> bool {
    !header.starts_with("category") && rows.iter().any(|row| row.category.is_some())
}
