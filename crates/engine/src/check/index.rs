//! Finds a term base's terms in text: as whole words in any inflection, and as parts of compounds.

use std::ops::Range;

use foldhash::HashMap;
use termhood_lang::{Language, Tag, is_unspaced};

use super::words::{Placed, Word, is_boundary};

/// A compound this common (in Zipf frequency) is a word of its own: a *Bildschirm* is no kind of *Bild*.
const LEXICALISED: f32 = 3.7;

/// A term's place in its [`Index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PatternId(usize);

impl PatternId {
    pub fn index(self) -> usize {
        self.0
    }
}

/// A word of the text, and a byte in it.
type Point = (usize, usize);

/// One occurrence of a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hit {
    pub pattern: PatternId,
    start: Point,
    end: Point,
    /// Whether it has its spaces or hyphens in other places than the term.
    pub is_rejoined: bool,
}

impl Hit {
    pub fn words(&self) -> Range<usize> {
        self.start.0..self.end.0 + 1
    }

    pub fn has_extent_of(&self, other: &Self) -> bool {
        (self.start, self.end) == (other.start, other.end)
    }
}

struct Pattern {
    words: Vec<Word>,
    /// Whether its first word also matches in a verb's forms.
    conjugates: bool,
}

#[derive(Default)]
pub(super) struct Index {
    patterns: Vec<Pattern>,
    /// By the fold of the first word and by its plain form too.
    by_first: HashMap<String, Vec<PatternId>>,
    /// By all the folds run together, so that *gear box* meets *gearbox*.
    by_letters: HashMap<String, Vec<PatternId>>,
    longest_unspaced: usize,
}

impl Index {
    /// Ids count from 0 in the order of adding.
    pub fn add(&mut self, language: &Language, term: &str, conjugates: bool) {
        let (id, words) = (PatternId(self.patterns.len()), Word::all_in(language, term));
        if let Some(first) = words.first() {
            self.by_first.entry(first.fold.clone()).or_default().push(id);
            if first.plain != first.fold && !first.fold.contains(char::is_uppercase) {
                self.by_first.entry(first.plain.clone()).or_default().push(id);
            }
            let letters: String = words.iter().map(|word| word.fold.as_str()).collect();
            if letters.contains(is_unspaced) {
                self.longest_unspaced = self.longest_unspaced.max(letters.len());
            }
            self.by_letters.entry(letters).or_default().push(id);
        }
        self.patterns.push(Pattern { words, conjugates });
    }

    /// The occurrences that no longer one contains, in order. Homographs share an extent.
    pub fn find(&self, language: &Language, words: &[Placed]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for at in (0..words.len()).filter(|&at| is_boundary(words, at)) {
            self.find_words(language, words, at, &mut hits);
            self.find_rejoined(words, at, &mut hits);
            self.find_in_compound(language, words[at].word, at, &mut hits);
        }
        hits.sort_by_key(|hit| (hit.start, std::cmp::Reverse(hit.end), hit.pattern, hit.is_rejoined));
        hits.dedup_by(|later, earlier| later.pattern == earlier.pattern && later.has_extent_of(earlier));
        let mut widest: Option<Hit> = None;
        hits.retain(|hit| {
            let is_inside =
                widest.as_ref().is_some_and(|widest| hit.end <= widest.end && !hit.has_extent_of(widest));
            if !is_inside {
                widest = Some(hit.clone());
            }
            !is_inside
        });
        hits
    }

    /// Whether a hit is a verb's form of its term, as *packaged* is of *package*.
    pub fn is_conjugated(&self, language: &Language, hit: &Hit, words: &[Placed]) -> bool {
        let ([wanted], [found]) = (&self.patterns[hit.pattern.0].words[..], &words[hit.words()]) else {
            return false;
        };
        if wanted.plain == found.word.plain || !language.has_pack() || found.tag == Some(Tag::Noun) {
            return false;
        }
        let (own, its) = (wanted.lemmas(language), found.word.lemmas(language));
        // "setting" is the singular of "settings" only as a noun.
        let is_singular_verb = found.tag == Some(Tag::Verb) && found.word.plain == own.noun;
        let is_added =
            |ending: &String| found.word.plain.ends_with(ending) && !wanted.plain.ends_with(ending);
        let is_participle =
            !language.rules().adjectives_agree && language.rules().participle_endings.iter().any(is_added);
        is_singular_verb || is_participle || (own.noun != its.noun && own.verb == its.verb)
    }

