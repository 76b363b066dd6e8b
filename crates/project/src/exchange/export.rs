//! Some of a project's concepts as a term base.

use termhood_engine::{Error, Result};
use termhood_termbase::{Category, Cell, Concept, Format, Layout, Standing, Terminology};

use super::sketch::{Sketch, fill};
use super::stamp::{self, Stamp};
use crate::catalogue::Catalogue;
use crate::journal::Journal;
use crate::ledger::{Ledger, Unit};
use crate::outline::Outline;
use crate::queue::Queue;
use crate::translations::Translations;

/// Which entries to export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// The accepted terms.
    #[default]
    Accepted,
    /// The accepted and the rejected, with a `decision` column. For tables only.
    Decided,
    /// This many from the head of the queue, for someone to judge.
    Undecided(usize),
}

pub(super) fn categories(ledger: &Ledger) -> Vec<Category> {
    let known = &ledger.categories;
    let mut categories = Vec::new();
    for (id, own) in known.iter() {
        let mut category = Category::new(ledger.language(), &own.name);
        category.id = termhood_termbase::CategoryId::new(id.to_string());
        category.broader.extend(own.parent.and_then(|parent| known.name(parent)).map(Into::into));
        categories.push(category);
    }
    categories.sort_by(|a, b| a.name.cmp(&b.name));
    categories
}

/// All that an export needs of the ledger.
pub struct Export {
    selection: Selection,
    format: Format,
    pub sketches: Vec<Sketch>,
    /// What a workbook's `preferred` column offers for each.
    preferred: Vec<String>,
    categories: Vec<Category>,
    stamp: Stamp,
}

impl Export {
    /// The accepted are ordered by the ranker's score, and the undecided as in the queue.
    pub fn new(
        queue: Queue,
        journal: &Journal,
        outline: &Outline,
        selection: Selection,
        format: Format,
    ) -> Result<Self> {
        if selection == Selection::Decided && !format.is_tabular() {
            return Err(Error::Setting(format!(
                "{format} cannot mark a term as rejected; write a table, such as XLSX or TSV"
            )));
        }
        let (state, ledger) = (queue.state, queue.state.ledger);
        let mut entries: Vec<Unit> = match selection {
            Selection::Accepted => ledger.accepted(),
            Selection::Decided => {
                ledger.decided().into_iter().filter(|&entry| ledger.note(entry).verdict().is_some()).collect()
            }
            Selection::Undecided(length) => queue.waiting().take(length).collect(),
        };
        let is_queue = matches!(selection, Selection::Undecided(_));
        let score = |entry| match ledger.grouping.lead(entry) {
            Some(term) if is_queue => queue.lesson.probability(term),
            Some(term) => state.ranking.probabilities[term],
            None => 0.0,
        };
        if !is_queue {
            entries.sort_by(|&a, &b| {
                score(b).total_cmp(&score(a)).then_with(|| ledger.text(a).cmp(ledger.text(b)))
            });
        }
        let placements = outline.placements(ledger, &entries);
        let sketch = |&entry: &Unit| {
            let mut sketch = Sketch::new(state, entry, None);
            sketch.concept.figures.iter_mut().for_each(|figures| figures.score = score(entry).into());
            sketch.place(ledger, &placements[&entry]);
            sketch
        };
        // An accepted term's headword stays, so that loading a workbook unchanged changes nothing.
        let preferred = |&entry: &Unit| {
            let offered = state.dictionary_form(entry).filter(|_| !ledger.note(entry).is_accepted());
            offered.unwrap_or_else(|| ledger.text(entry).into())
        };
        Ok(Self {
            selection,
            format,
            sketches: entries.iter().map(sketch).collect(),
            preferred: entries.iter().filter(|_| format == Format::Xlsx).map(preferred).collect(),
            categories: categories(ledger),
            stamp: Stamp::of(journal),
        })
    }

    pub fn finish(
        mut self,
        Catalogue { corpus, ranking, .. }: &Catalogue,
        translations: &Translations,
    ) -> Result<Terminology> {
        fill(&mut self.sketches, corpus, ranking, self.format)?;
        let mut base = Terminology::new(
            corpus.language(),
            self.sketches.into_iter().map(|sketch| sketch.concept).collect(),
        );
        base.targets = translations.propose(&mut base.concepts)?;
        let is_defined = base.concepts.iter().any(|concept| !concept.definitions.is_empty());
        base.layout = Layout::Ranked { categories: true, quotes: is_defined || self.format.wants_quotes() };
        base.categories = self.categories;
        if self.selection != Selection::Accepted {
            base.extra_columns.push("decision".into());
            base.concepts.iter_mut().for_each(|concept| concept.extra.push(decision(concept)));
        }
        if self.format == Format::Xlsx {
            base.extra_columns.extend(["preferred", "id", stamp::COLUMN].map(Into::into));
            for (concept, preferred) in base.concepts.iter_mut().zip(self.preferred) {
                let definition = concept.definition(&base.language).map_or("", |definition| &definition.text);
                let stamp = self.stamp.on([&concept.terms[0].text, &preferred, definition]);
                concept.extra.extend([preferred, concept.id.to_string(), stamp.to_string()].map(Cell::Text));
            }
        }
        Ok(base)
    }
}

fn decision(concept: &Concept) -> Cell {
    match concept.standing {
        Standing::Accepted => "accept".into(),
        Standing::Rejected => "reject".into(),
        _ => Cell::Empty,
    }
}
