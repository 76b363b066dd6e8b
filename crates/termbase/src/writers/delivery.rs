//! The part of a term base that is handed over, as the writers of TBX, SKOS and HTML need it.

use std::collections::HashMap;

use crate::error::Error;
use crate::model::concept::{Concept, Standing};
use crate::model::id::ConceptId;
use crate::model::term::Role;
use crate::model::terminology::Terminology;

pub(crate) struct Language<'a> {
    /// As the concepts have it.
    pub name: &'a str,
    /// As XML and RDF need it.
    pub tag: String,
}

pub(crate) struct Delivery<'a> {
    pub base: &'a Terminology,
    /// The concepts that have a term and are not rejected.
    pub concepts: Vec<&'a Concept>,
    positions: HashMap<&'a ConceptId, usize>,
}

impl<'a> Delivery<'a> {
    pub fn new(base: &'a Terminology) -> Self {
        let is_delivered = |concept: &&Concept| {
            concept.standing != Standing::Rejected
                && concept.terms.iter().any(|term| term.role != Role::Inflection)
        };
        let concepts: Vec<_> = base.concepts.iter().filter(is_delivered).collect();
        // In reverse, so that the first of two concepts with one id keeps it.
        let positions = concepts.iter().enumerate().rev().map(|(position, concept)| (&concept.id, position));
        Self { base, positions: positions.collect(), concepts }
    }

    /// The source language first.
    pub fn languages(&self) -> Result<Vec<Language<'a>>, Error> {
        let checked = |name: &'a str| match oxilangtag::LanguageTag::parse(name.replace('_', "-")) {
            Ok(tag) => Ok(Language { name, tag: tag.into_inner() }),
            Err(_) => Err(Error::DoesNotFit(format!("{name:?} is not a language tag such as en or pt-BR"))),
        };
        self.base.languages().into_iter().map(checked).collect()
    }

    /// The positions of the delivered concepts that are directly above this one.
    pub fn broader(&self, concept: &Concept) -> impl Iterator<Item = usize> {
        let others = concept.broader.iter().filter(|&id| *id != concept.id);
        others.filter_map(|id| self.positions.get(id).copied())
    }

    /// The concept's name in the source language, or failing that in any.
    pub fn label(&self, concept: &'a Concept) -> &'a str {
        concept.lead(&self.base.language).or(concept.terms.first()).map_or("", |term| &term.text)
    }
}
