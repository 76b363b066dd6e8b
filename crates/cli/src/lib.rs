//! The `termhood` command, as a function so that the Python package can run it too.

mod commands;
mod input;
mod output;
mod overwrite;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;
use terminal::Terminal;

/// Finds the terms in documents, sorts them into concept categories, and exports a term base.
#[derive(Parser)]
#[command(name = "termhood", bin_name = "termhood", version, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "General", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Show no progress or notices, only errors
    #[arg(short, long, global = true, help_heading = "General")]
    quiet: bool,
}

/// Runs the command with these arguments, the first being its own name, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let matches = Arguments::command().try_get_matches_from(arguments);
    let (arguments, matches) =
        match matches.and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches))) {
            Ok(parsed) => parsed,
            Err(error) => {
                _ = error.print();
                return if error.use_stderr() { 2 } else { 0 };
            }
        };
    if let Some(threads) = arguments.threads {
        // Fails only if the calling program has started the pool already, which then stands.
        _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    let terminal = Terminal::new(arguments.quiet);
    let outcome =
        overwrite::check(&matches).and_then(|()| arguments.command.run(&terminal, Arguments::command));
    terminal.clear();
    match outcome {
        Err(error) if !output::is_broken_pipe(&error) => {
            terminal.error(&error.to_string());
            1
        }
        _ => 0,
    }
}
