//! Shortlists terms that are near in meaning, and weighs the evidence on each pair.

use std::collections::BTreeMap;

use rayon::prelude::*;
use termhood_lang::Language;
use termhood_meaning::{Vector, covers, similarity, vector};

use super::difference::{Difference, Swap, Words, content_words};
use super::meetings::Meetings;
use crate::candidates::TermId;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::ranking::{Ranking, Term, sigmoid};
use crate::statements::{Relation, Statements};

/// Every two terms are compared, so only this many are: the first that are given.
const MOST_TERMS: usize = 4000;
/// Terms less alike than this never reach the least score.
const SHORTLISTED: f32 = 0.6;
const LEAST_SCORE: f32 = 0.25;
const STATED: f32 = 0.65;
const REORDERED: f32 = 0.9;

/// The log odds of a swap: a logistic regression, fitted to 500 model-labelled pairs from twelve corpora.
mod weight {
    pub const BIAS: f32 = -9.8;
    /// For the likeness in meaning of the terms, and of the words that differ.
    pub const TERMS_ALIKE: f32 = 6.3;
    pub const WORDS_ALIKE: f32 = 3.0;
    /// For the logarithm of the share of the rarer word's occurrences that are near the other.
    pub const MEETINGS: f32 = -0.24;
    pub const SHARED_PART: f32 = 1.1;
    pub const SHARED_STEM: f32 = 0.7;
    pub const HYPHEN: f32 = -1.85;
}

/// Two terms that may name one concept.
#[derive(Clone, Copy, Debug)]
pub struct Synonyms {
    /// In the order in which they were given.
    pub terms: [TermId; 2],
    /// Roughly the probability that they do.
    pub score: f32,
}

/// Two places among the terms, the lower first.
type Pair = [usize; 2];

struct Profile {
    place: usize,
    words: Words,
    meaning: Vector,
}

impl Profile {
    /// `None` unless the term is a noun of ordinary words: names and code that look alike are different things.
    fn new(ranking: &Ranking, place: usize, term: Term) -> Option<Self> {
        let capitals = ranking.candidates.language.rules().capitalised_nouns;
        let is_ordinary = |word: &str| {
            let letters = word.chars().skip(usize::from(capitals));
            letters.into_iter().all(|letter| letter.is_alphabetic() && !letter.is_uppercase())
        };
        if term.part_of_speech() != "noun" || !term.text().split([' ', '-', '\'', '’']).all(is_ordinary) {
            return None;
        }
        let words = content_words(&ranking.candidates, term.id);
        let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
        Some(Self { place, meaning: vector(&texts.join(" "))?, words })
    }
}

struct Shortlisted<'a> {
    pair: Pair,
    likeness: f32,
    /// Whether the terms are phrases.
    is_long: bool,
    difference: Difference<'a>,
}

fn shortlist<'a>(language: &Language, profiles: &'a [Profile]) -> Vec<Shortlisted<'a>> {
    let compare = |a: &'a Profile, b: &'a Profile| {
        let likeness =
            Some(similarity(&a.meaning, &b.meaning)).filter(|&likeness| likeness >= SHORTLISTED)?;
        let difference = Difference::between(language, &a.words, &b.words)?;
        Some(Shortlisted { pair: [a.place, b.place], likeness, is_long: a.words.len() > 1, difference })
    };
    let with_later =
        |(at, a): (usize, &'a Profile)| profiles[at + 1..].iter().filter_map(move |b| compare(a, b));
    profiles.par_iter().enumerate().flat_map_iter(with_later).collect()
}

fn score(pair: &Shortlisted, swap: &Swap, meetings: u32) -> f32 {
    let [a, b] = swap.words;
    let vectors = vector(swap.parts[0]).zip(vector(swap.parts[1]));
    // As if one in ten of three more occurrences were a meeting.
    let meeting_share = (meetings as f32 + 0.3) / (a.count.min(b.count) as f32 + 3.0);
    let given = |holds: bool, weight: f32| if holds { weight } else { 0.0 };
    sigmoid(
        weight::BIAS
            + weight::TERMS_ALIKE * pair.likeness
            + weight::WORDS_ALIKE * vectors.map_or(0.0, |(a, b)| similarity(&a, &b))
            + weight::MEETINGS * meeting_share.ln()
            + given(pair.is_long || swap.parts[0] != a.text, weight::SHARED_PART)
            + given(swap.shares_stem(), weight::SHARED_STEM)
            + given(a.text.contains('-') || b.text.contains('-'), weight::HYPHEN),
    )
}

/// The pairs among `terms` that may be synonyms, likeliest first. Give the terms that matter most first.
pub fn propose(corpus: &Corpus, ranking: &Ranking, terms: &[TermId]) -> Result<Vec<Synonyms>> {
    let language = &*ranking.candidates.language;
    let compared = terms.par_iter().take(if covers(language.code()) { MOST_TERMS } else { 0 }).enumerate();
    let profiles: Vec<Profile> =
        compared.filter_map(|(place, &term)| Profile::new(ranking, place, ranking.term(term))).collect();
    let shortlist = shortlist(language, &profiles);

    let (mut scores, mut swaps) = (BTreeMap::<Pair, f32>::new(), Vec::new());
    for pair in &shortlist {
        match &pair.difference {
            Difference::Order => _ = scores.insert(pair.pair, REORDERED),
            Difference::Word(swap) => swaps.push((pair, swap)),
        }
    }
    let meetings = Meetings::count(corpus, swaps.iter().map(|(_, swap)| swap.words.map(|word| word.key)))?;
    scores.extend(
        swaps.iter().zip(meetings).map(|((pair, swap), count)| (pair.pair, score(pair, swap, count))),
    );

    let stated = corpus.run(&Statements::new(language, ranking.candidates.matcher.subset(terms)))?;
    for (_, a, b) in stated.into_keys().filter(|(relation, ..)| *relation == Relation::SameAs) {
        let score = scores.entry([a as usize, b as usize]).or_default();
        *score = 1.0 - (1.0 - *score) * (1.0 - STATED);
    }

    let likely = scores.into_iter().filter(|&(_, score)| score >= LEAST_SCORE);
    let mut proposals: Vec<Synonyms> =
        likely.map(|(pair, score)| Synonyms { terms: pair.map(|place| terms[place]), score }).collect();
    proposals.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(proposals)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ranking::Extractor;

    fn proposed(text: &str, terms: &[&str]) -> Vec<[String; 2]> {
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let ranking = Extractor::new().terms(terms.iter().copied()).extract(&corpus).unwrap();
        let ids: Vec<TermId> = ranking.candidates.ids().collect();
        let proposals = propose(&corpus, &ranking, &ids).unwrap();
        proposals.iter().map(|pair| pair.terms.map(|term| ranking.term(term).text().to_string())).collect()
    }

    #[test]
    fn a_reordering_a_swap_and_a_statement_each_give_a_pair() {
        let text = "The interest rate is fixed. The rate of interest is low. A blank line ends it. An empty line \
            ends it. The shell (also called command interpreter) starts.";
        for pair in [
            ["interest rate", "rate of interest"],
            ["blank line", "empty line"],
            ["shell", "command interpreter"],
        ] {
            assert_eq!(proposed(text, &pair), [pair]);
        }
    }

    #[test]
    fn narrower_terms_negations_and_numbered_siblings_are_not_proposed() {
        let terms =
            ["tax rate", "income tax rate", "taxable income", "nontaxable income", "level 1", "level 2"];
        assert!(proposed(&terms.map(|term| format!("The {term} is set. ")).concat(), &terms).is_empty());
    }
}
