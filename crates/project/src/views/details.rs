//! The evidence on one entry: its concordance, definitions, relatives and equivalents.
//!
//! Scanning the documents is slow, so it comes between two looks at the ledger and holds no lock.

use serde::Serialize;
use termhood_engine::candidates::TermId;
use termhood_engine::concordance::Occurrence;
use termhood_engine::places::{self, Phrase};
use termhood_engine::quotes::quotations;
use termhood_engine::{Error, Result};
use termhood_termbase::{Concept, Term};

use super::card::{Card, View, thinned};
use crate::adviser::Advice;
use crate::catalogue::Catalogue;
use crate::editing::ConceptRef;
use crate::exchange::Sketch;
use crate::id::ConceptId;
use crate::ledger::Unit;
use crate::translations::{Rendering, Translations};

const RELATIVES: usize = 6;
const SYNONYMS: usize = 3;
const DEFINITIONS: usize = 3;
const REASONS: usize = 3;
/// Characters on each side of a concordance line.
const WIDTH: usize = 110;
/// The lines shown are spread over this many of the first occurrences.
const SEARCHED: usize = 400;

#[derive(Serialize)]
struct Quotation {
    text: String,
    source: String,
}

/// An entry with the evidence for judging it.
#[derive(Serialize)]
pub struct Details {
    card: Card,
    reasons: Vec<(&'static str, f64)>,
    concordance: Vec<Occurrence>,
    /// Passages that may define it, best first.
    definitions: Vec<Quotation>,
    /// Its deprecated terms in the documents' language.
    deprecated: Vec<String>,
    longer: Vec<Card>,
    shorter: Vec<Card>,
    /// Nothing until the vectors are ready.
    similar: Option<Vec<Card>>,
    /// Those proposed, and not yet merged or dismissed.
    synonyms: Vec<Card>,
    broader: Vec<Card>,
    broader_is_proposed: bool,
    translations: Vec<Rendering>,
}

/// What to look for in the documents.
pub struct Inquiry {
    id: ConceptId,
    phrases: Vec<Phrase>,
    /// The candidate that it is, or was split from.
    term: Option<TermId>,
    concept: Concept,
}

/// What was found there.
#[derive(Default)]
pub struct Evidence {
    reasons: Vec<(&'static str, f64)>,
    concordance: Vec<Occurrence>,
    definitions: Vec<Quotation>,
    longer: Vec<TermId>,
    shorter: Vec<TermId>,
    similar: Option<Vec<TermId>>,
    translations: Vec<Rendering>,
}

impl Inquiry {
    pub fn pursue(
        &self,
        catalogue: &Catalogue,
        advice: &Advice,
        translations: &Translations,
        lines: usize,
    ) -> Result<Evidence> {
        let Catalogue { corpus, ranking, .. } = catalogue;
        let found = places::find(
            corpus,
            &ranking.candidates,
            std::slice::from_ref(&self.phrases),
            WIDTH,
            SEARCHED.max(lines),
        )?;
        let mut evidence = Evidence {
            concordance: thinned(&found[0].occurrences, lines),
            similar: Some(Vec::new()),
            translations: translations.renderings(&self.concept)?,
            ..Evidence::default()
        };
        let Some(term) = self.term else { return Ok(evidence) };

        let offered =
            quotations(corpus, &ranking.candidates, &[term], DEFINITIONS)?.swap_remove(0).definitions;
        evidence.definitions = offered
            .into_iter()
            .take(DEFINITIONS)
            .map(|quote| Quotation { text: quote.text, source: quote.source })
            .collect();
        let inner = &ranking.candidates.nesting().inner;
        evidence.shorter = inner[term].iter().map(|nested| nested.term).collect();
        evidence.longer = ranking
            .candidates
            .ids()
            .filter(|&other| inner[other].iter().any(|nested| nested.term == term))
            .collect();
        for terms in [&mut evidence.shorter, &mut evidence.longer] {
            terms.sort_by(|&a, &b| ranking.probabilities[b].total_cmp(&ranking.probabilities[a]));
        }
        evidence.similar =
            advice.relations.as_ref().map(|relations| relations.similar(catalogue, term, &evidence.shorter));
        evidence.reasons = ranking.term(term).explanation().into_iter().take(REASONS).collect();
        Ok(evidence)
    }
}

impl View<'_> {
    /// A concept that has been merged is shown as the one that it joined.
    fn find(self, concept: &ConceptRef) -> Result<Unit> {
        let (found, name) = match concept {
            ConceptRef::Id(id) => (self.ledger.grouping.unit_by_id(*id), id.to_string()),
            ConceptRef::Form(form) => (self.ledger.unit(form), form.clone()),
        };
        let unit = found.ok_or_else(|| Error::Examples(format!("`{name}` is not among the candidates")))?;
        Ok(self.ledger.grouping.entry_of(unit))
    }

