//! What a reviewer looks at: the queue, a term's evidence, the table and the progress.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Status;
use super::journal::Decision;
use super::review::{Review, State, Suggestion};
use crate::vectors::{add_scaled, dot};
use crate::{Error, Occurrence, Result};

const RELATIVES: usize = 6;
const REASONS: usize = 3;
/// Characters on each side of a concordance line.
const WIDTH: usize = 110;
/// The lines shown are spread over this many of the first occurrences.
const SEARCHED: usize = 400;
const CURVE_POINTS: usize = 200;
const RECENT_DECISIONS: usize = 50;
const RECENT_ACTIONS: usize = 30;

/// An entry in brief.
#[derive(Serialize)]
pub struct Card {
    term: String,
    variants: Vec<String>,
    frequency: u64,
    /// Its chance of being a term. A form that is no candidate has none.
    score: Option<f32>,
    decision: Option<Decision>,
    category: Option<String>,
    suggestion: Option<Suggestion>,
    definition: Option<String>,
    new: bool,
}

/// An entry with the evidence for judging it.
#[derive(Serialize)]
pub struct Details {
    card: Card,
    reasons: Vec<(&'static str, f64)>,
    concordance: Vec<Occurrence>,
    longer: Vec<Card>,
    shorter: Vec<Card>,
    /// Nothing until the vectors are ready.
    similar: Option<Vec<Card>>,
}

#[derive(Serialize)]
struct Category {
    name: String,
    parent: Option<String>,
    terms: usize,
}

/// The counts, the categories and the head of the queue.
#[derive(Serialize)]
pub struct Summary {
    name: String,
    language: String,
    documents: u64,
    tokens: u64,
    candidates: usize,
    accepted: usize,
    rejected: usize,
    skipped: usize,
    remaining: usize,
    new: usize,
    categories: Vec<Category>,
    queue: Vec<Card>,
    /// The numbers of the last action, the last that the order has learned from, the last addition of
    /// documents, and the last change of suggestions.
    action: i64,
    fitted: i64,
    generation: i64,
    advice: u64,
}

#[derive(Serialize)]
struct Step {
    action: i64,
    time: String,
    origin: String,
    edits: usize,
    /// The subject, field and value of the first.
    first: [String; 3],
}

/// How the review has gone.
#[derive(Serialize)]
pub struct Progress {
    /// Decisions made, and terms found by then.
    curve: Vec<(usize, usize)>,
    /// The same, as expected of further decisions in the queue's order.
    forecast: Vec<(usize, usize)>,
    /// How many of how many of the last decisions accepted a term.
    recent: (usize, usize),
    steps: Vec<Step>,
}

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

impl State {
    /// Every entry, likeliest first, after those that people made.
    pub(super) fn entries(&self) -> impl Iterator<Item = u32> {
        let others = self.ledger.others().map(|(unit, _)| unit);
        others.chain(self.fit.order.iter().copied()).filter(|&unit| self.ledger.is_entry(unit))
    }

    fn undecided(&self) -> impl Iterator<Item = u32> {
        self.entries().filter(|&entry| self.ledger.note(entry).decision.is_none())
    }

    /// The undecided entries, and then those that were skipped, longest ago first.
    pub(super) fn queue(&self) -> impl Iterator<Item = u32> {
        let skipped = |&entry: &u32| self.ledger.note(entry).decision == Some(Decision::Skip);
        self.undecided().chain(std::iter::once_with(|| self.ledger.decided()).flatten().filter(skipped))
    }

    fn score(&self, entry: u32) -> Option<f32> {
        self.fit.probabilities.get(entry as usize).copied()
    }

    fn count(&self, decision: Decision) -> usize {
        self.ledger.noted().filter(|(_, note)| note.decision == Some(decision)).count()
    }

    /// The sum of the chances of all that is not yet accepted or rejected.
    fn remaining(&self) -> usize {
        let chance = |unit: u32| self.score(unit).map_or(0.0, f64::from);
        let judged = self
            .ledger
            .noted()
            .filter(|(_, note)| matches!(note.decision, Some(Decision::Accept | Decision::Reject)));
        let judged: f64 = judged.flat_map(|(entry, _)| self.ledger.units(entry)).map(chance).sum();
        (self.fit.order.iter().map(|&unit| chance(unit)).sum::<f64>() - judged).round() as usize
    }
}

fn thinned<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    let count = items.len().min(most);
    (0..count).map(|at| items[at * (items.len() - 1) / (count - 1).max(1)]).collect()
}

