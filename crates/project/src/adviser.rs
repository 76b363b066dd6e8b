//! Proposals that take too long to make on request: categories, similar terms, synonyms and broader concepts.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use termhood_engine::Result;
use termhood_engine::candidates::TermId;
use termhood_engine::categories::{Classified, Classifier, term_vectors};
use termhood_engine::hierarchy::Hierarchy;
use termhood_engine::ranking::Term;
use termhood_engine::synonyms;
use termhood_engine::vectors::{add_scaled, dot};

use crate::catalogue::Catalogue;
use crate::database::lock;
use crate::id::CategoryId;
use crate::state::State;

/// The best candidates, among which similar terms are sought.
const COMPARED: usize = 10_000;
/// The most important candidates, among which synonyms and broader concepts are sought.
const RELATED: usize = 2000;
/// Up to this many candidates all get a suggested category; beyond it, those believed to be terms.
const CLASSIFIED: usize = 40_000;
/// The latest categorised terms that suggestions are made from.
const SEEDS: usize = 1500;

/// A category that a term seems to have.
pub struct Suggestion {
    pub category: CategoryId,
    pub confidence: f64,
    /// The terms of that category that it is most like.
    pub like: Vec<String>,
}

/// The accepted terms that have a category, latest first: each with that category's name and id.
#[derive(Clone, Default, PartialEq)]
pub struct Seeds(Vec<(String, String, CategoryId)>);

impl Seeds {
    pub fn of(state: State) -> Self {
        let ledger = state.ledger;
        let seed = |entry| {
            let category = ledger.note(entry).category.filter(|_| state.frequency(entry) > 0)?;
            Some((ledger.grouping.written(entry).into(), ledger.categories.name(category)?.into(), category))
        };
        Self(ledger.accepted().into_iter().rev().filter_map(seed).take(SEEDS).collect())
    }
}

/// How the leading candidates relate to each other, whatever is decided.
pub struct Relations {
    vectors: HashMap<TermId, Vec<f32>>,
    /// Likeliest first.
    pub synonyms: HashMap<TermId, Vec<TermId>>,
    pub broader: HashMap<TermId, Vec<TermId>>,
}

impl Relations {
    fn find(Catalogue { corpus, ranking, .. }: &Catalogue, by_importance: &[TermId]) -> Result<Self> {
        let compared = &ranking.order[..ranking.len().min(COMPARED)];
        let vectors =
            compared.iter().copied().zip(term_vectors(corpus, &ranking.candidates, compared)?).collect();
        let related = &by_importance[..ranking.believed().len().min(RELATED)];
        let mut synonyms = HashMap::<TermId, Vec<TermId>>::default();
        for [one, other] in synonyms::propose(corpus, ranking, related)?.into_iter().map(|pair| pair.terms) {
            synonyms.entry(one).or_default().push(other);
            synonyms.entry(other).or_default().push(one);
        }
        let headwords: Vec<String> =
            related.iter().map(|&term| ranking.candidates.headword(term).text).collect();
        let above = Hierarchy::new(&corpus.language, &headwords).with_corpus(corpus)?.broader();
        let terms = |places: Vec<usize>| places.into_iter().map(|at| related[at]).collect();
        Ok(Self {
            vectors,
            synonyms,
            broader: related.iter().copied().zip(above.into_iter().map(terms)).collect(),
        })
    }

    /// The likely terms nearest to a candidate. One without a vector has that of the terms inside it.
    pub fn similar(&self, catalogue: &Catalogue, term: TermId, inside: &[TermId]) -> Vec<TermId> {
        let of_parts = || {
            let mut parts = inside.iter().filter_map(|term| self.vectors.get(term));
            let mut sum = parts.next()?.clone();
            parts.for_each(|part| add_scaled(&mut sum, 1.0, part));
            Some(sum)
        };
        let Some(own) = self.vectors.get(&term).cloned().or_else(of_parts) else { return Vec::new() };
        let likeness = |other: Term| Some((dot(&own, self.vectors.get(&other.id)?), other.id));
        let mut nearest: Vec<(f32, TermId)> = catalogue.ranking.believed().map_while(likeness).collect();
        nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
        nearest.into_iter().map(|(_, term)| term).collect()
    }
}

#[derive(Clone, Default)]
pub struct Advice {
    /// Rises whenever the rest changes.
    pub edition: u64,
    pub relations: Option<Arc<Relations>>,
    pub suggestions: Arc<HashMap<TermId, Suggestion>>,
    seeds: Arc<Seeds>,
}

/// Renews the advice, and holds the latest. No lock is held while it works.
#[derive(Default)]
pub struct Adviser(Mutex<Advice>);

impl Adviser {
    pub fn latest(&self) -> Advice {
        lock(&self.0).clone()
    }

    fn publish(&self, change: impl FnOnce(&mut Advice)) {
        let advice = &mut *lock(&self.0);
        change(advice);
        advice.edition += 1;
    }

    /// Finds the relations the first time, and suggests categories again if their examples have changed.
    pub fn renew(&self, catalogue: &Catalogue, by_importance: &[TermId], seeds: Seeds) -> Result<()> {
        let before = self.latest();
        if before.relations.is_none() && !catalogue.ranking.is_empty() {
            let relations = Relations::find(catalogue, by_importance)?;
            self.publish(|advice| advice.relations = Some(Arc::new(relations)));
        }
        if *before.seeds == seeds {
            return Ok(());
        }
        let (suggestions, outcome) = match suggest(catalogue, &seeds) {
            Ok(suggestions) => (suggestions, Ok(())),
            Err(error) => (HashMap::default(), Err(error)),
        };
        // After a failure the same seeds are not tried again.
        self.publish(|advice| (advice.suggestions, advice.seeds) = (Arc::new(suggestions), Arc::new(seeds)));
        outcome
    }
}

fn suggest(
    Catalogue { corpus, ranking, .. }: &Catalogue,
    Seeds(seeds): &Seeds,
) -> Result<HashMap<TermId, Suggestion>> {
    if seeds.is_empty() {
        return Ok(HashMap::default());
    }
    let named: Vec<(String, String)> =
        seeds.iter().map(|(text, name, _)| (text.clone(), name.clone())).collect();
    let classification =
        Classifier::new().all(ranking.len() <= CLASSIFIED).classify(corpus, ranking, &named)?;
    let ids: HashMap<&str, CategoryId> = seeds.iter().map(|(_, name, id)| (name.as_str(), *id)).collect();
    let shown = |text| ranking.find(text).map_or(text, Term::text);
    let of_seed: HashMap<&str, CategoryId> =
        seeds.iter().map(|(text, _, id)| (shown(text.as_str()), *id)).collect();
    let suggestion = |row: Classified| {
        let category = *ids.get(row.category?)?;
        let like = row.nearest_seeds.iter().filter(|&seed| of_seed.get(seed) == Some(&category));
        let like = like.map(|seed| seed.to_string()).collect();
        Some((row.term.id, Suggestion { category, confidence: row.confidence, like }))
    };
    Ok(classification.best().into_iter().filter_map(suggestion).collect())
}
