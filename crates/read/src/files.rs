//! Finds the files under the paths that the user named.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::Error;

/// The files in `sources`, sorted, each once however it was named. `-` stands for standard input.
///
/// Folders are walked, following links. Hidden files and Office lock files count only when named outright.
pub fn files(sources: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for source in sources {
        if !is_stdin(source) && source.metadata().map_err(|e| Error::new(source.display(), e))?.is_dir() {
            walk(source, &mut found);
        } else {
            found.push(source.clone());
        }
    }
    found.sort();
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

fn walk(folder: &Path, found: &mut Vec<PathBuf>) {
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in entries.filter_entry(|e| e.depth() == 0 || !is_clutter(&e.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => found.push(entry.into_path()),
            // A dangling link or a locked folder stays on the list, so that reading warns of it.
            Err(error) if error.loop_ancestor().is_none() => found.extend(
                error
                    .path()
                    .filter(|path| !path.file_name().is_some_and(|name| is_clutter(&name.to_string_lossy())))
                    .map(Path::to_owned),
            ),
            _ => {}
        }
    }
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether a name belongs to a file that an editor or operating system left beside the documents.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|clutter| name.eq_ignore_ascii_case(clutter))
}