impl Review {
    fn card(&self, state: &State, entry: u32) -> Card {
        let (ledger, note) = (&state.ledger, state.ledger.note(entry));
        let current = |suggestion: &&Suggestion| ledger.categories().contains_key(&suggestion.category);
        Card {
            term: ledger.text(entry).into(),
            variants: ledger.variants(entry),
            frequency: self.frequency(state, entry),
            score: state.score(entry),
            decision: note.decision,
            category: note.category.clone(),
            suggestion: state
                .suggestions
                .get(&entry)
                .filter(|_| note.category.is_none())
                .filter(current)
                .cloned(),
            definition: note.definition.clone(),
            new: self.new.contains(&entry),
        }
    }

    /// The counts and categories, with the first `length` entries of the queue.
    pub fn summary(&self, length: usize) -> Summary {
        let state = self.state();
        let mut sizes = foldhash::HashMap::<&String, usize>::default();
        let accepted = state.ledger.noted().filter(|(_, note)| note.decision == Some(Decision::Accept));
        accepted
            .filter_map(|(_, note)| note.category.as_ref())
            .for_each(|name| *sizes.entry(name).or_default() += 1);
        let category = |(name, parent): (&String, &Option<String>)| Category {
            name: name.clone(),
            parent: parent.clone(),
            terms: sizes.get(name).copied().unwrap_or(0),
        };
        let folder = std::path::absolute(&self.project.folder).unwrap_or_default();
        Summary {
            name: folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .trim_end_matches(".termhood")
                .into(),
            language: self.corpus.language().into(),
            documents: self.corpus.documents(),
            tokens: self.corpus.tokens(),
            candidates: (self.ranking.len() + state.ledger.others().count())
                .saturating_sub(state.ledger.merged()),
            accepted: state.count(Decision::Accept),
            rejected: state.count(Decision::Reject),
            skipped: state.count(Decision::Skip),
            remaining: state.remaining(),
            new: self.new.len(),
            categories: state.ledger.categories().iter().map(category).collect(),
            queue: state.queue().take(length).map(|entry| self.card(&state, entry)).collect(),
            action: state.journal.last(),
            fitted: state.fitted,
            generation: self.generation,
            advice: state.advice,
        }
    }

    pub(super) fn status(&self) -> Status {
        let (summary, state) = (self.summary(0), self.state());
        let text = |entry: u32| state.ledger.text(entry).to_string();
        let new = self
            .ranking
            .believed()
            .map(|term| term.id)
            .filter(|id| self.new.contains(id) && state.ledger.is_entry(*id));
        let absent = |&entry: &u32| {
            state.ledger.note(entry).decision == Some(Decision::Accept) && self.frequency(&state, entry) == 0
        };
        Status {
            language: Some(summary.language),
            documents: summary.documents,
            tokens: summary.tokens,
            candidates: summary.candidates,
            accepted: summary.accepted,
            rejected: summary.rejected,
            skipped: summary.skipped,
            remaining: summary.remaining,
            categories: summary.categories.into_iter().map(|category| category.name).collect(),
            new_terms: new.map(text).collect(),
            absent: state.ledger.decided().into_iter().filter(absent).map(text).collect(),
        }
    }

