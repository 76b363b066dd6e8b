//! The table of all entries, filtered and sorted.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Card, Decision, Review};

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

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Score,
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
    /// With those inside it. An empty name means no category.
    category: Option<String>,
    order: Order,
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

impl Review {
    /// The entries that pass a filter.
    pub fn table(&self, filter: &Filter) -> Page {
        let state = self.state();
        let (ledger, search) = (&state.ledger, filter.search.trim().to_lowercase());
        let passes = |&entry: &u32| {
            let note = ledger.note(entry);
            let shown = match filter.show {
                Show::All => true,
                Show::Undecided => note.decision.is_none(),
                Show::Accept => note.decision == Some(Decision::Accept),
                Show::Reject => note.decision == Some(Decision::Reject),
                Show::Skip => note.decision == Some(Decision::Skip),
                Show::New => self.new.contains(&entry),
            };
            let inside = |wanted: &String| {
                ledger.lineage(note.category.as_deref().unwrap_or_default()).any(|name| name == wanted)
            };
            let mut forms = ledger.units(entry).flat_map(|unit| ledger.unit_forms(unit));
            shown
                && filter.category.as_ref().is_none_or(inside)
                && (search.is_empty() || forms.any(|form| form.to_lowercase().contains(&search)))
        };
        let mut entries: Vec<u32> = state.entries().filter(passes).collect();
        match filter.order {
            Order::Score => {}
            Order::Term => entries.sort_by_cached_key(|&entry| ledger.text(entry).to_lowercase()),
            Order::Frequency => entries.sort_by_cached_key(|&entry| Reverse(self.frequency(&state, entry))),
            Order::Decision => {
                entries.sort_by_cached_key(|&entry| ledger.note(entry).decision.map_or(u8::MAX, |d| d as u8))
            }
            Order::Category => entries.sort_by_cached_key(|&entry| {
                let name = ledger.note(entry).category.as_ref().map(|name| name.to_lowercase());
                (name.is_none(), name)
            }),
        }
        if filter.reversed {
            entries.reverse();
        }
        let rows =
            entries.iter().skip(filter.offset).take(filter.limit).map(|&entry| self.card(&state, entry));
        Page { total: entries.len(), rows: rows.collect() }
    }
}
