//! Finding files and dividing them.

use std::fs;

use termhood_read::{Part, limits, parts};

use super::*;

#[test]
fn each_file_is_found_once_and_clutter_is_not() {
    let (folder, b) = written("b.txt", "b");
    fs::create_dir(folder.path().join(".git")).unwrap();
    for name in ["a.txt", ".hidden", "~$lock.docx", ".git/config"] {
        fs::write(folder.path().join(name), "x").unwrap();
    }
    let found = files(&[b.clone(), folder.path().into(), folder.path().join(".git/../b.txt")]).unwrap();
    let mut names: Vec<_> = found.iter().map(|path| path.file_name().unwrap()).collect();
    names.sort();
    assert_eq!(names, ["a.txt", "b.txt"]);
    let missing = files(&[folder.path().join("absent")]).unwrap_err();
    assert!(missing.to_string().contains("absent: no such file"));
    assert_eq!(missing.io_kind(), Some(std::io::ErrorKind::NotFound));
}

#[test]
fn documents_do_not_depend_on_the_size_of_parts() {
    let mut random = fastrand::Rng::with_seed(1);
    let record = |n| match random.u8(..4) {
        0 => "\r\n".to_owned(),
        1 => format!("{{\"id\": {n}, \"text\": \"é\"}}\n"),
        _ => format!("{{\"text\": \"{}\"}}\n", "word ".repeat(random.usize(..30))),
    };
    let lines: String = (0..200).map(record).collect();
    let (folder, _) = written("a.jsonl", format!("\u{FEFF}{{\"text\":\"first\"}}\n{}", lines.trim_end()));
    fs::write(folder.path().join("b.txt"), "plain").unwrap();
    fs::write(folder.path().join("c.jsonl"), utf16(&lines)).unwrap();
    fs::write(folder.path().join("d.jsonl"), gzipped(lines.as_bytes())).unwrap();
    let whole = read(folder.path(), &Options::default()).unwrap();
    assert_eq!(whole.0.len(), 2 + 3 * lines.matches('{').count());
    for part_bytes in [0, 7, 100, 3000] {
        assert_eq!(read_in_parts(folder.path(), &Options::default(), part_bytes).unwrap(), whole);
    }
}

#[test]
fn a_broken_line_is_an_error_with_its_true_number() {
    let (_folder, path) = written("a.jsonl", "{\"text\": \"a\"}\n\n".repeat(20) + "{\"text\": \"cut\n");
    for part_bytes in [10, 100, 10_000] {
        let message = read_in_parts(&path, &Options::default(), part_bytes).unwrap_err().to_string();
        assert!(message.contains("a.jsonl: line 41: broken JSON"), "{message}");
    }
}

#[test]
fn a_sink_can_stop_early() {
    let (_folder, path) = written("a.zip", zipped(&[("a.txt", b"a"), ("b.txt", b"b")]));
    let mut seen = 0;
    let warnings = parts(&[path.clone(), path], 1 << 20).unwrap()[0].read(&Options::default(), &mut |_| {
        seen += 1;
        ControlFlow::Break(())
    });
    assert_eq!((seen, warnings.unwrap()), (1, vec![]));
}

#[cfg(unix)]
#[test]
fn a_part_survives_postcard_with_any_path() {
    use std::os::unix::ffi::OsStrExt;
    let part = parts(&[std::ffi::OsStr::from_bytes(b"caf\xE9.txt").into()], 100).unwrap().remove(0);
    let sent = (part, Options::default().language("de"));
    assert_eq!(postcard::from_bytes::<(Part, Options)>(&postcard::to_stdvec(&sent).unwrap()).unwrap(), sent);
}

#[test]
fn long_text_is_cut_at_paragraph_ends_and_loses_nothing() {
    let text = "A façade panel\nwas cleaned.\n\n".repeat(limits::PIECE_BYTES / 20);
    let (_folder, path) = written("long.txt", &text);
    let pieces = documents(&path);
    assert_eq!(pieces.iter().map(|piece| piece.continued).collect::<Vec<_>>(), [false, true]);
    assert!(pieces[0].text.ends_with("\n\n") && pieces[0].id == pieces[1].id);
    assert!(pieces[0].text.clone() + &pieces[1].text == text);
}
