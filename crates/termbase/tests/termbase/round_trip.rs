//! What is exported must come back through the list reader.

use termhood_read::Options;
use termhood_termbase::list::{ListKind, Row, read_list};
use termhood_termbase::{Entry, Format, Quote, TermBase};

use crate::case;

const EXTENSIONS: [&str; 5] = ["tsv", "csv", "xlsx", "tbx", "tbx3"];

/// Pieces that some format or spreadsheet treats specially.
const PIECES: &str = r#"= + - @ ' " "" , ; | # \ & &amp; < > ]]> <!-- _x0041_ sep=; 1 1,4 007 1e5 OCT4 TRUE NA term score ash é β 窯 𝛼"#;

fn read_back(base: &TermBase, extension: &str, kind: ListKind) -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("terms").with_extension(extension);
    base.save(Format::from_path(&path).unwrap(), &path).unwrap();
    read_list(&path, kind, &Options::default()).unwrap_or_else(|error| panic!("{error}\n{base:?}"))
}

fn random_phrase(random: &mut fastrand::Rng) -> String {
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let mut phrase = String::new();
    for _ in 0..random.usize(1..4) {
        phrase += pieces[random.usize(..pieces.len())];
        phrase += ["", " "][random.usize(..2)];
    }
    phrase.trim_end().into()
}

fn random_entry(random: &mut fastrand::Rng) -> Entry {
    let mut entry = Entry::new(random_phrase(random));
    (entry.score, entry.frequency, entry.accepted) = (random.f64() - 0.5, random.u64(..99), random.bool());
    // A table cannot tell a variant's own free-standing bar from the separator.
    entry.variants = (0..random.usize(..3)).map(|_| random_phrase(random).replace('|', "/")).collect();
    entry.variants.retain(|variant| *variant != entry.term);
    entry.variants.dedup();
    entry.category = random.bool().then(|| random_phrase(random));
    entry.example =
        random.bool().then(|| Quote::new(random_phrase(random) + "\t\r\n\u{2}.", random_phrase(random)));
    entry.definition =
        random.bool().then(|| Quote::new(random_phrase(random), ["", "a.pdf"][random.usize(..2)]));
    entry
}

fn assert_round_trips(extension: &str) {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let entries = (0..random.usize(1..12)).map(|_| random_entry(&mut random)).collect();
        let base = TermBase::new("en", entries).with_categories().with_quotes();
        let rows = read_back(&base, extension, ListKind::Terms);
        let found: Vec<_> = rows
            .iter()
            .map(|row| (&row.term, &row.variants, &row.category, row.definition.as_ref()))
            .collect();
        let expected = base.entries().iter().map(|entry| {
            (
                &entry.term,
                &entry.variants,
                &entry.category,
                entry.definition.as_ref().map(|quote| &quote.text),
            )
        });
        assert_eq!(found, expected.collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn tsv() {
    assert_round_trips("tsv");
}

#[test]
fn csv() {
    assert_round_trips("csv");
}

#[test]
fn xlsx() {
    assert_round_trips("xlsx");
}

#[test]
fn tbx_2() {
    assert_round_trips("tbx");
}

#[test]
fn tbx_3() {
    assert_round_trips("tbx3");
}

#[test]
fn the_cases_come_back_unchanged() {
    for base in [case("csv-formula-cells"), case("tbx-escaping")] {
        let terms: Vec<_> = base.entries().iter().map(|entry| entry.term.clone()).collect();
        for extension in EXTENSIONS {
            let rows = read_back(&base, extension, ListKind::Terms);
            assert_eq!(rows.into_iter().map(|row| row.term).collect::<Vec<_>>(), terms, "{extension}");
        }
    }
}

#[test]
fn a_workbook_returns_its_decisions() {
    let mut entries = vec![Entry::new("fly ash"), Entry::new("next day")];
    entries[0].accepted = true;
    let rows = read_back(&TermBase::new("en", entries), "xlsx", ListKind::Labels);
    assert_eq!(rows.iter().map(|row| row.decision).collect::<Vec<_>>(), [Some(true), None]);
}
