//! Prints what is read from files: `show documents|marks|pairs|count PATH...`. Pairs are from English.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use termhood_read::{Document, Error, Options, Part, Warning, files, parts, read_pairs};

const PART_BYTES: u64 = 4 << 20;

fn main() -> ExitCode {
    let mode = std::env::args().nth(1).unwrap_or_default();
    let paths: Vec<_> = std::env::args_os().skip(2).map(PathBuf::from).collect();
    match show(&mode, &paths) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn show(mode: &str, paths: &[PathBuf]) -> Result<(), Error> {
    let (mut documents, mut bytes) = (0, 0);
    for part in parts(&files(paths)?, PART_BYTES)? {
        let warnings = match mode {
            "pairs" => show_pairs(&part)?,
            _ => part.read(&Options::default().strict(mode != "count"), &mut |document| {
                documents += usize::from(!document.continued);
                bytes += document.text.len();
                match mode {
                    "count" => {}
                    "marks" => show_marks(&document),
                    _ => println!("{}\n", document.text),
                }
                ControlFlow::Continue(())
            })?,
        };
        warnings.iter().for_each(|warning| eprintln!("{warning}"));
    }
    if mode == "count" {
        println!("{documents} documents, {bytes} bytes");
    }
    Ok(())
}

fn show_marks(document: &Document) {
    for mark in &document.marks {
        println!("{:?}\t{:?}", mark.kind, &document.text[mark.range()]);
    }
    document.index_terms.iter().for_each(|term| println!("index\t{term:?}"));
}

fn show_pairs(part: &Part) -> Result<Vec<Warning>, Error> {
    let unpaired = read_pairs(part, "en", None, &Options::default().strict(true), &mut |pair| {
        println!("{:?}\t{:?}", pair.source, pair.target);
        ControlFlow::Continue(())
    })?;
    unpaired.monolingual.iter().for_each(|name| eprintln!("{name}: no segments"));
    Ok(unpaired.warnings)
}
