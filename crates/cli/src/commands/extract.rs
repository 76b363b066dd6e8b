//! `extract`: the terms of some documents, best first.

use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use termhood::{Job, Length, Measure};

use crate::input::{Candidates, Sources};
use crate::output::Output;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Extract {
    /// learned, frequency, tf-idf, c-value, c-value-offset, nc-value, basic, combo-basic, weirdness, keyness,
    /// domain-pertinence, domain-consensus, lm-ratio, or importance, the order of `glossary`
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
        let job = self.candidates.job(&corpus, terminal)?.after_foo(self.noun_phrases, self.foo_guidelines);
        let ranking = job.rank(self.measure)?;
        ensure!(
            !self.explain || Job::can_explain(&ranking),
            "--explain explains the learned ranker, and this model is an SVM; leave out one or the other"
        );
        let listing = Job::list(&ranking, Length::asked(self.top, self.all));
        self.output.listing(if self.explain { listing.explained() } else { listing }, &corpus, terminal)
    }
}
