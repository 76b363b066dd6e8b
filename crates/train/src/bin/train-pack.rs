//! Trains one language pack: `train-pack FOLDER DATA LISTS`. See `docs/languages.md`.

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder, treebanks, lists] = &arguments[..] else {
        eprintln!("usage: train-pack FOLDER DATA LISTS");
        return ExitCode::FAILURE;
    };
    match termhood_train::packs::train(folder, treebanks, lists) {
        Ok(scores) => {
            for score in scores {
                println!(
                    "{}: UPOS {:.4}, lemma {:.4} on {} tokens",
                    score.name, score.upos, score.lemma, score.tokens
                );
                score.segmentation.into_iter().for_each(|f1| println!("  segmentation F1 {f1:.4}"));
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
