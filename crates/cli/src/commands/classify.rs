//! The commands that compare terms with each other: `classify`, `similar` and `suggest`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use termhood::export::Table;
use termhood::{
    Classification, Classifier, Corpus, Direction, Job, Knn, Listing, Method, Metric, Observer, Ranking,
};

use crate::input::{Candidates, Sources, seeds};
use crate::output::Output;
use crate::terminal::Terminal;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MethodName {
    /// The terms' words, spelling and contexts together
    Combined,
    /// Zadeh's k-NN over random indexing, as published
    Knn,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "With --method knn")]
struct KnnFlags {
    /// The context window in tokens [default: 4]
    #[arg(long, value_name = "N")]
    window: Option<usize>,
    /// around, left or right [default: around]
    #[arg(long)]
    direction: Option<Direction>,
    /// Encode word order, by permutation
    #[arg(long)]
    ordered: bool,
    /// How many nearest seeds vote [default: 25]
    #[arg(long, value_name = "N")]
    k: Option<usize>,
    /// cosine, euclidean, city-block or correlation [default: cosine]
    #[arg(long)]
    metric: Option<Metric>,
    /// The length of the vectors [default: 2000]
    #[arg(long, value_name = "M")]
    dimensions: Option<u32>,
    /// What the index vectors are drawn from [default: 0]
    #[arg(long, value_name = "N")]
    random_seed: Option<u64>,
}

impl KnnFlags {
    fn knn(&self) -> Knn {
        let knn = Knn::default()
            .ordered(self.ordered)
            .direction(self.direction.unwrap_or_default())
            .metric(self.metric.unwrap_or_default());
        let knn = self.window.into_iter().fold(knn, Knn::window);
        let knn = self.k.into_iter().fold(knn, Knn::k);
        let knn = self.dimensions.into_iter().fold(knn, Knn::dimensions);
        self.random_seed.into_iter().fold(knn, Knn::random_seed)
    }
}

#[derive(Args)]
struct Comparison {
    /// How terms are compared [default: combined, or knn if one of its flags is given]
    #[arg(long, value_enum)]
    method: Option<MethodName>,

    /// More text, used only for contexts and word vectors; may be repeated
    #[arg(long, value_name = "SOURCE")]
    background: Vec<PathBuf>,

    /// Keep only the background documents that hold at least N of the terms
    #[arg(long, value_name = "N", requires = "background")]
    min_terms: Option<usize>,

    /// Take every candidate, rather than those believed to be terms
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    knn: KnnFlags,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    candidates: Candidates,
    #[command(flatten)]
    output: Output,
}

impl Comparison {
    fn method(&self) -> Result<Method> {
        let tuned = self.knn != KnnFlags::default();
        ensure!(
            !tuned || self.method != Some(MethodName::Combined),
            "--window, --k and their like go with --method knn only"
        );
        Ok(if tuned || self.method == Some(MethodName::Knn) {
            Method::Knn(self.knn.knn())
        } else {
            Method::Combined
        })
    }

    fn corpus(&self, terminal: &Arc<Terminal>) -> Result<Corpus> {
        self.output.format()?;
        self.method()?;
        self.sources.read(self.candidates.terms.is_none(), terminal)
    }

    /// Ranks the terms, reads the background, and hands both to `work`.
    fn run(
        &self,
        job: &Job,
        terminal: &Arc<Terminal>,
        work: impl FnOnce(&Classifier, &Ranking) -> Result<()>,
    ) -> Result<()> {
        let (corpus, ranking) = (job.corpus(), job.rank_for_comparison()?);
        let classifier =
            Classifier::new().method(self.method()?).all(self.all).min_terms(self.min_terms.unwrap_or(0));
        if self.background.is_empty() {
            return work(&classifier, &ranking);
        }
        let background = self
            .sources
            .reading
            .builder(terminal)
            .language(corpus.language())
            .tagged(false)
            .read(&self.background)?;
        work(&classifier.background(&background), &ranking)
    }
}