    /// Whether the term matches in a verb's forms.
    pub fn conjugates(&self, pattern: PatternId) -> bool {
        self.patterns[pattern.0].conjugates
    }

    fn find_words(&self, language: &Language, words: &[Placed], at: usize, hits: &mut Vec<Hit>) {
        let first = words[at];
        let starting = |key: &String| self.by_first.get(key).into_iter().flatten();
        let as_verb = (first.tag == Some(Tag::Verb)).then(|| &first.word.lemmas(language).verb);
        let conjugated = as_verb.into_iter().flat_map(starting).filter(|id| self.patterns[id.0].conjugates);
        // Capitals keep a short form apart from a word, but "Gnome" in a list means GNOME too. Alone, "it" is not IT.
        let in_capitals = starting(&first.word.plain).filter(|id| {
            first.word.is_short_form() && (first.word.plain.len() > 2 || self.patterns[id.0].words.len() > 1)
        });
        for &id in starting(&first.word.fold).chain(conjugated).chain(in_capitals) {
            let wanted = &self.patterns[id.0].words;
            let Some(found) = words.get(at..at + wanted.len()) else { continue };
            let is_same = wanted
                .iter()
                .zip(found)
                .skip(1)
                .all(|(wanted, found)| wanted.fold == found.word.fold || wanted.fold == found.word.plain);
            if is_same && is_boundary(words, at + wanted.len()) {
                hits.push(whole_words(id, at..at + wanted.len(), false));
            }
        }
    }

    /// Where there are spaces this stays inside one token, or it would find *around* in *a round*.
    fn find_rejoined(&self, words: &[Placed], at: usize, hits: &mut Vec<Hit>) {
        let mut letters = String::new();
        for (last, placed) in words.iter().enumerate().skip(at) {
            let is_same_token = placed.token == words[at].token;
            letters.push_str(&placed.word.fold);
            if !is_same_token && letters.len() > self.longest_unspaced {
                break;
            }
            if is_boundary(words, last + 1) && (is_same_token || letters.contains(is_unspaced)) {
                let ids = self.by_letters.get(&letters).into_iter().flatten();
                hits.extend(ids.map(|&id| whole_words(id, at..last + 1, true)));
            }
        }
    }

    fn find_in_compound(&self, language: &Language, word: &Word, at: usize, hits: &mut Vec<Hit>) {
        if !language.rules().closed_compounds || language.usage(&word.fold).zipf >= LEXICALISED {
            return;
        }
        for piece in word.pieces(language) {
            let ids = piece.folds.iter().filter_map(|fold| self.by_letters.get(fold)).flatten();
            let (start, end) = ((at, piece.bytes.start), (at, piece.bytes.end));
            hits.extend(ids.map(|&pattern| Hit { pattern, start, end, is_rejoined: false }));
        }
    }
}

fn whole_words(pattern: PatternId, words: Range<usize>, is_rejoined: bool) -> Hit {
    Hit { pattern, start: (words.start, 0), end: (words.end - 1, usize::MAX), is_rejoined }
}

#[cfg(test)]
mod tests {
    use super::super::words::{Text, shard_of};
    use super::*;

    fn found<'a>(code: &str, terms: &[&'a str], text: &str) -> Vec<&'a str> {
        let (language, mut index) = (Language::new(code).unwrap(), Index::default());
        terms.iter().for_each(|term| index.add(&language, term, true));
        let shard = shard_of(&language, text);
        let hits = index.find(&language, &Text::new(&shard, &language).words_of(0));
        hits.iter().map(|hit| terms[hit.pattern.index()]).collect()
    }

    #[test]
    fn whole_words_match_in_any_inflection() {
        let terms = ["mail", "gear box", "abort", "port"];
        assert_eq!(
            found("en", &terms, "Gearboxes report by e-mail that we aborted the gear-box test."),
            ["gear box", "abort", "gear box"]
        );
    }

    #[test]
    fn the_longest_term_wins() {
        assert_eq!(
            found("en", &["account", "savings account"], "Savings accounts are accounts."),
            ["savings account", "account"]
        );
        let terms = ["Konto", "Sparkonto", "Bild"];
        assert_eq!(
            found("de", &terms, "Der Bildschirm zeigt Sparkonten und die Kontonummer."),
            ["Sparkonto", "Konto"]
        );
    }
}
