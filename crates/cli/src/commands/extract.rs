use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use termhood::{Listing, Measure, Term};

use crate::input::{Candidates, Sources};
use crate::output::Output;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Extract {
    /// learned, frequency, tf-idf, c-value, c-value-offset, nc-value, basic, combo-basic, weirdness, keyness,
    /// domain-pertinence, domain-consensus or lm-ratio
    #[arg(long, value_name = "M", default_value_t)]
    measure: Measure,

    /// List the best N candidates, rather than those believed to be terms
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// List every candidate
    #[arg(long, conflicts_with = "top")]
    all: bool,

    /// Say why each term scored as it did
    #[arg(long)]
    explain: bool,

    /// Take only noun phrases as candidates, as Foo did
    #[arg(long, conflicts_with_all = ["pattern", "terms"])]
    noun_phrases: bool,

    /// Leave out what Foo's guidelines refuse: fragments, non-words, general language, numbers, chemical
    /// formulas, and phrases that start with a verb or a word such as "desired"
    #[arg(long)]
    foo_guidelines: bool,

    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    candidates: Candidates,
    #[command(flatten)]
    output: Output,
}

impl Extract {
    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        self.output.format()?;
        ensure!(
            !self.explain || self.measure == Measure::Learned,
            "--explain explains the learned ranker; leave out --measure"
        );
        let corpus = self.sources.read(true, terminal)?;
        let extractor = self.candidates.extractor(&corpus, terminal)?.measure(self.measure);
        let ranking =
            extractor.noun_phrases(self.noun_phrases).foo_guidelines(self.foo_guidelines).extract(&corpus)?;
        let unexplained = |term: Term| term.frequency() > 0 && term.explanation().is_empty();
        ensure!(
            !self.explain || !ranking.all().take(1).any(unexplained),
            "--explain explains the learned ranker, and this model is an SVM; leave out one or the other"
        );
        let rows = self.top.unwrap_or(if self.all { ranking.len() } else { ranking.believed().len() });
        let listing = Listing::new(&ranking, ranking.all().take(rows));
        self.output.listing(if self.explain { listing.explained() } else { listing }, &corpus, terminal)
    }
}
