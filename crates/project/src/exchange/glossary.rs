//! A draft glossary, revised by a project's decisions.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;
use termhood_engine::Result;
use termhood_engine::corpus::Corpus;
use termhood_engine::glossary::Draft;
use termhood_termbase::{Concept, Format, Role, Terminology};

use super::export::categories;
use super::sketch::{Sketch, fill};
use crate::counts::Counts;
use crate::editing::Editor;
use crate::journal::Decision;
use crate::ledger::{FormIndex, Unit};
use crate::outline::Outline;
use crate::project::Project;
use crate::state::State;
use crate::translations::Translations;

/// Takes from the draft what no person has said.
fn complete(concept: &mut Concept, drafted: Concept) {
    for (place, term) in concept.terms.iter_mut().enumerate().filter(|(_, term)| term.is_allowed()) {
        if let Some(known) =
            drafted.terms.iter().find(|known| known.language == term.language && known.text == term.text)
        {
            term.role = if place == 0 { Role::Plain } else { known.role };
            (term.part_of_speech, term.gender) =
                (term.part_of_speech.or(known.part_of_speech), term.gender.or(known.gender));
        }
    }
    if concept.categories.is_empty() {
        concept.categories = drafted.categories;
    }
}

/// Leaves out what was rejected, joins what was merged, and uses people's own headwords, definitions,
/// categories and broader concepts. With `adds`, accepted concepts that the draft lacks are added.
pub fn revise(project: &Project, corpus: &Corpus, draft: Draft, adds: bool) -> Result<Terminology> {
    let Draft { ranking, ids, mut terminology } = draft;
    let editor = Editor::open(&project.folder, Arc::new(FormIndex::new(ranking.candidates.clone())))?;
    let (ledger, grouping, mut counts) = (&editor.ledger, &editor.ledger.grouping, Counts::default());
    counts.follow(ledger, corpus, &ranking)?;
    let state = State { ranking: &ranking, ledger, counts: &counts };

    let (mut rows, mut unknown, mut renamed) =
        (IndexMap::<Unit, Option<Concept>>::new(), Vec::new(), HashMap::default());
    for (concept, term) in std::mem::take(&mut terminology.concepts).into_iter().zip(ids) {
        match term.map(|term| grouping.entry_of(term.into())).or_else(|| ledger.entry(&concept.terms[0].text))
        {
            Some(entry) if ledger.note(entry).decision == Some(Decision::Reject) => {}
            Some(entry) => {
                renamed.insert(concept.id.clone(), grouping.id(entry));
                rows.entry(entry).or_insert(Some(concept));
            }
            None => unknown.push(concept),
        }
    }
    ledger.accepted().into_iter().filter(|_| adds).for_each(|entry| _ = rows.entry(entry).or_insert(None));
    let proposed = rows.iter().filter_map(|(&entry, drafted)| {
        Some((
            grouping.id(entry),
            drafted.as_ref()?.broader.iter().filter_map(|id| renamed.get(id).copied()).collect(),
        ))
    });
    let placements = Outline(proposed.collect()).placements(ledger, &Vec::from_iter(rows.keys().copied()));

    let (regrouped, mut sketches) = (grouping.regrouped(), Vec::new());
    for (entry, drafted) in rows {
        let mut sketch = Sketch::new(state, entry, state.dictionary_form(entry));
        let score = sketch.lead.map_or(0.0, |term| ranking.term(term).score());
        sketch.concept.figures.iter_mut().for_each(|figures| figures.score = score);
        match drafted {
            Some(drafted) if ledger.is_noted(entry) || regrouped.contains(&entry) => {
                complete(&mut sketch.concept, drafted)
            }
            Some(drafted) => {
                let id = std::mem::replace(&mut sketch.concept, drafted).id;
                sketch.concept.id = id;
            }
            None => {}
        }
        sketch.place(ledger, &placements[&entry]);
        sketches.push(sketch);
    }
    fill(&mut sketches, corpus, &ranking, Format::Tbx2)?;
    terminology.concepts = sketches.into_iter().map(|sketch| sketch.concept).chain(unknown).collect();
    terminology.targets = Translations::of(project)?.propose(&mut terminology.concepts)?;
    terminology.categories = categories(ledger);
    Ok(terminology)
}