    pub fn inquiry(self, concept: &ConceptRef) -> Result<Inquiry> {
        let (entry, grouping) = (self.find(concept)?, &self.ledger.grouping);
        Ok(Inquiry {
            id: grouping.id(entry),
            phrases: grouping.phrases(entry),
            term: grouping.lead(entry).or_else(|| grouping.term(grouping.split_from(entry)?)),
            concept: Sketch::new(self.queue.state, entry, None).concept,
        })
    }

    /// The entries of some candidates, each once, and none that is in `shown`, to which they are added.
    fn fresh(self, terms: &[TermId], most: usize, shown: &mut Vec<Unit>) -> Vec<Card> {
        let (grouping, before) = (&self.ledger.grouping, shown.len());
        for entry in terms.iter().map(|&term| grouping.entry_of(term.into())) {
            if shown.len() - before == most {
                break;
            }
            if grouping.is_entry(entry) && !shown.contains(&entry) {
                shown.push(entry);
            }
        }
        shown[before..].iter().map(|&entry| self.card(entry)).collect()
    }

    /// What is proposed for any of an entry's candidates, without what has been rejected.
    fn proposed(
        self,
        entry: Unit,
        proposals: Option<&foldhash::HashMap<TermId, Vec<TermId>>>,
    ) -> Vec<TermId> {
        let grouping = &self.ledger.grouping;
        let all = grouping.units(entry).filter_map(|unit| proposals?.get(&grouping.term(unit)?)).flatten();
        let is_open = |&term: &TermId| {
            let note = self.ledger.note(grouping.entry_of(term.into()));
            note.verdict().is_none() || note.is_accepted()
        };
        all.copied().filter(is_open).collect()
    }

    fn synonyms(self, entry: Unit) -> Vec<Card> {
        let grouping = &self.ledger.grouping;
        let dismissed = grouping.units(entry).flat_map(|unit| &self.ledger.note(unit).not_synonyms);
        let mut shown: Vec<Unit> = dismissed.map(|&unit| grouping.entry_of(unit)).chain([entry]).collect();
        let proposals = self.advice.relations.as_ref().map(|relations| &relations.synonyms);
        self.fresh(&self.proposed(entry, proposals), SYNONYMS, &mut shown)
    }

    fn broader(self, entry: Unit) -> Vec<Card> {
        match self.ledger.broader(entry) {
            Some(placed) => placed.into_iter().map(|above| self.card(above)).collect(),
            None => {
                let proposals = self.advice.relations.as_ref().map(|relations| &relations.broader);
                self.fresh(&self.proposed(entry, proposals), RELATIVES, &mut vec![entry])
            }
        }
    }

    pub fn details(self, inquiry: &Inquiry, evidence: Evidence) -> Result<Details> {
        let entry = self.find(&ConceptRef::Id(inquiry.id))?;
        let is_deprecated = |term: &&Term| term.language == self.ledger.language() && !term.is_allowed();
        let mut shown = vec![entry];
        Ok(Details {
            card: self.card(entry),
            reasons: evidence.reasons,
            concordance: evidence.concordance,
            definitions: evidence.definitions,
            deprecated: inquiry
                .concept
                .terms
                .iter()
                .filter(is_deprecated)
                .map(|term| term.text.clone())
                .collect(),
            longer: self.fresh(&evidence.longer, RELATIVES, &mut shown),
            shorter: self.fresh(&evidence.shorter, RELATIVES, &mut shown),
            similar: evidence.similar.map(|terms| self.fresh(&terms, RELATIVES, &mut shown)),
            synonyms: self.synonyms(entry),
            broader: self.broader(entry),
            broader_is_proposed: self.ledger.note(entry).broader.is_none(),
            translations: evidence.translations,
        })
    }
}
