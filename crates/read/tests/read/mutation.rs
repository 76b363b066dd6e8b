//! Damages sample files by seed, and checks what the readers promise of any input. The tests run a few
//! seeds, and the `fuzz` example many.

use std::io::{Cursor, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use fastrand::Rng;
use termhood_read::plumbing::{self, Expected, Source, Width};
use termhood_read::{Document, Options, files, parts, read_pairs};

/// Each parser, and the extensions of its samples among the fixtures and cases.
pub const PARSERS: [(&str, &str); 20] = [
    ("pdf", "pdf"),
    ("html", "html md"),
    ("xml", "xml dita"),
    ("docx", "docx"),
    ("pptx", "pptx"),
    ("odt", "odt fodt"),
    ("idml", "idml"),
    ("epub", "epub"),
    ("rtf", "rtf"),
    ("latex", "tex"),
    ("tmx", "tmx"),
    ("xliff", "xlf sdlxliff mqxliff ts"),
    ("po", "po"),
    ("subtitles", "srt vtt ass"),
    ("mail", "eml mbox"),
    ("delimited", "csv tsv"),
    ("workbook", "ods xlsx xls"),
    ("records", "json jsonl nbib wiki conllu"),
    ("archive", "gz xz zst bz2 mqxlz"),
    ("text", "txt"),
];

/// Larger files would slow the run and find no more.
const SAMPLE_BYTES: u64 = 48 << 10;

/// What often matters to a parser.
const TOKENS: [&str; 30] = [
    "\"",
    "<",
    ">",
    "</",
    "&",
    ";",
    ",",
    "\t",
    "\n",
    "\n\n",
    "\r",
    "\0",
    "{",
    "}",
    "\\",
    "%",
    "$",
    "[",
    "]",
    "(",
    ")",
    "é",
    "避",
    "\u{A0}",
    "\u{2003}",
    "-1",
    "0",
    "65536",
    "4294967295",
    "99999999999999999999",
];

/// A file's name, and its members if it is a zip archive, or else one member without a name.
pub struct Sample(String, Vec<(String, Vec<u8>)>);

pub fn samples(parser: &str) -> Vec<Sample> {
    let (_, extensions) = PARSERS.iter().find(|(name, _)| *name == parser).expect("a parser's name");
    let folders = ["tests/fixtures", "../../tests/cases"]
        .map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let is_sample = |path: &Path| {
        extensions.split(' ').any(|extension| path.extension().is_some_and(|own| own == extension))
            && path.metadata().unwrap().len() < SAMPLE_BYTES
            // LibreOffice reads the first, and the others are large inside.
            && !["ppt.gz", "huge-line", "limit"].iter().any(|word| path.to_string_lossy().contains(word))
    };
    let sample = |path: &Path| {
        Sample(path.file_name().unwrap().to_string_lossy().into(), members(std::fs::read(path).unwrap()))
    };
    files(&folders).unwrap().iter().filter(|path| is_sample(path)).map(|path| sample(path)).collect()
}

/// A change to a zip archive itself rarely gets past its checksums, so its members are changed.
fn members(bytes: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(&bytes)) else {
        return vec![(String::new(), bytes)];
    };
    let mut names: Vec<String> = archive.file_names().flatten().map(Into::into).collect();
    let is_unread = |name: &str| {
        ["theme", "Layout", "Master", "docProps", "Effects", "Thumb", "Config"]
            .iter()
            .any(|part| name.contains(part))
    };
    names.retain(|name| !is_unread(name) && !name.ends_with('/'));
    let member = |name: String| {
        let mut bytes = Vec::new();
        archive.by_name(&name).unwrap().read_to_end(&mut bytes).unwrap();
        (name, bytes)
    };
    names.into_iter().map(member).collect()
}

fn mutate(bytes: &mut Vec<u8>, donor: &[u8], random: &mut Rng) {
    let at = random.usize(..=bytes.len());
    let end = bytes.len().min(at + random.usize(1..40));
    match random.u8(..16) {
        0 => bytes.truncate(at),
        1 | 2 => drop(bytes.drain(at..end)),
        3 => drop(bytes.splice(at..at, bytes[at..end].repeat(random.choice([1, 2, 600]).unwrap()))),
        4..=6 => drop(bytes.splice(at..at, random.choice(TOKENS).unwrap().bytes())),
        7 | 8 => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = random.u8(..)),
        9 | 10 => {
            let digit = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |digit| at + digit);
            bytes.splice(digit..digit, random.choice(&TOKENS[TOKENS.len() - 5..]).unwrap().bytes());
        }
        // A whole element, group or line from elsewhere keeps the file well formed, and so gets further.
        _ => {
            let piece = balanced(donor, random.usize(..=donor.len()));
            let start =
                bytes[at..].iter().position(|byte| Some(byte) == piece.first()).map_or(at, |next| at + next);
            bytes.splice(start..start, piece.iter().copied());
        }
    }
}

