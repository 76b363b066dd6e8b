//! Replaces a file only once its new content is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::Error;

/// Writes a file under a temporary name beside `path`, then renames it. After an error the old file is as it was.
///
/// The writer is buffered. A file that is replaced keeps its permissions, a symbolic link is followed, and a
/// device or named pipe is written directly.
pub fn save_atomically(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<(), Error> {
    save(path, |out| Ok(write(out)?))
}

pub(crate) fn save(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<(), Error> {
    replace(path, write).map_err(|error| Error::File { path: path.into(), error: Box::new(error) })
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<(), Error> {
    let old = fs::metadata(path).ok();
    let target = match &old {
        Some(old) if !old.is_file() => return buffered(File::create(path)?, write),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
        }
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder =
        folder.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"))?;
    // Opening the file here gives it ordinary permissions, where a temporary file's are private.
    let temporary =
        tempfile::Builder::new().prefix(".termhood-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    buffered(temporary.as_file(), write)?;
    // Otherwise a power cut could keep the rename and lose the content.
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(io::Error::from)?;
    // Some systems cannot open or sync a folder. The file is whole either way, as the old or the new one.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Lends `write` a buffered writer, and reports a failure to flush it.
pub(crate) fn buffered(
    out: impl Write + Send,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    Ok(out.flush()?)
}
