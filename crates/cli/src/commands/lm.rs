//! `lm`: training and querying n-gram models.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use termhood::export::save_atomically;
use termhood::lm::{self, Model, Score, Scoring, Trainer, Unit};
use termhood::{Observer, tables};

use crate::input::Sources;
use crate::output::{Output, check_folder};
use crate::terminal::Terminal;

/// Enough lines to tell their language.
const SAMPLED_LINES: usize = 1000;

#[derive(Subcommand)]
pub enum Lm {
    /// Estimate a modified Kneser-Ney model
    Train(Train),
    /// Score each line of some text
    Score(ScoreLines),
}

#[derive(Args)]
pub struct Train {
    /// The longest n-grams, from 1 to 6
    #[arg(long, value_name = "N", default_value_t = 3)]
    order: usize,

    /// Drop the n-grams of each order that occur no more often than this, such as 0,1,1
    #[arg(long, value_name = "COUNTS", value_delimiter = ',')]
    prune: Vec<u64>,

    /// Take the text as it is: a sentence a line, split at spaces
    #[arg(long)]
    tokenised: bool,

    /// Count lower-case written forms rather than lemmas
    #[arg(long, conflicts_with = "tokenised")]
    forms: bool,

    /// Where to write the model: as ARPA text if it ends in .arpa, or else in the compact binary form
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,

    #[command(flatten)]
    sources: Sources,
}

#[derive(Args)]
pub struct ScoreLines {
    /// An ARPA file, or a model made by `termhood lm train`
    model: PathBuf,

    /// Files with a phrase or sentence on each line
    #[arg(value_name = "SOURCE", default_value = "-")]
    sources: Vec<PathBuf>,

    /// Split at spaces and change nothing; the default unless the model is of termhood's lemmas or forms
    #[arg(long)]
    tokenised: bool,

    /// Score phrases, without the start and end of a sentence
    #[arg(long)]
    no_sentence_marks: bool,

    /// The language, for a model of lemmas or forms [default: detected]
    #[arg(long, value_name = "L")]
    lang: Option<String>,

    #[command(flatten)]
    output: Output,
}

impl Lm {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        match self {
            Lm::Train(command) => command.run(terminal),
            Lm::Score(command) => command.run(terminal),
        }
    }
}

impl Train {
    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        check_folder(&self.output)?;
        let packed = ["gz", "xz", "zst", "bz2"]
            .iter()
            .any(|packed| self.output.extension().is_some_and(|own| own == *packed));
        ensure!(
            !packed,
            "{}: models are written uncompressed; end the name in .arpa or .lm",
            self.output.display()
        );
        let trainer = Trainer::new(self.order)?.prune(&self.prune)?;
        let estimate = match (self.tokenised, self.forms) {
            (true, _) => {
                self.sources.reading.builder(terminal).tokenised_model(&self.sources.sources, trainer)?
            }
            (_, true) => self.sources.read(false, terminal)?.language_model(trainer, Unit::Forms)?,
            _ => self.sources.read(true, terminal)?.language_model(trainer, Unit::Lemmas)?,
        };
        let arpa = self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("arpa"));
        Ok(save_atomically(&self.output, |out| {
            if arpa { estimate.write_arpa(out) } else { out.write_all(estimate.into_model().as_bytes()) }
        })?)
    }
}

impl ScoreLines {
    fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        self.output.format()?;
        let model = Model::open(&self.model)?;
        let mut lines = Vec::new();
        let builder = termhood::Corpus::builder().observer(terminal.clone());
        builder.for_each_text(&self.sources, |text| {
            lines.extend(text.lines().filter(|line| !line.trim().is_empty()).map(str::to_string))
        })?;
        ensure!(
            !lines.is_empty(),
            "there are no lines to score; give a text file with a phrase on each line"
        );
        let language = match self.lang {
            _ if self.tokenised || !matches!(model.unit(), Some(Unit::Lemmas | Unit::Forms)) => None,
            None => Some(
                builder
                    .tagged(false)
                    .texts([lines[..lines.len().min(SAMPLED_LINES)].join("\n")])?
                    .language()
                    .to_string(),
            ),
            given => given,
        };
        let scores = lm::score_lines(
            &model,
            language.as_deref(),
            &lines,
            Scoring::new().sentence_marks(!self.no_sentence_marks),
        )?;

        let table = tables::scores(&lines, &scores);
        let total: Score = scores.into_iter().sum();
        terminal.notice(&format!(
            "perplexity {:.3} over {} words, {} of them unknown",
            total.perplexity(),
            total.words,
            total.unknown
        ));
        self.output.table(&table, terminal)
    }
}