/// The first element, group or line at or after a place.
fn balanced(bytes: &[u8], from: usize) -> &[u8] {
    let rest = &bytes[from + bytes[from..].iter().position(|byte| b"<{\n".contains(byte)).unwrap_or(0)..];
    let mut depth = 0;
    let end = rest.windows(2).position(|pair| {
        depth += match pair {
            [b'<', b'/'] | [b'/', b'>'] | [_, b'}'] => -1,
            [b'<' | b'{', _] => 1,
            _ => 0,
        };
        depth <= 0 && (b">}".contains(&pair[1]) || (pair[1] == b'\n' && rest[0] == b'\n'))
    });
    &rest[..end.map_or(0, |end| end + 2)]
}

fn input(samples: &[Sample], random: &mut Rng) -> (String, Vec<u8>) {
    let Sample(name, members) = random.choice(samples).unwrap();
    let mut members = members.clone();
    let most = 1 << random.u8(..4);
    for _ in 0..random.usize(1..=most) {
        let index = random.usize(..members.len());
        let Sample(_, donors) = random.choice(samples).unwrap();
        let donor = donors.iter().find(|(name, _)| *name == members[index].0).unwrap_or(&donors[0]);
        mutate(&mut members[index].1, &donor.1, random);
    }
    if members[0].0.is_empty() {
        return (name.clone(), members.remove(0).1);
    }
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive
            .start_file(
                name,
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
        archive.write_all(&bytes).unwrap();
    }
    (name.clone(), archive.finish().unwrap().into_inner())
}

/// Writes the input for a seed into `folder`, and reads it as documents, as pairs and as a list's rows.
pub fn check(samples: &[Sample], seed: u64, folder: &Path) {
    let mut random = Rng::with_seed(seed);
    let (name, bytes) = input(samples, &mut random);
    let path = folder.join(&name);
    std::fs::write(&path, bytes).unwrap();
    let part = parts(std::slice::from_ref(&path), u64::MAX).unwrap().remove(0);
    let options = if random.bool() { Options::default() } else { Options::default().language("de") };
    let outcome = part.read(&options, &mut |document| {
        check_offsets(&document);
        ControlFlow::Continue(())
    });
    match outcome {
        // A panic inside a library is contained, and counts as a failure only here.
        Ok(warnings) => assert!(
            warnings.iter().all(|warning| !warning.reason.contains("its reader failed")),
            "{warnings:?}"
        ),
        Err(error) => assert!(error.to_string().contains(&name), "{error}"),
    }
    let paired = read_pairs(&part, "en", random.choice([None, Some("de")]).unwrap(), &options, &mut |pair| {
        assert!(!pair.source.is_empty() && !pair.target.is_empty() && pair.line > 0);
        ControlFlow::Continue(())
    });
    assert!(paired.err().is_none_or(|error| error.to_string().contains(&name)));
    if name.ends_with("sv") {
        let expected = Expected { is_header: &|cells| cells.contains(&"term"), width: Width::Either };
        let rows = plumbing::with_source(&path, |source| match source {
            Source::Text { extension, input, .. } => {
                plumbing::delimited_records(&plumbing::read_text(input)?, extension, &expected)
            }
            _ => Ok(Vec::new()),
        });
        assert!(rows.unwrap_or_default().iter().all(|row| row.line > 0 && row.filled() > 0));
    }
    std::fs::remove_file(path).unwrap();
}

fn check_offsets(document: &Document) {
    let words = document.tokens.iter().flat_map(|token| [token.start, token.end]);
    let offsets: Vec<_> = words.chain(document.pages.iter().copied()).collect();
    assert!(offsets.is_sorted() && offsets.iter().all(|&at| document.text.is_char_boundary(at as usize)));
    assert!(document.marks.is_sorted_by_key(|mark| mark.start));
    for mark in &document.marks {
        let text = &document.text[mark.range()];
        assert!(!text.is_empty() && text.trim() == text, "{mark:?} covers {text:?}");
    }
}
