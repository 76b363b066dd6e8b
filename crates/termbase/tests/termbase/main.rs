//! Tests of the writers. `checks/test_exports.py` adds the official schemas and other people's readers.

mod bases;
mod concept_round_trip;
mod concepts;
mod formats;
mod lists;
mod round_trip;
mod saving;

use termhood_termbase::{Entry, Format, Quote, TermBase};

const ALL_FORMATS: [Format; 11] = [
    Format::Terminal,
    Format::Tsv,
    Format::Csv,
    Format::JsonLines,
    Format::Xlsx,
    Format::Parquet,
    Format::Tbx2,
    Format::Tbx3,
    Format::Skos,
    Format::Word2Vec,
    Format::Html,
];

fn bytes_of(base: &TermBase, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    base.write(format, &mut bytes).unwrap();
    bytes
}

fn text_of(base: &TermBase, format: Format) -> String {
    String::from_utf8(bytes_of(base, format)).unwrap()
}

/// A case's terms, each with the line of its text as an example, and with negative scores.
fn case(name: &str) -> TermBase {
    let read = |file| {
        std::fs::read_to_string(format!("{}/../../tests/cases/{name}/{file}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let entry = |(term, sentence)| {
        let mut entry = Entry::new(term);
        (entry.score, entry.example, entry.vector) =
            (-1.5, Some(Quote::new(sentence, "input.txt")), vec![1.0]);
        entry
    };
    TermBase::new("en", read("terms.txt").lines().zip(read("input.txt").lines()).map(entry).collect())
        .with_quotes()
}
