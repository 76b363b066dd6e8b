//! Trains one language pack: `train-pack FOLDER TREEBANKS LISTS`. See `docs/languages.md`.

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder, treebanks, lists] = &arguments[..] else {
        eprintln!("usage: train-pack FOLDER TREEBANKS LISTS");
        return ExitCode::FAILURE;
    };
    match termhood_train::packs::train(folder, treebanks, lists) {
        Ok(scores) => {
            for score in scores {
                println!(
                    "{}: UPOS {:.4}, lemma {:.4} on {} tokens",
                    score.name, score.upos, score.lemma, score.tokens
                );
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
