//! Prints what is read from files: `show documents|count PATH...`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use termhood_read::{Error, Options, files, parts};

fn main() -> ExitCode {
    let mode = std::env::args().nth(1).unwrap_or_default();
    let paths: Vec<_> = std::env::args_os().skip(2).map(PathBuf::from).collect();
    let outcome = documents(&paths, mode == "count");
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn documents(paths: &[PathBuf], count_only: bool) -> Result<(), Error> {
    let (mut documents, mut bytes) = (0, 0);
    for part in parts(&files(paths)?, 4 << 20)? {
        let warnings = part.read(&Options::default().strict(!count_only), &mut |document| {
            documents += usize::from(!document.continued);
            bytes += document.text.len();
            if !count_only {
                println!("{}\n", document.text);
            }
            ControlFlow::Continue(())
        })?;
        warnings.iter().for_each(|warning| eprintln!("{warning}"));
    }
    if count_only {
        println!("{documents} documents, {bytes} bytes");
    }
    Ok(())
}
