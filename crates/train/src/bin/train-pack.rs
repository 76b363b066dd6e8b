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
            scores.iter().for_each(|score| println!("{score:.3?}"));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
