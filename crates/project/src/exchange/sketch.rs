//! An entry as a concept: first what the ledger says, and then, without its lock, what the documents say.

use std::collections::BTreeSet;

use foldhash::HashMap;
use termhood_engine::Result;
use termhood_engine::candidates::TermId;
use termhood_engine::corpus::Corpus;
use termhood_engine::listing::Listing;
use termhood_engine::ranking::{Extractor, Measure, Ranking};
use termhood_termbase::{
    Concept, Entry, Figures, Format, Origin, PartOfSpeech, Passage, Quote, Role, Standing, Status, Term,
};

use crate::journal::Decision;
use crate::ledger::{Ledger, Unit};
use crate::outline::Placement;
use crate::state::State;

/// A concept that still lacks its quotations.
pub struct Sketch {
    pub concept: Concept,
    /// The candidate that is quoted for it.
    pub lead: Option<TermId>,
    /// A form that the documents may have.
    pub written: String,
}

/// Gives the terms of the documents' language what people have said of them, and adds all others.
fn add_marked(terms: &mut Vec<Term>, marked: Vec<Term>, language: &str) {
    for mut term in marked {
        let place = terms.iter().position(|own| own.language == term.language && own.text == term.text);
        if term.language == language && (term.is_allowed() || place == Some(0)) {
            // Which of them is preferred is for the headword to say.
            term.status = if place == Some(0) { Status::Preferred } else { Status::Admitted };
        }
        match place {
            Some(place) => terms[place] = term,
            None => terms.push(term),
        }
    }
}

impl Sketch {
    /// `headword` takes the place of the entry's main form.
    pub fn new(state: State, entry: Unit, headword: Option<String>) -> Self {
        let (ledger, note, language) = (state.ledger, state.ledger.note(entry), state.ledger.language());
        let (main, mut variants) = (ledger.text(entry), state.variants(entry));
        if let Some(headword) = &headword {
            variants.insert(0, main.into());
            variants.retain(|form| form.to_lowercase() != headword.to_lowercase());
        }
        let headword = headword.as_deref().unwrap_or(main);
        let mut concept = Concept::new(language, headword);
        concept.id = ledger.grouping.id(entry).into();
        concept.kind = state.kind(entry);
        concept.terms.extend(
            variants.iter().map(|form| Term::new(language, form).with_role(Role::guess(form, headword))),
        );
        concept.standing = match note.verdict() {
            Some(Decision::Accept) => Standing::Accepted,
            Some(_) => Standing::Rejected,
            None => Standing::Proposed,
        };
        if note.is_accepted() {
            concept.terms.iter_mut().for_each(|term| term.origin = Origin::Confirmed);
        }
        add_marked(&mut concept.terms, ledger.terms(entry), language);

        let notes = || ledger.grouping.units(entry).map(|unit| ledger.note(unit));
        concept.definitions =
            note.definition.iter().chain(notes().flat_map(|note| &note.definitions)).cloned().collect();
        concept.examples = notes().flat_map(|note| &note.examples).cloned().collect();
        if let Some(name) = note.category.and_then(|id| ledger.categories.name(id)) {
            (concept.categories, concept.category_origin) = (vec![name.into()], Origin::Confirmed);
        }
        concept.notes = note.remarks.lines().map(Into::into).collect();
        concept.do_not_translate = note.do_not_translate;

        let (lead, (frequency, documents)) =
            (ledger.grouping.lead(entry), state.counts.of(entry, ledger, state.ranking));
        let score = lead.map_or(0.0, |term| state.ranking.probabilities[term].into());
        concept.figures = Some(Figures::new(score, frequency, documents));
        Self { concept, lead, written: ledger.grouping.written(entry).into() }
    }

    pub fn place(&mut self, ledger: &Ledger, placement: &Placement) {
        self.concept.broader =
            placement.broader.iter().map(|&above| ledger.grouping.id(above).into()).collect();
        let is_confirmed = !placement.is_proposed && !placement.broader.is_empty();
        self.concept.broader_origin = if is_confirmed { Origin::Confirmed } else { Origin::Proposed };
    }

    fn take_in(&mut self, found: &Entry, language: &str) {
        let (concept, passage) =
            (&mut self.concept, |quote: &Quote| Passage::new(language, &quote.text, &quote.source));
        if concept.definition(language).is_none() {
            concept.definitions.extend(found.definition.as_ref().map(passage));
        }
        if concept.example(language).is_none() {
            concept.examples.extend(found.example.as_ref().map(passage));
        }
        let headword = &mut concept.terms[0];
        headword.part_of_speech =
            headword.part_of_speech.or(found.part_of_speech.as_deref().map(PartOfSpeech::from_name));
        concept.vector.clone_from(&found.vector);
    }
}

fn gather(
    corpus: &Corpus,
    ranking: &Ranking,
    terms: BTreeSet<TermId>,
    format: Format,
) -> Result<HashMap<TermId, Entry>> {
    if terms.is_empty() {
        return Ok(HashMap::default());
    }
    let base =
        Listing::new(ranking, terms.iter().map(|&term| ranking.term(term))).term_base(corpus, format)?;
    Ok(terms.into_iter().zip(base.entries().iter().cloned()).collect())
}

/// Adds the quotations or vectors that `format` holds.
pub fn fill(sketches: &mut [Sketch], corpus: &Corpus, ranking: &Ranking, format: Format) -> Result<()> {
    let found = gather(corpus, ranking, sketches.iter().filter_map(|sketch| sketch.lead).collect(), format)?;
    let mut typed = Vec::new();
    for sketch in sketches {
        match sketch.lead {
            Some(term) => sketch.take_in(&found[&term], corpus.language()),
            None => typed.push(sketch),
        }
    }
    // A typed term's vector would lie in another space than the candidates'.
    if typed.is_empty() || !format.wants_quotes() {
        return Ok(());
    }
    let list = Extractor::new().terms(typed.iter().map(|sketch| &sketch.written));
    let list = list.measure(Measure::Frequency).extract(corpus)?;
    let found = gather(corpus, &list, list.order.iter().copied().collect(), format)?;
    let by_text: HashMap<&str, &Entry> = found.values().map(|entry| (entry.term.as_str(), entry)).collect();
    for sketch in typed {
        by_text
            .get(sketch.written.as_str())
            .into_iter()
            .for_each(|found| sketch.take_in(found, corpus.language()));
    }
    Ok(())
}
