use std::fs;
use std::io::{self, Write};

use termhood_termbase::{Entry, Format, TermBase, save_atomically};

use crate::{ALL_FORMATS, case};

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("terms.tsv");
    save_atomically(&path, |out| out.write_all(b"old")).unwrap();
    let error = save_atomically(&path, |out| {
        out.write_all(&[0; 200_000])?;
        Err(io::Error::other("interrupted"))
    });
    assert!(error.unwrap_err().to_string().ends_with("terms.tsv: interrupted"));
    assert!(TermBase::new("en", Vec::new()).save(Format::Tbx2, &path).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let error = save_atomically(&folder.path().join("missing/terms.tsv"), |_| Ok(())).unwrap_err();
    assert!(error.to_string().ends_with("its folder does not exist"));
    assert!(save_atomically(folder.path(), |_| Ok(())).is_err());
}

#[cfg(unix)]
#[test]
fn permissions_are_ordinary_and_links_are_followed() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [plain, saved, link] = ["plain", "saved", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    save_atomically(&saved, |_| Ok(())).unwrap();
    assert_eq!(mode(&saved), mode(&plain));

    fs::set_permissions(&saved, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&saved, &link).unwrap();
    save_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink() && mode(&saved) == 0o640 && fs::read(&saved).unwrap() == b"new");

    fs::set_permissions(&saved, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(save_atomically(&saved, |_| Ok(())).unwrap_err().to_string().ends_with("read-only"));
}

struct ClosedPipe;

impl Write for ClosedPipe {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_closed_pipe_is_recognised_in_every_format() {
    // One fits in the buffer and fails on the flush; the other fails part of the way through.
    let entry = |n: u64| {
        let mut entry = Entry::new(format!("{:x}", n.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        entry.vector = vec![1.0];
        entry
    };
    for base in [case("tbx-escaping"), TermBase::new("en", (0..5000).map(entry).collect())] {
        for format in ALL_FORMATS {
            assert!(base.write(format, ClosedPipe).unwrap_err().is_broken_pipe(), "{format}");
        }
    }
}
