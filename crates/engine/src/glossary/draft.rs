//! The steps from a corpus, or from a list alone, to a draft term base.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use termhood_lang::Language;
use termhood_termbase::{Concept, ConceptId, Figures, Terminology};

use super::entry::{add_grammar, add_quotations, add_usage};
use super::selection::{Length, select};
use crate::candidates::TermId;
use crate::categories::{Classifier, groups};
use crate::corpus::Corpus;
use crate::error::Result;
use crate::hierarchy::Hierarchy;
use crate::quotes::quotations;
use crate::ranking::{Extractor, Measure, Ranking};

/// What a glossary is to hold.
#[derive(Clone, Default)]
pub struct Glossary {
    length: Length,
    seeds: Vec<(String, String)>,
    entries: Option<Vec<Concept>>,
    title: String,
}

/// A glossary, with the way back from its concepts to the documents.
pub struct Draft {
    /// The candidates, by importance.
    pub ranking: Ranking,
    /// Each concept's candidate. An entry of a user's list that does not occur has none.
    pub ids: Vec<Option<TermId>>,
    /// The concepts, the most important first.
    pub terminology: Terminology,
}

/// A concept and its candidate.
type Row = (Concept, Option<TermId>);

impl Glossary {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many concepts to list.
    #[must_use]
    pub fn length(self, length: Length) -> Self {
        Self { length, ..self }
    }

    /// The heading of its HTML page.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Terms with their categories, into which the concepts are sorted.
    #[must_use]
    pub fn seeds(self, seeds: Vec<(String, String)>) -> Self {
        Self { seeds, ..self }
    }

    /// Fills these concepts in, and lists no others. Each needs a first term in the documents' language, which
    /// stays its headword. What they hold already is kept.
    #[must_use]
    pub fn entries(self, concepts: Vec<Concept>) -> Self {
        Self { entries: Some(concepts), ..self }
    }

    /// How many concepts it is to choose from the documents. Nothing, if it has been given its entries.
    #[doc(hidden)]
    pub fn open_length(&self) -> Option<Length> {
        self.entries.is_none().then_some(self.length)
    }

    /// Arranges the [entries](Self::entries) in a hierarchy, with no documents. They keep their order.
    pub fn arrange(self, language: &str) -> Result<Terminology> {
        let language = Language::new(language)?;
        let mut concepts = distinct(self.entries.unwrap_or_default());
        concepts.truncate(rows_of_list(self.length));
        add_broader(&mut concepts, &language, None)?;
        Ok(titled(self.title, language.code(), concepts))
    }

    /// Drafts the glossary of a corpus, from the candidates that `extractor` finds or lists.
    #[doc(hidden)]
    pub fn draft(self, corpus: &Corpus, extractor: &Extractor) -> Result<Draft> {
        let mut extractor = extractor.clone().measure(Measure::Importance);
        let concept = |term: &String| Concept::new(corpus.language(), term);
        let listed = extractor.take_list().map(|terms| terms.iter().map(concept).collect());
        let entries = self.entries.or(listed).map(distinct);
        let wanted = entries.iter().flatten().map(|concept| &concept.terms[0].text);
        let ranking = extractor.also(wanted).extract(corpus)?;

        let rows = match entries {
            Some(entries) => rows_of_entries(entries, &ranking, self.length),
            None => rows_of_candidates(&ranking, self.length),
        };
        let (mut concepts, ids): (Vec<Concept>, Vec<Option<TermId>>) = rows.into_iter().unzip();
        corpus.check_cancelled()?;
        quote(&mut concepts, &ids, corpus, &ranking)?;
        add_broader(&mut concepts, &corpus.language, Some(corpus))?;
        if !self.seeds.is_empty() {
            add_categories(&mut concepts, &ids, corpus, &ranking, &self.seeds)?;
        } else if concepts.iter().all(|concept| concept.categories.is_empty()) {
            add_groups(&mut concepts, &ids, &ranking);
        }
        Ok(Draft { ranking, ids, terminology: titled(self.title, corpus.language(), concepts) })
    }
}

fn titled(title: String, language: &str, concepts: Vec<Concept>) -> Terminology {
    let mut terminology = Terminology::new(language, concepts);
    terminology.title = title;
    terminology
}

fn rows_of_list(length: Length) -> usize {
    if let Length::Top(rows) = length { rows } else { usize::MAX }
}

/// The entries that have a term, without those that repeat an earlier one.
fn distinct(mut entries: Vec<Concept>) -> Vec<Concept> {
    let mut seen = HashSet::<ConceptId>::default();
    entries.retain(|concept| !concept.terms.is_empty() && seen.insert(concept.id.clone()));
    entries
}

