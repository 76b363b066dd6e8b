//! Decisions in from lists, and terms out to term bases.

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use termhood_engine::candidates::TermId;
use termhood_engine::error::some_of;
use termhood_engine::listing::Listing;
use termhood_engine::ranking::Ranking;
use termhood_engine::{Error, Observer, Result};
use termhood_termbase::list::Row;
use termhood_termbase::{Cell, Entry, Format, Quote, TermBase};

use super::journal::{Decision, Edit, Field, Journal};
use super::ledger::{Ledger, Subject};
use super::review::{Review, State};
use super::{Project, changes};

/// A decision on a term. A category or definition that is not given stays as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Any of the term's written forms.
    pub term: String,
    /// The verdict.
    pub decision: Decision,
    /// Its category, which is made if it is new.
    pub category: Option<String>,
    /// A person's own definition.
    pub definition: Option<String>,
    /// Its synonyms, which are merged into it if it is accepted.
    pub variants: Vec<String>,
    /// The form to show as its headword, whether or not the documents have it.
    pub preferred: Option<String>,
}

impl Label {
    /// A decision alone.
    pub fn new(term: impl Into<String>, decision: Decision) -> Self {
        Self {
            term: term.into(),
            decision,
            category: None,
            definition: None,
            variants: Vec::new(),
            preferred: None,
        }
    }

    /// Adds a category.
    pub fn category(self, name: impl Into<String>) -> Self {
        Self { category: Some(name.into()), ..self }
    }

    /// Adds a definition.
    pub fn definition(self, text: impl Into<String>) -> Self {
        Self { definition: Some(text.into()), ..self }
    }
}

/// What [`Project::decide`](super::Project::decide) did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Decided {
    /// How many entries the labels accept.
    pub accepted: usize,
    /// How many they reject.
    pub rejected: usize,
    /// How many entries were not so already.
    pub changed: usize,
    /// The terms that do not occur in the documents. Their decisions are kept.
    pub absent: Vec<String>,
    /// The terms whose label overruled the decision or category of an earlier one for the same entry.
    pub conflicting: Vec<String>,
    /// The variants that were not merged, since they have a decision or another term, or had been split off.
    pub kept_apart: Vec<String>,
}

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

fn verdict(row: &Row) -> Option<Decision> {
    Some(if row.decision? { Decision::Accept } else { Decision::Reject })
}

pub(super) fn labels(rows: Vec<Row>, file: &Path, observer: &dyn Observer) -> Result<Vec<Label>> {
    let mut first = HashMap::<&str, &Row>::default();
    for row in rows.iter().filter(|row| row.decision.is_some()) {
        let earlier = first.entry(&row.term).or_insert(row);
        if earlier.decision != row.decision {
            return Err(Error::Examples(format!(
                "{}: `{}` is both accepted and rejected, in lines {} and {}; remove one of them",
                file.display(),
                row.term,
                earlier.line,
                row.line
            )));
        }
    }
    let open = rows.iter().filter(|row| row.decision.is_none() && row.category.is_some());
    let open: Vec<&String> = open.map(|row| &row.term).collect();
    if !open.is_empty() {
        observer.notice(&format!("rows with a category but no decision are left out: {}", some_of(&open)));
    }
    let label = |row: Row| {
        let decision = verdict(&row)?;
        let Row { term, category, definition, variants, preferred, .. } = row;
        Some(Label { term, decision, category, definition, variants, preferred })
    };
    let labels: Vec<Label> = rows.into_iter().filter_map(label).collect();
    if labels.is_empty() {
        let advice = "no row has a decision; write accept or reject in the column `decision`";
        return Err(Error::Examples(format!("{}: {advice}", file.display())));
    }
    Ok(labels)
}

/// The merges that an accepted label's variants ask for. `owners` has the label that each subject belongs to.
fn merges(
    ledger: &Ledger,
    label: &Label,
    owners: &mut HashMap<Subject, Subject>,
    kept_apart: &mut Vec<String>,
) -> Result<Vec<Edit>> {
    let (own, mut edits) = (ledger.subject(&label.term), Vec::new());
    for variant in label.variants.iter().filter(|_| label.decision == Decision::Accept) {
        let variant = changes::term(variant)?;
        let subject = ledger.subject(&variant);
        let judged = ledger.note_on(&variant).decision.is_some_and(|decision| decision != Decision::Skip);
        match owners.get(&subject) {
            Some(&owner) if owner == own => {}
            None if !judged && !ledger.was_parted(&variant) => {
                owners.insert(subject, own);
                edits.push(Edit::new(&variant, Field::Merge, &label.term));
            }
            _ => kept_apart.push(variant),
        }
    }
    Ok(edits)
}

