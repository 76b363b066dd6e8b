//! Gathers the evidence, and lets each term take the best broader term that makes no cycle.

use foldhash::HashMap;
use rayon::prelude::*;
use termhood_lang::Language;
use termhood_meaning::{Vector, covers, similarity, vector};

use super::heads::broader_keys;
use super::phrase::Phrase;
use crate::candidates::Matcher;
use crate::corpus::{Corpus, Key};
use crate::error::Result;
use crate::statements::{Relation, Statements};

/// A single sentence is believed only of terms that are at least this alike.
const PLAUSIBLE: f32 = 0.25;
/// Words this alike are taken to mean the same. Below it, most pairs are siblings.
const SAME_MEANING: f32 = 0.85;
/// Heads are compared in meaning with at most this many one-word terms, the first of the list.
const MOST_COMPARED: usize = 2000;

/// A term and a broader one, by their places in the list.
type Link = (usize, usize);

/// Arranges a list of terms under each other.
pub struct Hierarchy<'a> {
    language: &'a Language,
    texts: Vec<&'a str>,
    phrases: Vec<Option<Phrase>>,
    /// What the documents say, surest first.
    stated: Vec<Link>,
}

impl<'a> Hierarchy<'a> {
    /// Of terms in any form. Where two would serve as the broader term, the earlier does.
    pub fn new(language: &'a Language, terms: &'a [impl AsRef<str>]) -> Self {
        let texts: Vec<&str> = terms.iter().map(AsRef::as_ref).collect();
        let phrases = texts.par_iter().map(|text| Phrase::new(language, text)).collect();
        Self { language, texts, phrases, stated: Vec::new() }
    }

    /// Adds what the sentences of a corpus say.
    pub fn with_corpus(mut self, corpus: &Corpus) -> Result<Self> {
        let mut matcher = Matcher::default();
        for (text, number) in self.texts.iter().zip(0..) {
            let [typed, ..] = Key::readings(self.language, text);
            matcher.add_folded(typed.parts.value, self.language.forms(text).len(), number);
        }
        let mut stated = Vec::new();
        for ((relation, term, broader), count) in corpus.run(&Statements::new(self.language, matcher))? {
            let link = (term as usize, broader as usize);
            let vectors = vector(self.texts[link.0]).zip(vector(self.texts[link.1]));
            let likeness = vectors.map_or(0.0, |(term, broader)| similarity(&term, &broader));
            if relation == Relation::KindOf && (count > 1 || likeness >= PLAUSIBLE) {
                stated.push((count as f32 + likeness, link));
            }
        }
        stated.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.stated = stated.into_iter().map(|(_, link)| link).collect();
        Ok(self)
    }

    /// For each term, the places in the list of its broader terms. Following them never leads back.
    pub fn broader(&self) -> Vec<Vec<usize>> {
        let mut parents = vec![None; self.texts.len()];
        adopt(&mut parents, self.by_heads());
        adopt(&mut parents, self.stated.iter().copied());
        if covers(self.language.code()) {
            let by_meaning = self.by_meaning(&parents);
            adopt(&mut parents, by_meaning);
        }
        parents.into_iter().map(Vec::from_iter).collect()
    }

    fn phrases(&self) -> impl DoubleEndedIterator<Item = (usize, &Phrase)> {
        self.phrases.iter().enumerate().filter_map(|(place, phrase)| Some((place, phrase.as_ref()?)))
    }

    fn by_heads(&self) -> Vec<Link> {
        let places: HashMap<String, usize> =
            self.phrases().rev().map(|(place, phrase)| (Phrase::key(&phrase.words), place)).collect();
        let link = |(place, phrase): (usize, &Option<Phrase>)| {
            let keys = broader_keys(self.language, phrase.as_ref()?);
            keys.iter().find_map(|key| places.get(key)).map(|&broader| (place, broader))
        };
        self.phrases.par_iter().enumerate().filter_map(link).collect()
    }

