//! The commands of lasting work: `add`, `remove`, `decide`, `export`, `status` and `review`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, Subcommand};
use termhood::Observer;
use termhood::export::{Cell, Table};
use termhood::project::{self, Selection};
use termhood_review::Server;

use crate::input::{Reading, Sources};
use crate::output::Output;
use crate::terminal::Terminal;

/// How many new terms `add` names.
const NAMED: usize = 15;
const USUAL_PORT: u16 = 8376;

#[derive(Subcommand)]
pub enum Project {
    /// Add documents to a project, which is made if it is new
    Add(Add),
    /// Take documents out of a project, keeping every decision
    Remove(Remove),
    /// Judge the terms on a local page that learns from each decision
    Review(Review),
    /// Record the decisions in a list or workbook
    Decide(Decide),
    /// Write a project's accepted terms
    Export(Export),
    /// Show where a project stands
    Status(Status),
}

impl Project {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        match self {
            Self::Add(command) => command.run(terminal),
            Self::Remove(command) => command.run(terminal),
            Self::Review(command) => command.run(terminal),
            Self::Decide(command) => command.run(terminal),
            Self::Export(command) => command.run(terminal),
            Self::Status(command) => command.run(terminal),
        }
    }
}

fn open(folder: &Path, terminal: &Arc<Terminal>) -> Result<project::Project> {
    Ok(project::Project::open(folder)?.observer(terminal.clone()))
}

#[derive(Args)]
struct Targets {
    /// Find equivalents in this language too, from bilingual files or --translation; may be repeated
    #[arg(long, value_name = "L")]
    to: Vec<String>,

    /// A file or folder with the documents' translations; give one for each --to, or any number for one
    #[arg(long, value_name = "SOURCE")]
    translation: Vec<PathBuf>,
}

impl Targets {
    fn add_to(&self, reading: project::Reading) -> project::Reading {
        let reading = self.to.iter().fold(reading, |reading, code| reading.to(code));
        self.translation.iter().fold(reading, project::Reading::translation)
    }
}

fn add(
    folder: &Path,
    sources: &[PathBuf],
    reading: &Reading,
    targets: &Targets,
    terminal: &Arc<Terminal>,
) -> Result<project::Project> {
    project::Project::check_sources(sources)?;
    project::Project::check_sources(&targets.translation)?;
    let is_new = !project::Project::exists(folder);
    let project = project::Project::open_or_create(folder)?.observer(terminal.clone()).memory(reading.memory);
    if is_new {
        terminal.notice(&format!("made the project {}", folder.display()));
    }
    let added = project.add(sources, &targets.add_to(reading.for_project()))?;
    let removed = if added.removed > 0 { format!(", {} removed", added.removed) } else { String::new() };
    let left_out = match added.left_out {
        0 => String::new(),
        count => format!("; {count} of them left out for their language"),
    };
    terminal.notice(&format!(
        "documents: {} new, {} changed, {} unchanged{removed}{left_out}",
        added.new, added.changed, added.unchanged
    ));
    if !added.new_terms.is_empty() {
        let (named, rest) = added.new_terms.split_at(added.new_terms.len().min(NAMED));
        let more = if rest.is_empty() { "" } else { " and more (see `termhood status --new`)" };
        terminal.notice(&format!("new terms: {}{more}", named.join(", ")));
    }
    Ok(project)
}

#[derive(Args)]
pub struct Add {
    /// The project's folder
    project: PathBuf,

    /// Files and folders of documents
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,

    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    targets: Targets,
}

impl Add {
    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        add(&self.project, &self.sources, &self.reading, &self.targets, terminal).map(drop)
    }
}

#[derive(Args)]
pub struct Remove {
    /// The project's folder
    project: PathBuf,

    /// Files and folders that were added, whether or not they still exist
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
}

impl Remove {
    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let removed = open(&self.project, terminal)?.remove(self.sources)?;
        terminal.notice(&format!("documents: {removed} removed"));
        Ok(())
    }
}

#[derive(Args)]
pub struct Review {
    /// The port on 127.0.0.1, or 0 for any [default: 8376, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the page's address without opening a browser
    #[arg(long)]
    no_open: bool,

    /// The project to add the documents to [default: NAME.termhood, after the first source]
    #[arg(long, value_name = "FOLDER")]
    project: Option<PathBuf>,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    targets: Targets,
}

