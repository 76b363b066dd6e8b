//! `train`: a ranker or an SVM from a user's labels.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use termhood::read::ListKind;
use termhood::{HeldOut, Job, Learner, Observer};

use crate::input::{Candidates, Sources, list, require_project};
use crate::output::check_folder;
use crate::terminal::Terminal;

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// The built-in ranker, moved towards your labels
    Ranker,
    /// Foo's support vector machine over a general and a domain language model
    Svm,
}

#[derive(Args)]
pub struct Train {
    /// A list of phrases, each with a decision such as accept or reject, yes or no
    /// [default for a project: its decisions]
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,

    /// What to train
    #[arg(long, value_enum, default_value = "ranker")]
    method: Method,

    /// Where to write the model, for `extract --model`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    candidates: Candidates,
}

fn describe(held_out: HeldOut) -> String {
    let HeldOut { labels, accepted, precision, recall, average_precision, .. } = held_out;
    format!(
        "on your {labels} labels, held out a fifth at a time: average precision {average_precision:.3} (the ranker \
         before training: {:.3}); precision {precision:.3} and recall {recall:.3} at a score of 0.5 (accepting \
         everything: precision {accepted:.3})",
        held_out.untrained_average_precision
    )
}

impl Train {
    fn labels(&self, job: &Job) -> Result<Vec<(String, bool)>> {
        let Some(path) = &self.labels else {
            require_project(job.corpus(), "--labels")?;
            return Ok(job.project_labels()?);
        };
        let rows = list(path, ListKind::Labels, job.corpus().language())?;
        Ok(rows.into_iter().filter_map(|row| Some((row.term, row.decision?))).collect())
    }

    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        check_folder(&self.output)?;
        let corpus = self.sources.read(true, terminal)?;
        let job = self.candidates.job(&corpus, terminal)?;
        let labels = self.labels(&job)?;
        let learner = match self.method {
            Method::Ranker => Learner::Ranker,
            Method::Svm => Learner::Svm,
        };
        let (model, held_out) = job.extractor().train_with(learner, &corpus, &labels)?;
        model.save(&self.output)?;
        terminal.notice(&held_out.map_or_else(
            || "too few labels to tell how good the model is: that takes five of each decision".into(),
            describe,
        ));
        terminal
            .notice(&format!("wrote {0}; use it with `termhood extract --model {0}`", self.output.display()));
        Ok(())
    }
}
