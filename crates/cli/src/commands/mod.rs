//! The subcommands. Each parses its flags, calls the library and writes the result.

mod align;
mod check;
mod classify;
mod compare;
mod concordance;
mod evaluate;
mod extract;
mod glossary;
mod lm;
mod manual;
mod project;
mod study;
mod train;

use std::sync::Arc;

use anyhow::Result;
use clap::Subcommand;

use crate::terminal::Terminal;

#[derive(Subcommand)]
pub enum Command {
    /// Draft a term base: the key concepts, with headwords, definitions and broader terms
    Glossary(glossary::Glossary),
    /// List the terms of some documents, best first
    Extract(extract::Extract),
    /// Sort terms into the categories of some seeds
    Classify(classify::Classify),
    /// List the terms most worth labelling as seeds
    Suggest(classify::Suggest),
    /// List the terms most like one term
    Similar(classify::Similar),
    /// Show a term's occurrences in context
    Concordance(concordance::Concordance),
    /// Pair the sentences of documents and their translations, as a translation memory
    Align(align::Align),
    /// Check texts and translations against a term base, or against themselves
    Check(check::Check),
    /// List the terms that are new, dropped or much changed in use between two versions
    Compare(compare::Compare),
    #[command(flatten)]
    Project(project::Project),
    /// Train a ranker on your own labels
    Train(train::Train),
    /// Score a ranked list against a gold list
    Evaluate(evaluate::Evaluate),
    /// Train and query n-gram language models
    #[command(subcommand)]
    Lm(lm::Lm),
    /// Run one of the two papers' experiments
    #[command(subcommand)]
    Study(study::Study),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Print the manual page, or write one for each command into a folder
    Man(manual::Man),
}

impl Command {
    /// `definition` is that of the whole command, from which its manuals are made.
    pub fn run(self, terminal: &Arc<Terminal>, definition: fn() -> clap::Command) -> Result<()> {
        match self {
            Command::Glossary(command) => command.run(terminal),
            Command::Extract(command) => command.run(terminal),
            Command::Classify(command) => command.run(terminal),
            Command::Suggest(command) => command.run(terminal),
            Command::Similar(command) => command.run(terminal),
            Command::Concordance(command) => command.run(terminal),
            Command::Align(command) => command.run(terminal),
            Command::Check(command) => command.run(terminal),
            Command::Compare(command) => command.run(terminal),
            Command::Project(command) => command.run(terminal),
            Command::Study(command) => command.run(terminal),
            Command::Train(command) => command.run(terminal),
            Command::Evaluate(command) => command.run(terminal),
            Command::Lm(command) => command.run(terminal),
            Command::Completions(command) => command.run(definition()),
            Command::Man(command) => command.run(definition()),
        }
    }
}
