//! Where a term occurs in the source, and how much each occurrence says about it.

use std::ops::Range;

use super::index::Index;
use super::phrases::{cuts_phrase, joint_at};
use crate::text::{Joint, Side, Unit, WordId};

/// An occurrence inside a longer term may be translated as part of that, so it counts for less.
const IN_COMPOUND: f32 = 0.3;
const IN_PHRASE: f32 = 0.5;
/// So does another form than the one asked for, which may be another word: *means* and *mean*.
const INFLECTED: f32 = 0.3;

/// A term in one segment.
pub(super) struct Occurrence {
    pub pair: usize,
    pub units: Range<usize>,
    pub weight: f32,
}

fn weight(units: &[Unit], term: &Range<usize>) -> f32 {
    let edges = [term.start, term.end];
    if edges.iter().any(|&edge| matches!(joint_at(units, edge), Joint::Closed | Joint::Hyphen)) {
        IN_COMPOUND
    } else if edges.iter().any(|&edge| cuts_phrase(units, edge)) {
        IN_PHRASE
    } else {
        1.0
    }
}

/// Keeps what passes a test, unless nothing does.
fn prefer(found: &mut Vec<Occurrence>, test: impl Fn(&Occurrence) -> bool) {
    if found.iter().any(&test) {
        found.retain(test);
    }
}

/// The distinct sequences of words that some spellings have.
fn wordings(spellings: &[&str], shouted: bool, source: &Side) -> Vec<Vec<WordId>> {
    let words = spellings.iter().filter_map(|spelling| source.words_of(spelling, shouted));
    let mut wordings: Vec<Vec<WordId>> = words.filter(|words| !words.is_empty()).collect();
    wordings.sort_unstable();
    wordings.dedup();
    wordings
}

/// The occurrences of a term in any inflection, in the order of the text. `spellings` begin with `term`.
pub(super) fn find(term: &str, spellings: &[&str], source: &Side, index: &Index) -> Vec<Occurrence> {
    let written =
        |pair: usize, units: &Range<usize>| &source.segments.get(pair)[source.bytes(pair, units.clone())];
    let of_words = |words: Vec<WordId>| -> Vec<Occurrence> {
        let occurrence = |start: usize| {
            let (pair, first) = source.locate(start);
            let (all, units) = (source.units_of(pair), first..first + words.len());
            all.get(units.clone())?;
            let form = if written(pair, &units).eq_ignore_ascii_case(term) { 1.0 } else { INFLECTED };
            Some(Occurrence { pair, weight: form * weight(all, &units), units })
        };
        index.find(source, &words).filter_map(occurrence).collect()
    };
    let search =
        |shouted: bool| wordings(spellings, shouted, source).into_iter().flat_map(of_words).collect();
    let mut found: Vec<Occurrence> = search(false);
    // A list may write in capitals what the text does not.
    if found.is_empty() {
        found = search(true);
    }
    prefer(&mut found, |found| {
        [found.units.start, found.units.end]
            .iter()
            .all(|&edge| joint_at(source.units_of(found.pair), edge) != Joint::Closed)
    });
    // The WHO is not "who".
    if !term.contains(char::is_lowercase) {
        prefer(&mut found, |found| written(found.pair, &found.units).starts_with(term));
    }
    found.sort_by_key(|found| (found.pair, found.units.start));
    found.dedup_by_key(|found| (found.pair, found.units.start));
    found
}

#[cfg(test)]
mod tests {
    use termhood_lang::Language;

    use super::*;

    fn pairs(code: &str, segments: &[&str], term: &str) -> Vec<usize> {
        let side = Side::new(segments.iter().copied().collect(), Language::new(code).unwrap());
        find(term, &[term], &side, &Index::new(&side)).iter().map(|found| found.pair).collect()
    }

    #[test]
    fn a_term_is_found_in_any_form_but_not_across_segments() {
        let segments = ["Two Check Boxes", "a check-box", "please check", "box 3"];
        assert_eq!(pairs("en", &segments, "check box"), [0, 1]);
        assert!(pairs("en", &segments, " ").is_empty());
    }

    #[test]
    fn a_short_form_is_not_the_word_that_it_looks_like() {
        assert_eq!(pairs("en", &["those who pay", "as the WHO says"], "WHO"), [1]);
    }

    #[test]
    fn compounds_count_only_where_the_term_never_stands_alone() {
        assert_eq!(pairs("de", &["der Verbindungsfehler", "die Verbindung"], "Verbindung"), [1]);
        assert_eq!(pairs("de", &["der Verbindungsfehler"], "Verbindung"), [0]);
    }
}
