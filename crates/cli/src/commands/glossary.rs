//! `glossary`: a draft term base, the most important concept first.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use termhood::export::Terminology;
use termhood::{Entries, Length};

use crate::input::{Candidates, Sources, seeds};
use crate::output::Output;
use crate::terminal::Terminal;

#[derive(Args)]
#[command(
    mut_arg("sources", |sources| sources.required(false).required_unless_present("terms")),
    mut_arg("terms", |terms| terms.help(
        "List the entries of this list or term base, as it writes them; with no SOURCE, only arrange them in a hierarchy"
    )),
    mut_arg("examples", |examples| examples.hide(true))
)]
pub struct Glossary {
    /// List the N most important concepts, rather than as many as the documents call for
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// List every candidate, with names, code and foreign words
    #[arg(long, conflicts_with = "top")]
    all: bool,

    /// A list of terms with their categories, into which to sort the concepts
    #[arg(long, value_name = "FILE", requires = "sources")]
    seeds: Option<PathBuf>,

    /// Add equivalents in this language, from bilingual files or from --translation; may be repeated
    #[arg(long, value_name = "L", requires = "sources")]
    to: Vec<String>,

    /// The documents' translations, or a translation memory; give one for each --to, in the same order
    #[arg(long, value_name = "SOURCE", requires = "to")]
    translation: Vec<PathBuf>,

    /// The heading of an HTML glossary
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    title: String,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    candidates: Candidates,
    #[command(flatten)]
    output: Output,
}

impl Glossary {
    fn draft(&self, terminal: &Arc<Terminal>) -> Result<Terminology> {
        let mut glossary =
            termhood::Glossary::new().length(Length::asked(self.top, self.all)).title(&self.title);
        let entries = |path, language| Entries::read(path, language, &**terminal);
        if self.sources.sources.is_empty() {
            let Some(list) = &self.candidates.terms else {
                bail!("name the documents, or a list with --terms")
            };
            let entries = entries(list, self.sources.reading.lang.as_deref())?;
            return Ok(glossary.entries(entries.concepts).arrange(&entries.language)?);
        }
        let corpus = self.sources.read(true, terminal)?;
        let job = self.candidates.job(&corpus, terminal)?;
        if let Some(list) = &self.candidates.terms {
            glossary = glossary.entries(entries(list, Some(corpus.language()))?.concepts);
        }
        if let Some(path) = &self.seeds {
            let seeds = seeds(Some(path), &job)?;
            ensure!(!seeds.is_empty(), "{}: the list has no seeds", path.display());
            glossary = glossary.seeds(seeds);
        }
        Ok(job.glossary(glossary)?)
    }

    fn add_equivalents(&self, terminology: &mut Terminology, terminal: &Arc<Terminal>) -> Result<()> {
        let Sources { sources, reading } = &self.sources;
        let translations = self.translation.iter().map(|path| vec![path.clone()].into()).collect();
        Ok(reading.bilingual(terminal).add_equivalents(
            terminology,
            sources.clone(),
            &self.to,
            translations,
        )?)
    }

    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        self.output.format()?;
        if let Some(missing) = self.translation.iter().find(|path| !path.exists()) {
            bail!("{}: no such file or folder; check the path", missing.display());
        }
        let mut terminology = self.draft(terminal)?;
        self.add_equivalents(&mut terminology, terminal)?;
        self.output.terminology(&terminology, terminal)
    }
}
