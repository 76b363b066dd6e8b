//! Comparisons with KenLM on eLife. They need `TERMHOOD_DATA`, and `lmplz` and `query` on the `PATH`
//! (see `checks/install-kenlm.sh`).

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use termhood_lm::{Scoring, Trainer, Unit};

use crate::{arpa_of, assert_near, entries, train};

/// Some articles, cut roughly into sentences, with a blank line between paragraphs.
fn articles(skip: usize, take: usize) -> String {
    let data = std::env::var_os("TERMHOOD_DATA").expect("TERMHOOD_DATA names the data folder");
    let lines = BufReader::new(File::open(Path::new(&data).join("elife/elife.jsonl")).unwrap()).lines();
    let text = |line: String| {
        let article: serde_json::Value = serde_json::from_str(&line).unwrap();
        article["text"].as_str().unwrap().replace(". ", " .\n") + "\n"
    };
    lines.skip(skip).take(take).map(Result::unwrap).map(text).collect()
}

fn run(command: &mut Command, input: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let output = command.stdin(file.reopen().unwrap()).output().expect("KenLM is on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs TERMHOOD_DATA and lmplz"]
fn every_entry_matches_lmplz() {
    let text = articles(0, 12);
    let pruned: [(usize, &[u64]); 5] =
        [(1, &[1]), (2, &[1, 1]), (3, &[0, 1, 1]), (4, &[1, 2, 3]), (6, &[0, 0, 1])];
    for (order, thresholds) in (1..=6).map(|order| (order, &[][..])).chain(pruned) {
        let mut lmplz = Command::new("lmplz");
        lmplz.args(["-S", "100M", "--discount_fallback", "-o", &order.to_string()]);
        if !thresholds.is_empty() {
            lmplz.arg("--prune").args(thresholds.iter().map(u64::to_string));
        }
        let theirs = run(&mut lmplz, &text);
        let ours = arpa_of(&train(Trainer::new(order).unwrap().prune(thresholds).unwrap(), &text));
        let (ours, theirs) = (entries(&ours), entries(&theirs));
        assert!(ours.len() == theirs.len() && ours.len() > 1000, "{} against {}", ours.len(), theirs.len());
        let difference = |(ngram, ours): (&&str, &(f64, f64))| {
            (ours.0 - theirs[ngram].0).abs().max((ours.1 - theirs[ngram].1).abs())
        };
        let worst = ours.iter().map(difference).fold(0.0, f64::max);
        println!("order {order}, pruning {thresholds:?}: {} entries within {worst:.1e}", ours.len());
        assert!(worst < 0.001);
    }
}

#[test]
#[ignore = "needs TERMHOOD_DATA and query"]
fn kenlm_loads_our_files_and_scores_alike() {
    let (text, held_out) = (articles(0, 5) + "literal <s> <unk> <UNK> </s>\n", articles(5, 1));
    // KenLM does not load unigram models.
    for order in 2..=6 {
        let trainer = Trainer::new(order).unwrap().unit(Unit::Tokenised).min_word_count(order as u64 % 3);
        let estimate = train(trainer.prune(&[0, order as u64 % 2]).unwrap(), &text);
        let file = tempfile::NamedTempFile::new().unwrap();
        estimate.write_arpa(&file).unwrap();
        let model = estimate.into_model();
        let report = run(Command::new("query").args(["-v", "sentence"]).arg(file.path()), &held_out);
        let totals: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("Total: ")).collect();
        assert_eq!(totals.len(), held_out.lines().count());
        for (line, total) in held_out.lines().zip(totals) {
            let (log10, unknown) = total.split_once(" OOV: ").unwrap();
            let words: Vec<_> = line.split_ascii_whitespace().map(|word| model.word(word)).collect();
            let score = model.score(&words, Scoring::new());
            assert_near(score.log10, log10.parse().unwrap(), 0.001);
            assert_eq!(score.unknown, unknown.parse::<usize>().unwrap());
        }
    }
}
