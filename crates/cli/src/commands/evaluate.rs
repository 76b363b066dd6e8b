//! `evaluate`: a ranked list against a gold list.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use termhood::export::{Cell, Table};
use termhood::read::ListKind;
use termhood::{Evaluation, Observer};

use crate::input::{list, terms};
use crate::output::Output;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Evaluate {
    /// The ranked list, best first; variants count as rows of their own
    ranked: PathBuf,

    /// The list of right terms
    #[arg(long, value_name = "LIST")]
    gold: PathBuf,

    /// Take only the gold terms of this category as right
    #[arg(long, value_name = "C")]
    category: Option<String>,

    /// Leave these terms out of both lists
    #[arg(long, value_name = "LIST")]
    seeds: Option<PathBuf>,

    /// The ranks at which to give precision
    #[arg(long, value_name = "K", value_delimiter = ',', default_value = "100")]
    precision_at: Vec<NonZeroUsize>,

    /// The numbers of gold terms at which to give NAP
    #[arg(long, value_name = "I", value_delimiter = ',', default_value = "200")]
    nap_at: Vec<NonZeroUsize>,

    /// The language to take from a TBX file
    #[arg(long, value_name = "L", default_value = "en")]
    lang: String,

    #[command(flatten)]
    output: Output,
}

impl Evaluate {
    fn gold(&self) -> Result<Vec<String>> {
        let kind = if self.category.is_some() { ListKind::Seeds } else { ListKind::Terms };
        let mut rows = list(&self.gold, kind, &self.lang)?;
        // In a list that has been marked up, only what was accepted is right.
        if rows.iter().any(|row| row.decision.is_some()) {
            rows.retain(|row| row.decision == Some(true));
        }
        if let Some(category) = &self.category {
            rows.retain(|row| {
                row.category.as_ref().is_some_and(|own| own.to_lowercase() == category.to_lowercase())
            });
            ensure!(!rows.is_empty(), "{}: no term has the category `{category}`", self.gold.display());
        }
        Ok(rows.into_iter().flat_map(|row| [row.term].into_iter().chain(row.variants)).collect())
    }

    pub fn run(self, terminal: &Arc<Terminal>) -> Result<()> {
        let (ranked, gold) = (terms(&self.ranked, &self.lang)?, self.gold()?);
        let seeds = self.seeds.as_ref().map(|path| terms(path, &self.lang)).transpose()?.unwrap_or_default();
        let [ranked, gold, seeds] = [&ranked, &gold, &seeds].map(|terms| terms.iter().map(String::as_str));
        let scores = Evaluation::new(ranked, gold, seeds)?;

        if scores.recall() == 0.0 {
            terminal.notice(&format!(
                "no term of {} is a gold term; check that both lists have their terms in the column `term`",
                self.ranked.display()
            ));
        }

        let mut figures: Vec<(String, Cell)> =
            vec![("listed".into(), scores.listed().into()), ("gold".into(), scores.gold().into())];
        figures.push(("ap".into(), scores.average_precision().into()));
        figures.extend(self.nap_at.iter().map(|&i| (format!("nap_{i}"), scores.nap_at(i.get()).into())));
        figures.extend(
            self.precision_at.iter().map(|&k| (format!("p_{k}"), scores.precision_at(k.get()).into())),
        );
        figures.extend(
            [("recall", scores.recall()), ("f1", scores.f1()), ("best_f1", scores.best_f1())]
                .map(|(n, v)| (n.into(), v.into())),
        );
        let (names, values): (Vec<String>, Vec<Cell>) = figures.into_iter().unzip();
        let mut table = Table::new(names);
        table.push(values);
        self.output.table(&table, terminal)
    }
}
