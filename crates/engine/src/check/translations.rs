//! Terms that a memory translates in several ways.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_bilingual::{Bitext, Place, Translations};
use termhood_lang::{Language, lower};
use termhood_termbase::{Finding, FindingKind};

use super::equivalent::{Derivation, Equivalent};
use super::place::excerpt;
use super::segments::{Segment, Side, annotate};
use super::words::Text;

/// How sure the alignment must be of a translation's words.
const SURE_PLACE: f32 = 0.6;
/// The same for a single word that is translated so only once, which is more often a paraphrase or a slip.
const SURE_ALONE: f32 = 0.95;
/// A term whose best translation has less of its places than this has several senses, and no usual translation.
const USUAL_SHARE: f64 = 0.4;

/// Every place where one of `terms` has another translation than its usual one.
///
/// `bitext` holds the same pairs as `segments`, in the same order.
pub(super) fn inconsistencies(bitext: &Bitext, segments: &[Segment], terms: &[String]) -> Vec<Finding> {
    let all: Vec<Translations> = terms.par_iter().map(|term| bitext.translations(term)).collect();
    let mut spans = HashMap::<usize, Vec<&Range<usize>>>::default();
    for place in all
        .iter()
        .flat_map(|translations| &translations.equivalents)
        .flat_map(|equivalent| &equivalent.places)
    {
        spans.entry(place.pair).or_default().push(&place.source);
    }
    // The longest term wins: "account" in "savings account" need not be translated as it is alone.
    let is_evidence = |place: &Place| {
        let Range { start, end } = place.source;
        let is_inside =
            |other: &&Range<usize>| other.start <= start && end <= other.end && **other != place.source;
        place.confidence >= SURE_PLACE && !spans[&place.pair].iter().any(is_inside)
    };
    let of_term = |(term, translations): (&String, &Translations)| {
        departures(bitext.target_language(), segments, term, translations, &is_evidence)
    };
    terms.par_iter().zip(&all).flat_map_iter(of_term).collect()
}

fn departures(
    language: &Language,
    segments: &[Segment],
    term: &str,
    translations: &Translations,
    is_evidence: &(dyn Fn(&Place) -> bool + Sync),
) -> Vec<Finding> {
    let Some(usual) = translations.best().filter(|usual| usual.places.iter().any(is_evidence)) else {
        return Vec::new();
    };
    let is_phrase = term.contains(' ');
    if (usual.places.len() as f64) < USUAL_SHARE * translations.occurrences as f64
        || (usual.places.len() < 2 && !is_phrase)
    {
        return Vec::new();
    }
    // A shortened or untranslated term is no rival translation.
    let is_rival = |text: &str| {
        !lower(&usual.text).contains(&lower(text)) && lower(&text.replace('-', " ")) != lower(term)
    };
    let expected = Equivalent::new(language, &usual.text);
    let mut findings = Vec::new();
    for other in translations.others().filter(|other| is_rival(&other.text)) {
        let places: Vec<_> = other.places.iter().filter(|place| is_evidence(place)).collect();
        let cited: Vec<_> = places.iter().map(|place| segments[place.pair].clone()).collect();
        let shard = annotate(language, &cited, Side::Target);
        let text = Text::new(&shard, language);
        // A compound or a verb of the usual translation is no other translation.
        let lacks_usual = |&(number, _): &(usize, &Place)| {
            expected.find(language, &text.words_of(number), Derivation::Allowed).is_empty()
        };
        let places: Vec<_> = places.into_iter().enumerate().filter(lacks_usual).collect();
        if matches!(places[..], [(_, only)] if !is_phrase && only.confidence < SURE_ALONE) {
            continue;
        }
        for (_, place) in &places {
            let segment = &segments[place.pair];
            let mut finding = Finding::new(FindingKind::InconsistentTranslation, term, &usual.text);
            finding.counts = Some((places.len() as u64, usual.places.len() as u64));
            finding.source_text = Some(excerpt(&segment.source, place.source.clone()));
            findings.push(segment.locate(finding, Side::Target, Some(place.target.clone())));
        }
    }
    findings
}