impl Project {
    /// Whether each of these rows' decisions has been made here at some time, on one of the row's forms.
    #[doc(hidden)]
    pub fn has_recorded(&self, rows: &[Row]) -> Result<bool> {
        let (ledger, journal) = (Ledger::new(Arc::new(self.language()?), None), Journal::open(&self.folder)?);
        let edits = journal.actions.iter().flat_map(|action| &action.edits);
        let made: HashSet<(u64, &str)> = edits
            .filter(|edit| edit.field == Field::Decision)
            .map(|edit| (ledger.key(&edit.subject), edit.value.as_str()))
            .collect();
        Ok(rows.iter().all(|row| {
            let mut forms = [&row.term].into_iter().chain(&row.variants);
            verdict(row)
                .is_none_or(|decision| forms.any(|form| made.contains(&(ledger.key(form), decision.name()))))
        }))
    }
}

impl Review {
    /// Records labels as one action. `origin` names them in the history.
    pub fn import(&self, labels: &[Label], origin: &str) -> Result<Decided> {
        // An exported workbook comes back with the definitions that were quoted in it, which are not the user's.
        let quoted: HashSet<String> = {
            let state = self.state();
            let defined = labels.iter().filter(|label| label.definition.is_some());
            let entries = defined.filter_map(|label| state.ledger.entry(&label.term));
            let entries: Vec<u32> = entries.map(|entry| state.ledger.lead(entry)).collect();
            let found = self.found(&state, &entries, Format::Csv)?;
            found
                .into_values()
                .filter_map(|entry| changes::definition(&entry.definition?.text).ok())
                .collect()
        };
        let mut decided = Decided::default();
        self.record(origin, |ledger, _| {
            // One label for each entry, in which later rows overrule earlier ones.
            let mut joined = indexmap::IndexMap::<_, Label>::new();
            for label in labels {
                let term = changes::term(&label.term)?;
                let category = label.category.as_deref().map(changes::category).transpose()?;
                let definition = label.definition.as_deref().map(changes::definition).transpose()?;
                let one = joined.entry(ledger.subject(&term));
                let one = one.or_insert_with(|| Label::new(&term, label.decision));
                let moved = one.category.as_ref().zip(category.as_ref()).is_some_and(|(old, new)| old != new);
                decided.conflicting.extend((one.decision != label.decision || moved).then(|| term.clone()));
                (one.term, one.decision) = (term, label.decision);
                one.category = category.or(one.category.take());
                one.definition = definition.filter(|text| !quoted.contains(text)).or(one.definition.take());
                one.preferred = label.preferred.clone().or(one.preferred.take());
                one.variants.extend(label.variants.iter().cloned());
            }
            let mut owners = joined.keys().map(|&subject| (subject, subject)).collect();
            let mut edits = Vec::new();
            for label in joined.into_values() {
                let (note, before) = (ledger.note_on(&label.term), edits.len());
                if note.decision != Some(label.decision) {
                    edits.extend(note.decide(&label.term, Some(label.decision)));
                }
                let category =
                    label.category.as_ref().map(|name| ledger.category(name).unwrap_or(name).as_str());
                for (field, old, new) in [
                    (Field::Category, note.category.as_deref(), category),
                    (Field::Definition, note.definition.as_deref(), label.definition.as_deref()),
                ] {
                    edits.extend(
                        new.filter(|&new| new != old.unwrap_or_default())
                            .map(|new| Edit::new(&label.term, field, new)),
                    );
                }
                edits.extend(merges(ledger, &label, &mut owners, &mut decided.kept_apart)?);
                if let Some(form) = &label.preferred {
                    edits.extend(changes::prefer(ledger, form, &label.term)?);
                }
                decided.changed += usize::from(edits.len() > before);
                decided.accepted += usize::from(label.decision == Decision::Accept);
                decided.rejected += usize::from(label.decision == Decision::Reject);
            }
            changes::check_categories(ledger, &edits).map(|()| (edits, None))
        })?;

        let state = self.state();
        let unseen =
            |term: &&String| state.ledger.entry(term).is_some_and(|entry| self.frequency(&state, entry) == 0);
        for term in labels.iter().map(|label| &label.term).filter(unseen).collect::<indexmap::IndexSet<_>>() {
            decided.absent.push(term.clone());
        }
        drop(state);
        let notice = |terms: &[String], what: &str| {
            if !terms.is_empty() {
                self.project.builder.observer.notice(&format!("{what}: {}", some_of(terms)));
            }
        };
        notice(&decided.absent, "kept, though not found as written in the documents");
        notice(
            &decided.conflicting,
            "these overrule the decision or category of an earlier row for the same term, in any case or number \
             (the review page can split forms that are different terms)",
        );
        notice(
            &decided.kept_apart,
            "not merged as variants, since they have a decision or another term, or were split off",
        );
        Ok(decided)
    }

