//! `align`: the sentence pairs of documents and their translations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use termhood::export::Format;
use termhood::{Aligned, Observer};

use crate::input::Sources;
use crate::output::{Output, check_folder};
use crate::terminal::Terminal;

#[derive(Args)]
#[command(
    mut_arg("sources", |sources| sources.help("Files and folders of the original documents")),
    mut_arg("memory", |memory| memory.hide(true))
)]
pub struct Align {
    /// A file or folder of their translations; may be repeated
    #[arg(long, required = true, value_name = "SOURCE")]
    translation: Vec<PathBuf>,

    /// The translations' language [default: detected]
    #[arg(long, value_name = "L")]
    to: Option<String>,

    /// Take each line as a sentence, and give the lines' numbers
    #[arg(long)]
    sentences: bool,

    /// Leave out the rows that are less likely to be right than this
    #[arg(long, value_name = "P", default_value_t = 0.0)]
    min_confidence: f64,

    #[command(flatten)]
    sources: Sources,

    /// Write to a file, in the format of its extension: tmx, tsv, csv, xlsx, jsonl or parquet
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// tmx, table, tsv, csv, jsonl, xlsx or parquet, whatever the extension
    /// [default: a table on a terminal, TSV in a pipe]
    #[arg(long, help_heading = "Output")]
    format: Option<String>,
}

const FORMATS: &str = "sentence pairs are written as tmx, tsv, csv, xlsx, jsonl or parquet; choose one";

impl Align {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        ensure!(
            (0.0..=1.0).contains(&self.min_confidence),
            "--min-confidence is a probability; give one from 0 to 1"
        );
        let path = self.output.as_deref().filter(|path| *path != Path::new("-"));
        path.map_or(Ok(()), check_folder)?;
        if !Aligned::is_tmx(path, self.format.as_deref()) {
            let format = self.format.as_deref().map(str::parse::<Format>).transpose().context(FORMATS)?;
            let output = Output::new(self.output.clone(), format);
            ensure!(output.format().is_ok_and(Format::is_tabular), FORMATS);
            return output.table(&self.align(terminal)?.table(), terminal);
        }
        path.map_or(Ok(()), Aligned::check_tmx_replaceable)?;
        let aligned = self.align(terminal)?;
        terminal.clear();
        let Some(path) = path else { return Ok(aligned.write_tmx(std::io::stdout())?) };
        aligned.save_tmx(path)?;
        terminal.notice(&format!("pairs written to {}: {}", path.display(), aligned.pairs()));
        Ok(())
    }

    fn align(&self, terminal: &Arc<Terminal>) -> Result<Aligned> {
        let Sources { sources, reading } = &self.sources;
        let bilingual = reading.bilingual(terminal).sentences(self.sentences);
        let aligned = bilingual.align(
            sources.clone(),
            self.translation.clone(),
            reading.lang.as_deref(),
            self.to.as_deref(),
        )?;
        Ok(aligned.at_least(self.min_confidence))
    }
}
