//! Tests of estimation, scoring and the two file formats.

mod arpa;
mod binary;
mod estimation;
mod kenlm;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use termhood_lm::{Estimate, Model, Score, Scoring, Trainer};

fn case(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases").join(path)
}

fn case_text(path: &str) -> String {
    std::fs::read_to_string(case(path)).unwrap()
}

fn train(mut trainer: Trainer, text: &str) -> Estimate {
    trainer.add_tokenised(text);
    trainer.finish().unwrap()
}

fn arpa_of(estimate: &Estimate) -> String {
    let mut text = Vec::new();
    estimate.write_arpa(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn score(model: &Model, phrase: &str, scoring: Scoring) -> Score {
    model.score(&phrase.split_whitespace().map(|word| model.word(word)).collect::<Vec<_>>(), scoring)
}

/// Each n-gram's log probability and back-off weight.
fn entries(arpa: &str) -> HashMap<&str, (f64, f64)> {
    let fields =
        arpa.lines().map(|line| line.split('\t').collect::<Vec<_>>()).filter(|fields| fields.len() > 1);
    let number = |field: &&str| field.parse::<f64>().unwrap();
    fields.map(|fields| (fields[1], (number(&fields[0]), fields.get(2).map_or(0.0, number)))).collect()
}

/// Sentences of up to eight words whose frequencies roughly follow Zipf's law.
fn random_text(seed: u64, sentences: usize, vocabulary: f64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut sentence = || {
        let words = (0..random.usize(1..9)).map(|_| format!("w{}", vocabulary.powf(random.f64()) as u32));
        words.collect::<Vec<_>>().join(" ") + "\n"
    };
    (0..sentences).map(|_| sentence()).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
