//! Trains on tokenised text with the library alone, and times each stage.
//!
//! `cargo run --release -p termhood-lm --example train -- TEXT MODEL.arpa ORDER [THRESHOLD...]`

use std::error::Error;
use std::fs::{self, File};
use std::time::Instant;

use termhood_lm::{Scoring, Trainer};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [text, arpa, order, thresholds @ ..] = arguments.as_slice() else {
        return Err("usage: train TEXT MODEL.arpa ORDER [THRESHOLD...]".into());
    };
    let thresholds = thresholds.iter().map(|threshold| threshold.parse()).collect::<Result<Vec<u64>, _>>()?;
    let mut clock = Instant::now();
    let mut lap = || std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64();

    let text = fs::read_to_string(text)?;
    let mut trainer = Trainer::new(order.parse()?)?.prune(&thresholds)?;
    trainer.add_tokenised(&text);
    println!("read      {:.2} s", lap());
    let estimate = trainer.finish()?;
    println!("estimate  {:.2} s, n-grams {:?}", lap(), estimate.ngram_counts());
    estimate.write_arpa(File::create(arpa)?)?;
    println!("ARPA      {:.2} s", lap());
    let model = estimate.into_model();
    let (bytes, ngrams) = (model.as_bytes().len(), model.ngram_counts().iter().sum::<usize>());
    println!("pack      {:.2} s, {bytes} bytes, {:.1} an n-gram", lap(), bytes as f64 / ngrams as f64);

    let words: Vec<_> = text.split_whitespace().take(3_000_000).map(|word| model.word(word)).collect();
    println!("look up   {:.1} million words a second", words.len() as f64 / lap() / 1e6);
    let scoring = Scoring::new().sentence_marks(false);
    std::hint::black_box(words.chunks(3).map(|phrase| model.score(phrase, scoring).log10).sum::<f64>());
    println!("score     {:.1} million three-word phrases a second", words.len() as f64 / 3.0 / lap() / 1e6);
    Ok(())
}