fn rows_of_entries(entries: Vec<Concept>, ranking: &Ranking, length: Length) -> Vec<Row> {
    let language = &ranking.candidates.language;
    let row = |mut concept: Concept| {
        let found = ranking.find(&concept.terms[0].text).filter(|term| term.frequency() > 0);
        concept.figures = Some(Figures::default());
        if let Some(term) = found {
            add_usage(&mut concept, language, term);
            add_grammar(&mut concept.terms[0], &ranking.candidates.headword(term.id));
        }
        (concept, found.map(|term| term.id))
    };
    let mut rows: Vec<Row> = entries.into_par_iter().map(row).collect();
    let score = |(concept, _): &Row| concept.figures.unwrap_or_default().score;
    rows.sort_by(|a, b| score(b).total_cmp(&score(a)));
    rows.truncate(rows_of_list(length));
    rows
}

fn rows_of_candidates(ranking: &Ranking, length: Length) -> Vec<Row> {
    let (language, (terms, rows)) = (&ranking.candidates.language, select(ranking, length));
    let mut taken = HashSet::<String>::default();
    let headed = terms.filter_map(|term| {
        let mut headword = ranking.candidates.headword(term.id);
        // A verb's forms are several candidates with one headword. Only a full list has the lesser ones.
        if length == Length::All && taken.contains(&headword.text) {
            headword.text = term.text().into();
        }
        taken.insert(headword.text.clone()).then_some((term, headword))
    });
    let headed: Vec<_> = headed.take(rows).collect();
    let row = |(term, headword): &(crate::ranking::Term, termhood_lang::Headword)| {
        let mut concept = Concept::new(language.code(), &headword.text);
        add_grammar(&mut concept.terms[0], headword);
        add_usage(&mut concept, language, *term);
        (concept, Some(term.id))
    };
    headed.par_iter().map(row).collect()
}

fn quote(concepts: &mut [Concept], ids: &[Option<TermId>], corpus: &Corpus, ranking: &Ranking) -> Result<()> {
    // Two entries of a list may be forms of one candidate.
    let mut terms: Vec<TermId> = ids.iter().flatten().copied().collect();
    terms.sort_unstable();
    terms.dedup();
    let found = quotations(corpus, &ranking.candidates, &terms, 1)?;
    for (concept, id) in concepts.iter_mut().zip(ids) {
        if let Some(place) = id.and_then(|id| terms.binary_search(&id).ok()) {
            add_quotations(concept, corpus.language(), &found[place]);
        }
    }
    Ok(())
}

/// Gives broader concepts to those that have none, wherever that closes no cycle with the ones given.
fn add_broader(concepts: &mut [Concept], language: &Language, corpus: Option<&Corpus>) -> Result<()> {
    let headwords: Vec<&str> = concepts.iter().map(|concept| concept.terms[0].text.as_str()).collect();
    let hierarchy = Hierarchy::new(language, &headwords);
    let proposed = corpus.into_iter().try_fold(hierarchy, Hierarchy::with_corpus)?.broader();
    // A cycle would have to pass through a concept whose broader ones were given.
    let is_placed: Vec<bool> = concepts.iter().map(|concept| !concept.broader.is_empty()).collect();
    let given: HashSet<ConceptId> = concepts.iter().flat_map(|concept| concept.broader.clone()).collect();
    for (place, above) in proposed.into_iter().enumerate() {
        if !is_placed[place] && !given.contains(&concepts[place].id) {
            concepts[place].broader = above.into_iter().map(|other| concepts[other].id.clone()).collect();
        }
    }
    Ok(())
}

/// Proposes groups of like meaning as categories, each named after one of its members.
fn add_groups(concepts: &mut [Concept], ids: &[Option<TermId>], ranking: &Ranking) {
    let places: HashMap<TermId, usize> =
        ids.iter().zip(0..).filter_map(|(id, place)| Some(((*id)?, place))).collect();
    let nouns = ids.iter().flatten().copied().filter(|&id| ranking.term(id).part_of_speech() == "noun");
    for group in groups(&ranking.candidates, &nouns.collect::<Vec<_>>()) {
        let name = concepts[places[&group.name]].terms[0].text.clone();
        group.terms.iter().for_each(|term| concepts[places[term]].categories = vec![name.clone()]);
    }
}

fn add_categories(
    concepts: &mut [Concept],
    ids: &[Option<TermId>],
    corpus: &Corpus,
    ranking: &Ranking,
    seeds: &[(String, String)],
) -> Result<()> {
    let listed = ranking.narrowed(ids.iter().flatten().copied());
    let classification = Classifier::new().classify(corpus, &listed, seeds)?;
    let categories: HashMap<TermId, &str> =
        classification.best().into_iter().filter_map(|row| Some((row.term.id, row.category?))).collect();
    for (concept, id) in concepts.iter_mut().zip(ids).filter(|(concept, _)| concept.categories.is_empty()) {
        concept.categories.extend(id.and_then(|id| categories.get(&id)).map(|name| name.to_string()));
    }
    Ok(())
}