#[derive(Args)]
pub struct Classify {
    /// A list of terms with their categories; without categories, examples of one kind
    /// [default for a project: its accepted terms that have a category]
    #[arg(long, value_name = "FILE")]
    seeds: Option<PathBuf>,

    /// Categories that start from their names alone, such as person,place,tool
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    categories: Vec<String>,

    /// Rank the terms for this category
    #[arg(long, value_name = "C")]
    category: Option<String>,

    /// List only the best N
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// List how well each category's seeds are recognised when left out in turn, in place of the terms
    #[arg(long, conflicts_with_all = ["category", "top"])]
    check_seeds: bool,

    #[command(flatten)]
    comparison: Comparison,
}

fn seed_table(classification: &Classification) -> Table {
    let mut table = Table::new(["category", "seeds", "recognised", "doubtful"]);
    for quality in classification.seed_quality() {
        let doubtful: Vec<String> =
            quality.doubtful.iter().map(|(seed, like)| format!("{seed} (looks like {like})")).collect();
        table.push(vec![
            quality.category.into(),
            quality.seeds.into(),
            quality.recognised.into(),
            doubtful.join(" | ").into(),
        ]);
    }
    table
}

fn report_seeds(classification: &Classification, terminal: &Terminal) {
    let qualities = classification.seed_quality();
    let counts: Vec<String> = qualities
        .iter()
        .filter(|q| q.seeds > 0)
        .map(|q| format!("{} {}/{}", q.category, q.recognised, q.seeds))
        .collect();
    if !counts.is_empty() {
        terminal.notice(&format!("seeds recognised when left out in turn: {}", counts.join(", ")));
    }
    for quality in &qualities {
        for (seed, like) in &quality.doubtful {
            terminal.notice(&format!(
                "the seed `{seed}` may be mislabelled: it looks more like {like} than {}",
                quality.category
            ));
        }
    }
}

impl Classify {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let corpus = self.comparison.corpus(terminal)?;
        let job = self.comparison.candidates.job(&corpus, terminal)?;
        let by_names_alone =
            self.seeds.is_none() && !self.categories.is_empty() && corpus.project().is_none();
        let seeds = if by_names_alone { Vec::new() } else { seeds(self.seeds.as_deref(), &job)? };
        self.comparison.run(&job, terminal, |classifier, ranking| {
            let classification =
                classifier.clone().categories(&self.categories).classify(&corpus, ranking, &seeds)?;
            if self.check_seeds {
                return self.comparison.output.table(&seed_table(&classification), terminal);
            }
            let mut rows = match &self.category {
                Some(category) => classification.ranked_for(category)?,
                None => classification.best(),
            };
            rows.truncate(self.top.unwrap_or(usize::MAX));
            report_seeds(&classification, terminal);
            self.comparison.output.listing(Listing::classified(ranking, &rows), &corpus, terminal)
        })
    }
}

#[derive(Args)]
pub struct Similar {
    /// The term whose neighbours to list
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    term: String,

    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    #[command(flatten)]
    comparison: Comparison,
}

impl Similar {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let corpus = self.comparison.corpus(terminal)?;
        self.comparison.run(
            &self.comparison.candidates.job(&corpus, terminal)?,
            terminal,
            |classifier, ranking| {
                let mut neighbours = classifier.similar(&corpus, ranking, &self.term)?;
                neighbours.truncate(self.top);
                self.comparison.output.listing(Listing::scored(ranking, &neighbours), &corpus, terminal)
            },
        )
    }
}

#[derive(Args)]
pub struct Suggest {
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 100)]
    top: usize,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    candidates: Candidates,
    #[command(flatten)]
    output: Output,
}

impl Suggest {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        self.output.format()?;
        let corpus = self.sources.read(self.candidates.terms.is_none(), terminal)?;
        let ranking = self.candidates.job(&corpus, terminal)?.rank_for_comparison()?;
        let suggested = termhood::suggest(&corpus, &ranking, self.top)?;
        self.output.listing(Listing::scored(&ranking, &suggested).with_categories(), &corpus, terminal)
    }
}
