//! Ranked or classified terms as a term base, ready to be written.

use rayon::prelude::*;
use termhood_termbase::{Cell, Entry, Format, TermBase};

use crate::candidates::TermId;
use crate::categories::{Classified, NONE, term_vectors};
use crate::corpus::Corpus;
use crate::error::Result;
use crate::quotes::quotations;
use crate::ranking::{Ranking, Term};

/// How many kinds of evidence an explanation names.
const REASONS: usize = 4;

/// Some terms of a ranking, with the columns to show for them.
#[derive(Clone)]
pub struct Listing<'a> {
    ranking: &'a Ranking,
    ids: Vec<TermId>,
    entries: Vec<Entry>,
    columns: Vec<String>,
    categories: bool,
    quotes: bool,
}

impl<'a> Listing<'a> {
    /// Lists terms of `ranking`, in the order given.
    pub fn new<'t>(ranking: &'a Ranking, terms: impl IntoIterator<Item = Term<'t>>) -> Self {
        let ids: Vec<TermId> = terms.into_iter().map(|term| term.id).collect();
        let entry = |&id: &TermId| {
            let term = ranking.term(id);
            let mut entry = Entry::new(term.text());
            (entry.score, entry.frequency, entry.documents) =
                (term.score(), term.frequency(), term.documents());
            entry.variants = term.variants().map(str::to_string).collect();
            entry
        };
        Self {
            ranking,
            entries: ids.par_iter().map(entry).collect(),
            ids,
            columns: Vec::new(),
            categories: false,
            quotes: false,
        }
    }

    /// Lists terms of `ranking` with scores of another kind, such as similarities.
    pub fn scored(ranking: &'a Ranking, terms: &[(Term<'a>, f64)]) -> Self {
        let mut listing = Self::new(ranking, terms.iter().map(|&(term, _)| term));
        listing.entries.iter_mut().zip(terms).for_each(|(entry, &(_, score))| entry.score = score);
        listing
    }

    /// Lists classified terms, with the columns `category`, `confidence` and `nearest_seeds`.
    pub fn classified(ranking: &'a Ranking, rows: &[Classified]) -> Self {
        let mut listing = Self::new(ranking, rows.iter().map(|row| row.term));
        for (entry, row) in listing.entries.iter_mut().zip(rows) {
            let nothing_fits = Some(NONE).filter(|_| !row.nearest_seeds.is_empty());
            (entry.score, entry.category) = (row.score, row.category.or(nothing_fits).map(str::to_string));
            entry.extra = vec![Cell::Number(row.confidence), Cell::Text(row.nearest_seeds.join(" | "))];
        }
        Self { columns: vec!["confidence".into(), "nearest_seeds".into()], categories: true, ..listing }
    }

    /// Adds the column `explanation`, which says why the learned ranker scores each term as it does.
    pub fn explained(mut self) -> Self {
        self.columns.push("explanation".into());
        self.entries.par_iter_mut().zip(&self.ids).for_each(|(entry, &id)| {
            let reasons = self.ranking.term(id).explanation().into_iter().take(REASONS);
            entry.extra.push(Cell::Text(
                reasons.map(|(why, effect)| format!("{why} ({effect:+.1})")).collect::<Vec<_>>().join("; "),
            ));
        });
        self
    }

    /// Adds the columns `headword`, the dictionary form, and `kind`.
    pub fn with_headwords(mut self) -> Self {
        self.columns.extend(["headword".into(), "kind".into()]);
        self.entries.par_iter_mut().zip(&self.ids).for_each(|(entry, &id)| {
            let candidates = &self.ranking.candidates;
            entry.extra.extend([candidates.headword(id).text.into(), candidates.kind(id).name().into()]);
        });
        self
    }

    /// Adds an empty `category` column, for a person to fill in.
    pub fn with_categories(mut self) -> Self {
        self.categories = true;
        self
    }

    /// Adds examples and definitions even to a format that goes without them by default, such as TSV.
    pub fn with_quotes(mut self) -> Self {
        self.quotes = true;
        self
    }

    /// Gathers what `format` holds beyond the columns: example sentences, definitions or vectors.
    pub fn term_base(mut self, corpus: &Corpus, format: Format) -> Result<TermBase> {
        let quoted = self.quotes || format.wants_quotes();
        if quoted {
            let found = quotations(corpus, &self.ranking.candidates, &self.ids, 1)?;
            for ((entry, &id), found) in self.entries.iter_mut().zip(&self.ids).zip(found) {
                entry.example = found.context().cloned();
                entry.definition = entry.definition.take().or(found.definition().cloned());
                entry.part_of_speech = Some(self.ranking.term(id).part_of_speech().to_string());
            }
        }
        if format.wants_vectors() {
            let vectors = term_vectors(corpus, &self.ranking.candidates, &self.ids)?;
            self.entries.iter_mut().zip(vectors).for_each(|(entry, vector)| entry.vector = vector);
        }
        if !format.is_tabular() {
            self.entries.iter_mut().for_each(|entry| _ = entry.category.take_if(|category| category == NONE));
        }
        let mut base = TermBase::new(corpus.language(), self.entries).extra_columns(self.columns);
        base = if self.categories { base.with_categories() } else { base };
        Ok(if quoted { base.with_quotes() } else { base })
    }
}
