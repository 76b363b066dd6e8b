//! Cut, mutated and oversized files.

use std::io::Read;

use termhood_read::limits;

use super::*;

fn mutated(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let end = bytes.len().min(at + random.usize(1..40));
        match random.u8(..6) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            3 => bytes.insert(at, *random.choice(b"\"<>&;,\t\n\r\0-9\xC3").unwrap()),
            _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = random.u8(..)),
        }
    }
    bytes
}

/// Mutates one member, since a change to the archive itself rarely gets past its checksums.
fn mutated_inside(bytes: &[u8], random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let names: Vec<String> = archive.file_names().flatten().map(Into::into).collect();
    let is_read = |name: &&String| {
        !["theme", "Layout", "Master", "docProps", "word/styles"].iter().any(|part| name.contains(part))
    };
    let member = |name: &String| {
        let mut bytes = Vec::new();
        archive.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        (name.clone(), if random.u8(..3) == 0 { mutated(&bytes, random) } else { bytes })
    };
    let members: Vec<_> = names.iter().filter(is_read).map(member).collect();
    Some(zipped(&members.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect::<Vec<_>>()))
}

/// `TERMHOOD_MUTATIONS` asks for a longer run.
#[test]
fn no_reader_panics_on_cut_or_mutated_files() {
    let rounds = std::env::var("TERMHOOD_MUTATIONS").map_or(30, |rounds| rounds.parse().unwrap());
    let cases = ["conllu-ranges", "pubmed-xml", "pdf-word-gaps", "tbx-import-shapes", "encodings"];
    let paths = files(&cases.map(case).into_iter().chain([fixture("")]).collect::<Vec<_>>()).unwrap();
    let on_disk = paths
        .iter()
        .filter(|path| !path.ends_with("valve.doc") && !path.ends_with("slides.ppt.gz"))
        .map(|path| (path.file_name().unwrap().to_str().unwrap(), std::fs::read(path).unwrap()));
    let typed = [
        ("a.tmx", documents::TMX),
        ("a.xlf", "<xliff srcLang='en'><segment><source>é<ph/></source><target>b</target></segment></xliff>"),
        ("a.jsonl", "{\"id\":1,\"text\":\"é\\u00e9\"}\n{\"text\":[\"b\"]}\n"),
        ("a.json", "[{\"text\":\"é\"},\n{\"text\":null}]"),
        ("a.csv", "id,text\n1,\"é,\nb\"\n2,c\n"),
        ("a.nbib", "PMID- 1\nTI  - é\n      b\n"),
        ("wiki", "<doc id=\"1\">\né\n</doc>\n"),
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for (name, original) in on_disk.chain(typed.map(|(name, text)| (name, text.into()))) {
        let (_folder, path) = written(name, "");
        for _ in 0..rounds {
            let inside = random.bool().then(|| mutated_inside(&original, &mut random)).flatten();
            std::fs::write(&path, inside.unwrap_or_else(|| mutated(&original, &mut random))).unwrap();
            for document in read(&path, &Options::default()).unwrap_or_default().0 {
                let spans = document.tokens.iter().flat_map(|token| [token.start, token.end]);
                let offsets: Vec<_> = spans.chain(document.pages.iter().copied()).collect();
                assert!(
                    offsets.is_sorted()
                        && offsets.iter().all(|&at| document.text.is_char_boundary(at as usize))
                );
            }
        }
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