    fn by_meaning(&self, parents: &[Option<usize>]) -> Vec<Link> {
        let words = self.phrases().filter(|(_, phrase)| phrase.words.len() == 1).take(MOST_COMPARED);
        let words: Vec<(usize, &str, Vector)> = words
            .filter_map(|(place, word)| {
                Some((place, word.words[0].fold.as_str(), vector(self.texts[place])?))
            })
            .collect();
        let link = |(place, phrase): (usize, &Option<Phrase>)| {
            let phrase =
                phrase.as_ref().filter(|phrase| phrase.words.len() > 1 && parents[place].is_none())?;
            let head = &phrase.words[phrase.head].fold;
            let meaning = vector(head)?;
            // A word that holds the head is the head itself, which was refused, or is narrower.
            let others = words.iter().filter(|(_, fold, _)| !fold.contains(head.as_str()));
            let likenesses = others.map(|(other, _, vector)| (similarity(&meaning, vector), *other));
            let (likeness, broader) = likenesses.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
            (likeness >= SAME_MEANING).then_some((place, broader))
        };
        self.phrases.par_iter().enumerate().filter_map(link).collect()
    }
}

/// Takes each link in turn, unless its term has a parent or stands above the broader one.
fn adopt(parents: &mut [Option<usize>], links: impl IntoIterator<Item = Link>) {
    for (term, broader) in links {
        let closes_cycle =
            std::iter::successors(Some(broader), |&above| parents[above]).any(|above| above == term);
        if parents[term].is_none() && !closes_cycle {
            parents[term] = Some(broader);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The broader term of the first term.
    fn broader<'a>(code: &str, terms: &[&'a str]) -> Option<&'a str> {
        Hierarchy::new(&Language::new(code).unwrap(), terms).broader()[0].first().map(|&place| terms[place])
    }

    #[test]
    fn the_longest_listed_head_is_the_broader_term() {
        for (code, terms) in [
            ("en", ["joint savings account", "Savings Accounts", "account"]),
            ("en", ["rate of return", "rate", "return"]),
            ("en", ["cost of water treatment", "cost", "cost of water"]),
            ("en", ["research and development cost", "cost", "development cost"]),
            ("en", ["microbiology", "biology", "micro"]),
            ("de", ["Sparkonto", "Konto", "Sparen"]),
            ("nl", ["waterverontreiniging", "verontreiniging", "water"]),
            ("fr", ["pollution de l'eau", "pollution", "eau"]),
            ("en", ["family physician", "doctor", "family"]),
        ] {
            assert_eq!(broader(code, &terms), Some(terms[1]), "{terms:?}");
        }
    }

    #[test]
    fn an_ending_that_is_no_head_is_not() {
        for terms in
            [["profit and loss", "loss"], ["non-profit", "profit"], ["transaction", "action"], ["", "x"]]
        {
            assert_eq!(broader("en", &terms), None, "{terms:?}");
        }
    }

    #[test]
    fn sentences_add_links_but_no_cycle() {
        let text =
            "A bond is an asset. A bond is an asset that pays. An asset is a bond. An asset is a bond.";
        let corpus = Corpus::builder().language("en").texts([text]).unwrap();
        let hierarchy = Hierarchy::new(&corpus.language, &["bond", "asset"]).with_corpus(&corpus).unwrap();
        assert_eq!(hierarchy.broader(), [vec![1], vec![]]);
    }

    #[test]
    fn random_links_never_make_a_cycle() {
        const TERMS: usize = 30;
        let (mut random, mut parents) = (fastrand::Rng::with_seed(0), [None; TERMS]);
        adopt(&mut parents, (0..2000).map(|_| (random.usize(..TERMS), random.usize(..TERMS))));
        assert_eq!(parents.iter().flatten().count(), TERMS - 1);
        for term in 0..TERMS {
            assert!(std::iter::successors(Some(term), |&above| parents[above]).nth(TERMS).is_none());
        }
    }
}
