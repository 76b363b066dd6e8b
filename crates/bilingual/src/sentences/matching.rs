//! Which document translates which.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::anchors::{candidates, keys};
use super::collection::Collection;
use super::names::neutral_names;
use super::rounds::Versions;
use crate::text::Class;

/// A word in more documents than this is not looked up, which keeps the search linear.
const COMMONEST_KEY: usize = 50;
/// What the same name adds to the similarity of content. Clear content overrules it, as when chapters are renumbered.
const SAME_NAME: f32 = 0.5;
const LEAST_SIMILARITY: f32 = 0.2;
/// Without the same name, a document and its translation differ in length by less than this factor.
const LENGTH_FACTOR: f32 = 2.5;

/// For each key, the documents that have it and how often.
type Postings = BTreeMap<u64, Vec<(usize, f32)>>;

fn postings(collection: &Collection) -> Postings {
    let mut postings = Postings::new();
    for (number, document) in collection.documents.iter().enumerate() {
        let mut counts: HashMap<u64, f32> = HashMap::default();
        for unit in collection
            .side
            .units(document.sentences.clone())
            .iter()
            .filter(|unit| unit.class == Class::Content)
        {
            *counts.entry(collection.side.word(unit).profile.cognate_key()).or_default() += 1.0;
        }
        counts.into_iter().for_each(|(key, count)| postings.entry(key).or_default().push((number, count)));
    }
    postings
}

/// The cosines of tf-idf vectors over the names, numbers and cognates that both languages have.
fn shared_words(source: &Collection, target: &Collection) -> HashMap<(usize, usize), f32> {
    let documents = source.documents.len().max(target.documents.len()) as f32;
    let (in_target, mut products) = (postings(target), HashMap::<(usize, usize), f32>::default());
    // As if each document had a rare word more, so that one chance word is no match.
    let unshared = (1.0 + documents).ln().powi(2);
    let mut squares = [vec![unshared; source.documents.len()], vec![unshared; target.documents.len()]];
    for (key, own) in &postings(source) {
        let Some(others) = in_target.get(key).filter(|others| others.len().max(own.len()) <= COMMONEST_KEY)
        else {
            continue;
        };
        let rarity = ((1.0 + documents) / own.len().max(others.len()) as f32).ln();
        let weight = |count: f32| (1.0 + count.ln()) * rarity;
        for (squares, postings) in squares.iter_mut().zip([own, others]) {
            postings.iter().for_each(|&(document, count)| squares[document] += weight(count).powi(2));
        }
        for (&(i, a), &(j, b)) in own.iter().flat_map(|own| others.iter().map(move |other| (own, other))) {
            *products.entry((i, j)).or_default() += weight(a) * weight(b);
        }
    }
    products.iter_mut().for_each(|(&(i, j), product)| *product /= (squares[0][i] * squares[1][j]).sqrt());
    products
}

/// The documents whose names are the same but for the language, and like no other's.
fn namesakes(source: &Collection, target: &Collection) -> Vec<(usize, usize)> {
    let mut named: HashMap<Vec<String>, [Vec<usize>; 2]> = HashMap::default();
    for (side, collection) in [source, target].into_iter().enumerate() {
        let names: Vec<&str> = collection.documents.iter().map(|document| document.name.as_str()).collect();
        for (number, name) in
            neutral_names(&names, [&source.side.language, &target.side.language]).into_iter().enumerate()
        {
            named.entry(name).or_default()[side].push(number);
        }
    }
    named
        .values()
        .filter(|[own, others]| own.len() == 1 && others.len() == 1)
        .map(|[own, others]| (own[0], others[0]))
        .collect()
}

fn units(collection: &Collection, document: usize) -> f32 {
    collection.side.units(collection.documents[document].sentences.clone()).len() as f32
}

/// Whether one side is a single file that holds all the other's, as a PDF does its chapters.
fn is_whole(one: &Collection, parts: &Collection) -> bool {
    let sizes = || (0..parts.documents.len()).map(|document| units(parts, document));
    one.documents.len() == 1 && units(one, 0).powi(2) >= sizes().fold(0.0, f32::max) * sizes().sum::<f32>()
}

/// The parts in the order in which their rare words come in the whole. One that has none follows the one before it.
fn in_order_of(whole: &Collection, parts: Collection) -> Collection {
    let all_keys = |collection: &Collection| keys(collection, &(0..collection.side.len()), |_| None);
    let mut places = vec![Vec::new(); parts.documents.len()];
    for anchor in candidates(&all_keys(&parts), &all_keys(whole)) {
        places[parts.document_of(anchor.source)].push(anchor.target);
    }
    let mut previous = 0;
    let median = |mut places: Vec<usize>| {
        places.sort_unstable();
        previous = places.get(places.len() / 2).copied().unwrap_or(previous);
        previous
    };
    let medians: Vec<usize> = places.into_iter().map(median).collect();
    let mut order: Vec<usize> = (0..medians.len()).collect();
    order.sort_by_key(|&part| medians[part]);
    parts.reordered(&order)
}

/// Both collections, and the sentences of each document and of its translation, in the order of the source.
pub(super) fn match_documents(
    source: Collection,
    target: Collection,
) -> (Collection, Collection, Vec<Versions>) {
    let (everything, namesakes) =
        (vec![(0..source.side.len(), 0..target.side.len())], namesakes(&source, &target));
    match (source.documents.len(), target.documents.len()) {
        (0, _) | (_, 0) => (source, target, Vec::new()),
        (1, 1) => (source, target, everything),
        _ if namesakes.is_empty() && is_whole(&source, &target) => {
            let target = in_order_of(&source, target);
            (source, target, everything)
        }
        _ if namesakes.is_empty() && is_whole(&target, &source) => {
            (in_order_of(&target, source), target, everything)
        }
        _ => {
            let matched = one_to_one(&source, &target, namesakes);
            (source, target, matched)
        }
    }
}

/// Pairs the most similar documents first.
fn one_to_one(source: &Collection, target: &Collection, namesakes: Vec<(usize, usize)>) -> Vec<Versions> {
    let mut similarities = shared_words(source, target);
    similarities.retain(|&(i, j), _| (units(source, i) / units(target, j)).ln().abs() < LENGTH_FACTOR.ln());
    namesakes.into_iter().for_each(|pair| *similarities.entry(pair).or_default() += SAME_NAME);
    let mut ranked: Vec<((usize, usize), f32)> =
        similarities.into_iter().filter(|&(_, score)| score >= LEAST_SIMILARITY).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let (mut partners, mut taken) = (vec![None; source.documents.len()], vec![false; target.documents.len()]);
    for ((i, j), _) in ranked {
        if partners[i].is_none() && !taken[j] {
            (partners[i], taken[j]) = (Some(j), true);
        }
    }
    let matched = source.documents.iter().zip(partners);
    matched
        .filter_map(|(document, partner)| {
            Some((document.sentences.clone(), target.documents[partner?].sentences.clone()))
        })
        .collect()
}