impl Review {
    fn project(&self, terminal: &Arc<Terminal>) -> Result<project::Project> {
        let Sources { sources, reading } = &self.sources;
        if let Some(project) = project::Project::among(sources)? {
            let reads = self.project.is_some() || reading.column.is_some();
            ensure!(!reads, "--project and --column go with documents, and this is a project already");
            let is_translated = self.targets.to.iter().all(|code| project.has_target(code))
                && self.targets.translation.is_empty();
            ensure!(
                is_translated,
                "translations go with their documents; use `termhood add {} SOURCE --to L --translation SOURCE`",
                project.folder().display()
            );
            project.check_language(reading.lang.as_deref())?;
            return Ok(project.observer(terminal.clone()).memory(reading.memory));
        }
        let folder = self.project.clone().map_or_else(|| project::Project::folder_for(sources), Ok)?;
        add(&folder, sources, reading, &self.targets, terminal)
    }

    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let server = match self.port {
            Some(port) => Server::bind(port),
            None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)),
        };
        let server = server
            .map_err(|error| anyhow!("the port cannot be used ({error}); choose another with --port"))?;
        let project = self.project(terminal)?;
        let folder = std::path::absolute(project.folder())?;
        let server = server.open(project, terminal.clone())?;
        terminal.clear();
        terminal.notice(&format!(
            "decisions are saved in {} as you make them; stop with Ctrl-C",
            folder.display()
        ));
        writeln!(std::io::stdout(), "{}", server.url())?;
        if !self.no_open && open::that_detached(server.url()).is_err() {
            terminal.notice("no browser could be started; open that address in one");
        }
        Ok(server.serve()?)
    }
}

#[derive(Args)]
pub struct Decide {
    /// The project's folder
    project: PathBuf,

    /// A term base, or a list with the columns term, decision (accept or reject), and perhaps category,
    /// definition, variants, preferred, broader and equivalent
    #[arg(long, value_name = "FILE")]
    from: PathBuf,

    /// Take a workbook's answers even where the project has been changed since it was exported
    #[arg(long)]
    overrule: bool,
}

impl Decide {
    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let project = open(&self.project, terminal)?;
        let decided =
            if self.overrule { project.overrule_from(&self.from) } else { project.decide_from(&self.from) }?;
        terminal.notice(&format!(
            "{} accepted and {} rejected; {} changed",
            decided.accepted, decided.rejected, decided.changed
        ));
        Ok(())
    }
}

#[derive(Args)]
pub struct Export {
    /// The project's folder
    project: PathBuf,

    /// Write the rejected terms too, with a decision column
    #[arg(long)]
    rejected: bool,

    /// Write the next N undecided candidates instead, for someone to mark up
    #[arg(long, value_name = "N", conflicts_with = "rejected")]
    undecided: Option<usize>,

    #[command(flatten)]
    output: Output,
}

impl Export {
    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let selection = match self.undecided {
            Some(length) => Selection::Undecided(length),
            None if self.rejected => Selection::Decided,
            None => Selection::Accepted,
        };
        let format = self.output.format()?;
        let gathered =
            if self.output.examples && format.is_tabular() { termhood::export::Format::Csv } else { format };
        let base = open(&self.project, terminal)?.export(selection, gathered)?;
        if base.entries().is_empty() && self.undecided.is_none() {
            terminal.notice("no terms have been accepted yet; see `termhood review` and `termhood decide`");
        }
        self.output.term_base(&base, terminal)
    }
}

#[derive(Args)]
pub struct Status {
    /// The project's folder
    project: PathBuf,

    /// List the likely terms that the last added documents brought, with counts and examples
    #[arg(long)]
    new: bool,

    /// List every change that was ever made
    #[arg(long, conflicts_with = "new")]
    history: bool,

    #[command(flatten)]
    output: Output,
}

impl Status {
    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        self.output.format()?;
        let project = open(&self.project, terminal)?;
        if self.history {
            return self.output.table(&project.history()?, terminal);
        }
        if self.new {
            return self.output.table(&termhood::tables::changes(project.new_terms_in_use()?), terminal);
        }
        let status = project.status()?;
        let rows: [(&str, Cell); 11] = [
            ("language", status.language.unwrap_or_default().into()),
            ("documents", status.documents.into()),
            ("tokens", status.tokens.into()),
            ("candidates", status.candidates.into()),
            ("accepted", status.accepted.into()),
            ("rejected", status.rejected.into()),
            ("skipped", status.skipped.into()),
            ("estimated terms left", status.remaining.into()),
            ("categories", status.categories.len().into()),
            ("new terms", status.new_terms.len().into()),
            ("accepted but not in the text", status.absent.len().into()),
        ];
        let mut table = Table::new(["item", "value"]);
        rows.into_iter().for_each(|(item, value)| table.push(vec![item.into(), value]));
        self.output.table(&table, terminal)
    }
}