    /// The evidence on the entry that has this form, with up to `lines` of its occurrences.
    pub fn details(&self, form: &str, lines: usize) -> Result<Details> {
        let (card, unit, search) = {
            let state = self.state();
            let entry = state
                .ledger
                .entry(form)
                .ok_or_else(|| Error::Examples(format!("`{form}` is not among the candidates")))?;
            let unit = state.ledger.other(entry).map_or(Some(entry), |other| other.split_from);
            let unit = unit.filter(|&unit| state.ledger.other(unit).is_none());
            (self.card(&state, entry), unit.map(|unit| (entry, unit)), self.search(&state, entry))
        };
        let concordance = thinned_lines(search.run(&self.corpus, WIDTH, SEARCHED.max(lines))?, lines);
        let mut details = Details {
            card,
            reasons: Vec::new(),
            concordance,
            longer: Vec::new(),
            shorter: Vec::new(),
            similar: Some(Vec::new()),
        };
        let Some((entry, unit)) = unit else { return Ok(details) };

        let inner = &self.ranking.candidates.nesting().inner;
        let mut shorter: Vec<u32> = inner[unit as usize].iter().map(|nested| nested.term).collect();
        let holds = |&term: &u32| inner[term as usize].iter().any(|nested| nested.term == unit);
        let mut longer: Vec<u32> = (0..inner.len() as u32).filter(holds).collect();
        for terms in [&mut shorter, &mut longer] {
            terms.sort_by(|&a, &b| {
                self.ranking.probabilities[b as usize].total_cmp(&self.ranking.probabilities[a as usize])
            });
        }
        let similar = self.similar(unit, &shorter);
        details.reasons = self.ranking.term(unit).explanation().into_iter().take(REASONS).collect();

        let state = self.state();
        let mut shown = vec![entry];
        let mut cards = |units: Vec<u32>| {
            let entries = units
                .into_iter()
                .map(|unit| state.ledger.entry_of(unit))
                .filter(|&entry| state.ledger.is_entry(entry));
            let unseen =
                entries.filter(|&entry| (!shown.contains(&entry)).then(|| shown.push(entry)).is_some());
            unseen.take(RELATIVES).map(|entry| self.card(&state, entry)).collect()
        };
        (details.longer, details.shorter) = (cards(longer), cards(shorter));
        details.similar = similar.map(cards);
        Ok(details)
    }

    /// The likely terms nearest to a candidate. One without a vector has that of the terms inside it.
    fn similar(&self, unit: u32, shorter: &[u32]) -> Option<Vec<u32>> {
        let vectors = self.vectors.get()?;
        let of_parts = || {
            let mut parts = shorter.iter().filter_map(|term| vectors.get(term));
            let mut sum = parts.next()?.clone();
            parts.for_each(|part| add_scaled(&mut sum, 1.0, part));
            Some(sum)
        };
        let Some(own) = vectors.get(&unit).cloned().or_else(of_parts) else { return Some(Vec::new()) };
        let likeness = |term: crate::Term| Some((dot(&own, vectors.get(&term.id)?), term.id));
        let mut nearest: Vec<(f32, u32)> = self.ranking.believed().map_while(likeness).collect();
        nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
        Some(nearest.into_iter().map(|(_, term)| term).collect())
    }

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

    /// The terms found against the decisions made, what is expected next, and the last steps.
    pub fn progress(&self) -> Progress {
        let state = self.state();
        let decisions =
            state.ledger.decided().into_iter().filter_map(|entry| state.ledger.note(entry).decision);
        let verdicts: Vec<bool> =
            decisions.filter(|&d| d != Decision::Skip).map(|d| d == Decision::Accept).collect();
        let mut curve = vec![(0, 0)];
        verdicts
            .iter()
            .for_each(|&is_term| curve.push((curve.len(), curve[curve.len() - 1].1 + usize::from(is_term))));
        let (made, found) = curve[curve.len() - 1];
        let (mut forecast, mut expected) = (vec![(made, found)], found as f64);
        for entry in state.queue().take(made.max(200)) {
            expected += state.score(entry).map_or(0.0, f64::from);
            forecast.push((made + forecast.len(), expected.round() as usize));
        }
        let recent = &verdicts[made.saturating_sub(RECENT_DECISIONS)..];
        let standing =
            state.journal.actions.iter().rev().filter(|action| !state.journal.undone.contains(&action.id));
        let steps = standing.filter_map(|action| {
            let first = action.edits.first()?;
            let subjects: foldhash::HashSet<&String> =
                action.edits.iter().map(|edit| &edit.subject).collect();
            Some(Step {
                action: action.id,
                time: action.time.clone(),
                origin: action.origin.clone(),
                edits: subjects.len(),
                first: [&first.subject, first.field.name(), &first.value].map(str::to_string),
            })
        });
        Progress {
            curve: thinned(&curve, CURVE_POINTS),
            forecast: thinned(&forecast, CURVE_POINTS / 8),
            recent: (recent.iter().filter(|&&is_term| is_term).count(), recent.len()),
            steps: steps.take(RECENT_ACTIONS).collect(),
        }
    }
}

fn thinned_lines(found: Vec<Occurrence>, lines: usize) -> Vec<Occurrence> {
    thinned(&found.iter().collect::<Vec<_>>(), lines).into_iter().cloned().collect()
}
