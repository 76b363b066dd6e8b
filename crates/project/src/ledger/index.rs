//! Finds the candidate that a written form, or the id derived from one, stands for.

use std::sync::Arc;

use foldhash::HashMap;
use termhood_engine::candidates::{Candidate, Candidates, TermId};
use termhood_engine::corpus::{Form, Is, Key};
use termhood_lang::Language;

use crate::id::ConceptId;

pub struct FormIndex {
    pub language: Arc<Language>,
    candidates: Option<Arc<Candidates>>,
    /// The candidate that is written exactly so, by the form's derived id. Out of its sentence a form may fold
    /// otherwise than it did there, and a decision must reach the entry that was shown.
    written: HashMap<ConceptId, TermId>,
    /// By candidate: whether a commoner one is written the same, and so stands for it too.
    shadowed: Vec<bool>,
}

impl FormIndex {
    /// An index of no candidates, for reading the journal without the documents.
    pub fn empty(language: Arc<Language>) -> Self {
        Self { language, candidates: None, written: HashMap::default(), shadowed: Vec::new() }
    }

    pub fn new(candidates: Arc<Candidates>) -> Self {
        let derived = |form: &str| ConceptId::derived(candidates.language.code(), form);
        let main_ids: Vec<ConceptId> = candidates.terms.iter().map(|term| derived(&term.text)).collect();
        let mut order: Vec<TermId> = candidates.ids().collect();
        // Later insertions win: main forms over variants, and the frequent over the rare.
        order.sort_by_key(|&term| candidates.usage(term).frequency);
        let mut written = HashMap::default();
        for &term in &order {
            written.extend(candidates.terms[term].variants.iter().map(|form| (derived(form), term)));
        }
        written.extend(order.iter().map(|&term| (main_ids[term], term)));
        let shadowed = candidates.ids().map(|term| written[&main_ids[term]] != term).collect();
        Self { language: candidates.language.clone(), candidates: Some(candidates), written, shadowed }
    }

    pub fn len(&self) -> usize {
        self.shadowed.len()
    }

    pub fn candidate(&self, term: TermId) -> Option<&Candidate> {
        self.candidates.as_ref()?.terms.get(term.index())
    }

    pub fn is_shadowed(&self, term: TermId) -> bool {
        self.shadowed[term]
    }

    pub fn derived_id(&self, form: &str) -> ConceptId {
        ConceptId::derived(self.language.code(), form)
    }

    pub fn by_derived_id(&self, id: ConceptId) -> Option<TermId> {
        self.written.get(&id).copied()
    }

    /// In any case, number or spelling.
    pub fn find(&self, form: &str) -> Option<TermId> {
        self.by_derived_id(self.derived_id(form)).or_else(|| self.candidates.as_ref()?.find(form))
    }

    /// What the spellings of a form that is no candidate have in common.
    pub fn key(&self, form: &str) -> u64 {
        Key::readings(&self.language, form)[0].letters.value
    }

    /// Whether a candidate's count passes over this form: none begins with a small *in*, as *in vitro* does.
    pub fn is_passed_over(&self, form: &str) -> bool {
        let opens_nothing = |first: &str| {
            let first = Form::new(&self.language, first, false);
            first.is(Is::Stop) && !first.is(Is::Capitalised)
        };
        self.by_derived_id(self.derived_id(form)).is_none()
            && self.language.forms(form).first().is_some_and(|first| opens_nothing(first))
    }
}