    /// What the documents say of some units: counts, and the quotes or vectors that `format` holds.
    fn found(&self, state: &State, units: &[u32], format: Format) -> Result<HashMap<u32, Entry>> {
        let mut found = HashMap::default();
        let mut list = |ranking: &Ranking, format: Format| {
            let own = |&unit: &u32| {
                let (counting, id) = self.counted(state, unit)?;
                std::ptr::eq(&**counting, ranking).then_some((id, unit))
            };
            let own: std::collections::BTreeMap<u32, u32> = units.iter().filter_map(own).collect();
            if !own.is_empty() {
                let base = Listing::new(ranking, own.keys().map(|&id| ranking.term(TermId(id))))
                    .term_base(&self.corpus, format)?;
                found.extend(own.into_values().zip(base.entries().iter().cloned()));
            }
            Ok::<(), Error>(())
        };
        list(&self.ranking, format)?;
        if let Some(others) = &state.others {
            // Their vectors would lie in another space than the candidates'.
            list(others, if format.wants_vectors() { Format::Tsv } else { format })?;
        }
        Ok(found)
    }

    /// Some entries as a term base: the accepted by the ranker's score, the undecided in the queue's order.
    pub fn export(&self, selection: Selection, format: Format) -> Result<TermBase> {
        if selection == Selection::Decided && !format.is_tabular() {
            return Err(Error::Setting(format!(
                "{format} cannot mark a term as rejected; write a table, such as XLSX or TSV"
            )));
        }
        let state = self.state();
        let ledger = &state.ledger;
        let wanted = |&entry: &u32| match ledger.note(entry).decision {
            Some(Decision::Reject) => selection == Selection::Decided,
            decision => decision == Some(Decision::Accept),
        };
        let ids: Vec<u32> = match selection {
            Selection::Undecided(length) => state.queue().take(length).collect(),
            _ => ledger.decided().into_iter().filter(wanted).collect(),
        };
        let lead = |id: u32| ledger.lead(id);
        let mut found = self.found(&state, &ids.iter().copied().map(lead).collect::<Vec<_>>(), format)?;
        let mut entries = Vec::new();
        for id in ids {
            let (note, mut entry) = (ledger.note(id), found.remove(&lead(id)).unwrap_or_default());
            (entry.term, entry.variants) = (ledger.text(id).into(), ledger.variants(id));
            entry.frequency = self.frequency(&state, id);
            if ledger.is_regrouped(id) {
                let occurrences = self.search(&state, id).run(&self.corpus, 0, usize::MAX)?;
                entry.documents = occurrences.chunk_by(|a, b| a.document == b.document).count() as u64;
            }
            let scores = match selection {
                Selection::Undecided(_) => &state.fit.probabilities,
                _ => &self.ranking.probabilities,
            };
            entry.score = scores.get(lead(id) as usize).map_or(0.0, |&score| score.into());
            (entry.category, entry.accepted) =
                (note.category.clone(), note.decision == Some(Decision::Accept));
            entry.definition = note.definition.as_ref().map(|text| Quote::new(text, "")).or(entry.definition);
            if selection != Selection::Accepted {
                let verdict = note.decision.filter(|&decision| decision != Decision::Skip);
                entry.extra = vec![verdict.map_or(Cell::Empty, |decision| decision.name().into())];
            }
            entries.push(entry);
        }
        if !matches!(selection, Selection::Undecided(_)) {
            entries.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.term.cmp(&b.term)));
        }
        let defined = entries.iter().any(|entry| entry.definition.is_some());
        let parents =
            ledger.categories().iter().filter_map(|(name, parent)| Some((name.clone(), parent.clone()?)));
        let base = TermBase::new(self.corpus.language(), entries)
            .with_categories()
            .category_parents(parents.collect());
        let base =
            if selection == Selection::Accepted { base } else { base.extra_columns(vec!["decision".into()]) };
        Ok(if defined || format.wants_quotes() { base.with_quotes() } else { base })
    }
}
