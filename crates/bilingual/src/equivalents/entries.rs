//! From wordings to the entries that a term base would have: one for all the forms of a translation.

use termhood_lang::{Language, lower};

use super::citation::{Citation, cite, is_cut_out};
use super::election::{Choice, Wording};
use crate::text::{Side, is_unspaced};

/// Only the leading entries take in other forms, which keeps the work linear.
const MOST_HOSTS: usize = 30;
/// What the votes count for a part of a compound that never stands alone, since it may be no word. Its places
/// count for the square, which keeps it out of the other translations.
const CUT_OUT: f32 = 0.7;
/// A modifier stands alone once in so many times, as in *Quell- und Binärpakete*.
const SELDOM: usize = 10;
/// The share of its best rival's votes that a copy of the term loses.
const COPY_DISCOUNT: f32 = 0.3;

pub(super) struct Entry {
    pub citation: Citation,
    pub votes: f32,
    pub choices: Vec<Choice>,
    lower: String,
    /// Whether it seldom occurs outside compounds.
    is_cut_out: bool,
}

/// Whether two lower-case phrases differ only in endings that the dictionary forms failed to remove.
fn differ_in_endings(a: &str, b: &str, language: &Language) -> bool {
    const SHORTEST_STEM: usize = 4;
    const LONGEST_ENDING: usize = 2;
    let words_do = |(a, b): (&str, &str)| {
        let stem = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        let [a, b] = [a, b].map(|word| word.chars().skip(stem).collect::<String>());
        let is_ending = |ending: &str| {
            ending.chars().count() <= LONGEST_ENDING
                && ending.chars().all(|c| c.is_alphabetic() && !is_unspaced(c))
        };
        // A pack leaves only the plurals that are words in their own right, as German "Pedale" is.
        let inflects = if language.has_pack() {
            matches!([a.as_str(), &b].concat().as_str(), "e" | "s")
        } else {
            is_ending(&a) && is_ending(&b)
        };
        a == b || (stem >= SHORTEST_STEM && inflects)
    };
    a.split(' ').count() == b.split(' ').count() && a.split(' ').zip(b.split(' ')).all(words_do)
}

impl Entry {
    fn takes_in(&self, other: &Self, language: &Language) -> bool {
        // A modifier may lose its ending: the "Brems" of "Bremshebel" is "Bremse".
        let is_clipped = other.is_cut_out
            && !self.is_cut_out
            && self.lower.strip_prefix(&other.lower).is_some_and(|rest| rest.len() <= 2);
        self.lower == other.lower || is_clipped || differ_in_endings(&self.lower, &other.lower, language)
    }
}

/// The entries of a term, with the most votes first, as `wordings` are.
pub(super) fn entries(term: &str, wordings: Vec<Wording>, target: &Side) -> Vec<Entry> {
    let entry = |Wording { votes, choices, .. }: Wording| {
        let alone = choices.iter().filter(|choice| !is_cut_out(choice, target)).count();
        let (citation, is_cut_out) = (cite(term, &choices, target), alone * SELDOM < choices.len());
        Entry { lower: lower(&citation.text), citation, votes, choices, is_cut_out }
    };
    let mut found: Vec<Entry> = wordings.into_iter().map(entry).collect();
    found.sort_by_key(|entry| entry.is_cut_out);
    let mut entries: Vec<Entry> = Vec::new();
    for mut entry in found {
        match entries.iter_mut().take(MOST_HOSTS).find(|host| host.takes_in(&entry, &target.language)) {
            Some(host) => {
                host.votes += entry.votes;
                host.choices.append(&mut entry.choices);
            }
            None => entries.push(entry),
        }
    }
    for entry in entries.iter_mut().filter(|entry| entry.is_cut_out) {
        entry.votes *= CUT_OUT;
        entry.choices.iter_mut().for_each(|choice| choice.probability *= CUT_OUT * CUT_OUT);
    }
    discount_copy(term, &mut entries);
    entries.sort_by(|a, b| b.votes.total_cmp(&a.votes));
    entries
}

/// A word that is both translated and copied is usually copied as code or as a label, so the translation is preferred.
fn discount_copy(term: &str, entries: &mut [Entry]) {
    let is_copy = |entry: &Entry| term.contains(char::is_lowercase) && entry.lower.eq_ignore_ascii_case(term);
    let rival = entries.iter().filter(|entry| !is_copy(entry)).map(|entry| entry.votes).fold(0.0, f32::max);
    for copy in entries.iter_mut().filter(|entry| is_copy(entry)) {
        copy.votes -= COPY_DISCOUNT * rival.min(copy.votes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_are_told_from_derivations() {
        let [german, czech] = ["de", "cs"].map(|code| Language::new(code).unwrap());
        assert!(
            differ_in_endings("pedal", "pedale", &german) && !differ_in_endings("druck", "drucker", &german)
        );
        assert!(differ_in_endings("datový model", "datovým modelem", &czech));
        assert!(
            !differ_in_endings("model", "datový model", &czech) && !differ_in_endings("ipv4", "ipv6", &czech)
        );
    }
}
