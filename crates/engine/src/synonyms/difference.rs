//! In what two terms differ.

use smallvec::SmallVec;
use termhood_lang::{Language, lower};

use crate::candidates::{Candidates, TermId};
use crate::corpus::Is;

/// A shared start or end of a compound must have this many bytes to count as a part.
const SHORTEST_PART: usize = 4;
/// The meaning of a word below this Zipf value is a guess from its letters.
const KNOWN_WORD: f32 = 2.3;

/// A content word of a term.
#[derive(Clone)]
pub(super) struct Word {
    pub key: u64,
    /// In lower case.
    pub text: String,
    /// Its occurrences in the whole corpus.
    pub count: u64,
    pub is_head: bool,
}

pub(super) type Words = SmallVec<[Word; 3]>;

pub(super) fn content_words(candidates: &Candidates, term: TermId) -> Words {
    let (forms, vocabulary) = (&candidates.terms[term].forms, &candidates.vocabulary);
    let head = candidates.head(forms);
    let word = |(at, &id)| {
        let form = vocabulary.form(id);
        let is_content = !form.is(Is::Stop) && (form.is(Is::Word) || form.is(Is::Number));
        let (key, count) = (form.key.parts.value, vocabulary.word(id).count);
        is_content.then(|| Word { key, text: lower(&form.text), count, is_head: at == head })
    };
    forms.iter().enumerate().filter_map(word).collect()
}

pub(super) enum Difference<'a> {
    /// The same words around the same head: *interest rate* and *rate of interest*.
    Order,
    /// One word stands for another.
    Word(Swap<'a>),
}

pub(super) struct Swap<'a> {
    pub words: [&'a Word; 2],
    /// The words, or in compounds the parts, that differ.
    pub parts: [&'a str; 2],
}

impl<'a> Swap<'a> {
    /// `None` if the words cannot be synonyms, or if nothing is known of them.
    fn new(language: &Language, words: [&'a Word; 2]) -> Option<Self> {
        let [a, b] = words.map(|word| word.text.as_str());
        let parts = if language.rules().closed_compounds { own_parts(language, a, b) } else { [a, b] };
        let swap = Self { words, parts };
        // As a head, a derived word names something else: a tax is not taxation.
        let is_derived = swap.shares_stem() && words[0].is_head && parts[0] == a;
        // A word that ends in the other is a kind of it, or its negation.
        let is_narrower = a.ends_with(b) || b.ends_with(a);
        let is_known =
            |part: &&str| part.len() > 2 && language.usage(part.trim_matches('-')).zipf >= KNOWN_WORD;
        (parts.iter().all(is_known) && !is_derived && !is_narrower).then_some(swap)
    }

    pub fn shares_stem(&self) -> bool {
        let [a, b] = self.parts;
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count() >= SHORTEST_PART
    }
}

impl<'a> Difference<'a> {
    /// `None` if they differ in more.
    pub fn between(language: &Language, a: &'a [Word], b: &'a [Word]) -> Option<Self> {
        let only = |own: &'a [Word], others: &[Word]| -> SmallVec<[&'a Word; 3]> {
            let is_shared =
                |word: &Word| others.iter().any(|o| (o.key, o.is_head) == (word.key, word.is_head));
            own.iter().filter(|word| !is_shared(word)).collect()
        };
        match (&only(a, b)[..], &only(b, a)[..]) {
            ([], []) if a.len() > 1 && a.len() == b.len() => Some(Self::Order),
            (&[a], &[b]) if a.key != b.key => Swap::new(language, [a, b]).map(Self::Word),
            _ => None,
        }
    }
}

/// Two words without the first or last part that they share as compounds: *Werkzeug* and *Symbol* of
/// *Werkzeugleiste* and *Symbolleiste*. One that is only that part comes back empty.
fn own_parts<'a>(language: &Language, a: &'a str, b: &'a str) -> [&'a str; 2] {
    let is_part = |part: &&str| {
        let word = part.trim_matches('-');
        part.len() >= SHORTEST_PART && language.usage(word).zipf >= KNOWN_WORD
    };
    let cuts = || a.char_indices().map(|(cut, _)| cut).chain([a.len()]);
    let last = cuts().map(|cut| &a[cut..]).filter(|part| b.ends_with(part)).find(is_part);
    let first = cuts().rev().map(|cut| &a[..cut]).filter(|part| b.starts_with(part)).find(is_part);
    match (last, first) {
        (Some(last), _) => [a, b].map(|word| &word[..word.len() - last.len()]),
        (None, Some(first)) => [a, b].map(|word| &word[first.len()..]),
        (None, None) => [a, b],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compounds_differ_in_the_part_that_they_do_not_share() {
        let german = Language::new("de").unwrap();
        assert_eq!(own_parts(&german, "werkzeugleiste", "symbolleiste"), ["werkzeug", "symbol"]);
        assert_eq!(own_parts(&german, "seitenzahl", "seitennummer"), ["zahl", "nummer"]);
        assert_eq!(own_parts(&german, "zeitraum", "periode"), ["zeitraum", "periode"]);
    }
}
