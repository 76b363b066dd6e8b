//! The table of all entries, filtered and sorted.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::card::{Card, View};
use crate::id::{CategoryId, ConceptId};
use crate::journal::Decision;
use crate::ledger::Unit;
use crate::queue::Queue;
use crate::settings::Order;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Show {
    #[default]
    All,
    Undecided,
    Accept,
    Reject,
    Skip,
    New,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sorting {
    #[default]
    Score,
    Importance,
    Term,
    Frequency,
    Decision,
    Category,
}

/// Which rows of the table to give.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    search: String,
    show: Show,
    kind: Option<String>,
    /// By name or by id, with those inside it. An empty name means no category.
    category: Option<String>,
    category_id: Option<CategoryId>,
    order: Sorting,
    reversed: bool,
    offset: usize,
    limit: usize,
}

/// Some rows of the table.
#[derive(Serialize)]
pub struct Page {
    total: usize,
    rows: Vec<Card>,
}

/// The ids of some rows, for a page that keeps them in place.
#[derive(Serialize)]
pub struct Listing {
    total: usize,
    ids: Vec<ConceptId>,
}

/// Without case, spaces or hyphens, so that *tip speed* finds *tip-speed*.
fn searchable(text: &str) -> String {
    let is_gap = |c: &char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2013}');
    text.chars().filter(|c| !is_gap(c)).flat_map(char::to_lowercase).collect()
}

impl View<'_> {
    fn is_shown(self, entry: Unit, show: Show) -> bool {
        let decision = self.ledger.note(entry).decision;
        match show {
            Show::All => true,
            Show::Undecided => decision.is_none(),
            Show::Accept => decision == Some(Decision::Accept),
            Show::Reject => decision == Some(Decision::Reject),
            Show::Skip => decision == Some(Decision::Skip),
            Show::New => self.is_new(entry),
        }
    }

    fn is_in_category(self, entry: Unit, filter: &Filter) -> bool {
        let (categories, own) = (&self.ledger.categories, self.ledger.note(entry).category);
        match (filter.category_id, filter.category.as_deref()) {
            (Some(wanted), _) => categories.lineage(own).any(|id| id == wanted),
            (None, Some("")) => own.is_none(),
            (None, Some(wanted)) => categories.lineage(own).any(|id| categories.name(id) == Some(wanted)),
            (None, None) => true,
        }
    }

    fn filtered(self, filter: &Filter) -> Vec<Unit> {
        let (ledger, search) = (self.ledger, searchable(&filter.search));
        // The text may never have the dictionary form that the page shows.
        let meant = if search.is_empty() { None } else { ledger.entry(&filter.search) };
        let is_found = |entry| {
            search.is_empty()
                || meant == Some(entry)
                || ledger.forms(entry).any(|form| searchable(form).contains(&search))
        };
        let order = if filter.order == Sorting::Importance { Order::Importance } else { Order::Probability };
        let queue = Queue { order, kind: filter.kind.as_deref(), ..self.queue };
        let passes = |&entry: &Unit| {
            self.is_shown(entry, filter.show) && self.is_in_category(entry, filter) && is_found(entry)
        };
        let mut entries: Vec<Unit> = queue.entries().filter(passes).collect();
        match filter.order {
            Sorting::Score | Sorting::Importance => {}
            Sorting::Term => entries.sort_by_cached_key(|&entry| ledger.text(entry).to_lowercase()),
            Sorting::Frequency => entries.sort_by_cached_key(|&entry| Reverse(queue.state.frequency(entry))),
            Sorting::Decision => entries.sort_by_cached_key(|&entry| {
                ledger.note(entry).decision.map_or(u8::MAX, |decision| decision as u8)
            }),
            Sorting::Category => entries.sort_by_cached_key(|&entry| {
                let name = ledger.note(entry).category.and_then(|id| ledger.categories.name(id));
                (name.is_none(), name.map(str::to_lowercase))
            }),
        }
        if filter.reversed {
            entries.reverse();
        }
        entries
    }

    fn rows<T>(self, filter: &Filter, row: impl Fn(Unit) -> T) -> (usize, Vec<T>) {
        let entries = self.filtered(filter);
        (entries.len(), entries.into_iter().skip(filter.offset).take(filter.limit).map(row).collect())
    }

    pub fn table(self, filter: &Filter) -> Page {
        let (total, rows) = self.rows(filter, |entry| self.card(entry));
        Page { total, rows }
    }

    pub fn listing(self, filter: &Filter) -> Listing {
        let (total, ids) = self.rows(filter, |entry| self.ledger.grouping.id(entry));
        Listing { total, ids }
    }
}
