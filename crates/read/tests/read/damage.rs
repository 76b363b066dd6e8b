//! Cut, mutated and oversized files.

use termhood_read::limits;

use super::*;

#[test]
fn no_reader_panics_on_cut_or_mutated_files() {
    let folder = TempDir::new().unwrap();
    for (parser, _) in mutation::PARSERS {
        let samples = mutation::samples(parser);
        (0..60).for_each(|seed| mutation::check(&samples, seed, folder.path()));
    }
}

#[test]
fn cut_files_are_named() {
    for name in [
        "packed/blades.txt.gz",
        "packed/blades.txt.xz",
        "packed/blades.txt.zst",
        "packed/blades.txt.bz2",
        "same-text/pumps.docx",
    ] {
        let bytes = std::fs::read(fixture(name)).unwrap();
        assert_refused(name.split_once('/').unwrap().1, &bytes[..bytes.len() * 9 / 10], "damaged");
    }
    assert_refused("a.xml", "<a>\n<b>text", "line 2: damaged");
    assert_refused("a.docx", "", "damaged");
    assert_refused("a.docx", b"\xD0\xCF\x11\xE0", "damaged");
}

#[test]
fn limits_are_kept() {
    assert_refused("a.jsonl.gz", gzipped(&vec![b'a'; 1 << 20]).repeat(120), "200 times its size");
    let nested = |layers| (0..layers).fold(b"text".to_vec(), |inner, _| zipped(&[("a", &inner)]));
    assert_eq!(texts("a.zip", nested(limits::ARCHIVE_DEPTH)), ["text"]);
    assert_refused("a.zip", nested(limits::ARCHIVE_DEPTH + 1), "layers");
    assert_refused("a.xml", "<a>".repeat(limits::ELEMENT_DEPTH + 1), "nest deeper");
    assert_refused("a.csv", "id,text\n".to_owned() + &",".repeat(limits::COLUMNS), "line 2: over the limit");
    // The header of a zstd frame with a window of 1 GiB.
    assert_refused("a.zst", b"\x28\xB5\x2F\xFD\x00\xA0\x09\x00\x00a", "needs over the limit");
    assert_refused("a.jsonl", "[".repeat(100_000), "the limit of 128");
    assert_eq!(texts("a.html", "<div>".repeat(20_000) + "text"), ["text"]);
    assert_eq!(texts("a.md", ">".repeat(20_000) + "text"), ["text"]);
}

#[test]
fn entities_are_never_loaded() {
    let (_folder, other) = written("other.txt", "outside");
    let xml = format!("<!DOCTYPE a [<!ENTITY other SYSTEM \"{}\">]><a>&other;</a>", other.display());
    assert_refused("a.xml", xml, "&other; needs a DTD");
}

#[test]
fn a_file_past_a_limit_or_with_a_wrong_checksum_is_not_half_read() {
    let mut corrupt =
        gzipped(&("text\n".to_owned() + &("word ".repeat(100) + "\n").repeat(3000)).into_bytes());
    let checksum = corrupt.len() - 8;
    corrupt[checksum] ^= 1;
    for (name, bytes, cause) in [
        (
            "a.csv",
            ("id,text\n".to_owned() + &"1,a\n".repeat(20) + &",".repeat(limits::COLUMNS)).into(),
            "limit",
        ),
        ("a.txt.gz", gzipped(&vec![b'a'; 1 << 20]).repeat(120), "limit"),
        (
            "a.xml",
            gzipped(("<pmc-articleset><article>a</article>".to_owned() + &"<a>".repeat(600)).as_bytes()),
            "limit",
        ),
        ("a.csv.gz", corrupt, "damaged"),
    ] {
        let (_folder, path) = written(name, bytes);
        let (found, warnings) = read(&path, &Options::default()).unwrap();
        assert!(found.is_empty() && warnings[0].reason.contains(cause), "{name}: {warnings:?}");
    }
}
