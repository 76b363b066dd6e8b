//! Folding: the key under which the written forms of a word are one.
//!
//! A fold depends on the word alone, never on its tag or neighbours, so that a term typed by a user
//! meets the same term in the text. It is never shown.

use crate::form::lower;
use crate::language::Language;
use crate::tag::Tag;

const LONGEST_SHORT_FORM: usize = 5;
const SHORTEST_COMPOUND_PART: usize = 4;

impl Language {
    /// Folds case, number and spelling. The parts of a hyphenated word come back separated by spaces.
    ///
    /// A short form that looks like an ordinary word (*AIDS*, *WHO*) keeps its capitals, unless it is
    /// `shouted`: part of a passage written all in capitals.
    pub fn fold(&self, form: &str, shouted: bool) -> String {
        if !form.contains('-') || !form.contains(char::is_alphanumeric) {
            return self.fold_part(form, shouted);
        }
        // With a digit it is a name in any case, and IL-2 must meet IL2.
        let shouted = shouted || form.contains(|c: char| c.is_ascii_digit());
        let parts = form.split('-').filter(|part| !part.is_empty());
        let sign = if form.ends_with('-') { "-" } else { "" };
        parts.map(|part| self.fold_part(part, shouted)).collect::<Vec<_>>().join(" ") + sign
    }

    fn fold_part(&self, part: &str, shouted: bool) -> String {
        let stem = part.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(part);
        let capitals = stem.contains(char::is_uppercase) && !stem.contains(char::is_lowercase);
        if capitals {
            let word = lower(stem);
            let short = stem.chars().count() <= LONGEST_SHORT_FORM;
            match self.usage(&word).ordinary {
                true if short && !shouted && stem.len() > 1 => return stem.to_string(),
                false if short => return word,
                _ => {}
            }
        }
        // A milliwatt is no megawatt.
        if matches!(part.as_bytes(), [b'm', b'A'..=b'Z']) {
            return part.to_string();
        }
        let word = lower(part);
        if word.len() < 3 || !word.chars().all(|c| c.is_alphabetic() || c == '\'') || self.is_stop_word(&word)
        {
            return word;
        }
        let singular = self.uninflect(&word);
        // A second step joins "hydrauliques", "hydraulique" and their like, whichever the first reached.
        let singular = if singular != word && self.rules.adjectives_agree {
            self.uninflect(&singular)
        } else {
            singular
        };
        self.respell(singular)
    }

    fn uninflect(&self, word: &str) -> String {
        let ends_alike = |(plural, _): &&(String, String)| plural.as_bytes().last() == word.as_bytes().last();
        for (plural, singular) in self.rules.inflections.iter().filter(ends_alike) {
            let stem = match plural.strip_prefix('^') {
                Some(whole) => (word == whole).then_some(""),
                None => word.strip_suffix(plural.as_str()),
            };
            if let Some(stem) = stem {
                return [stem, singular].concat();
            }
        }
        let attested = |word: &str| {
            let adjective =
                || self.lemmatiser.attested(word, Tag::Adj).filter(|_| self.rules.adjectives_agree);
            self.lemmatiser.attested(word, Tag::Noun).or_else(adjective)
        };
        if let Some(lemma) = attested(word) {
            return lemma;
        }
        if self.rules.closed_compounds {
            let head = self.compound_head(word);
            let guessed = || {
                (self.lexicon.zipf(word) == 0.0)
                    .then(|| self.lemmatiser.guess(head, Tag::Noun, &self.lexicon))
            };
            if let Some(lemma) = attested(head).or_else(guessed).filter(|_| head != word) {
                return [&word[..word.len() - head.len()], &lemma].concat();
            }
        }
        let noun = self.lemmatiser.guess(word, Tag::Noun, &self.lexicon);
        if noun == word && self.rules.adjectives_agree && !self.lemmatiser.knows(word) {
            let adjective = self.lemmatiser.guess(word, Tag::Adj, &self.lexicon);
            if self.lexicon.zipf(&adjective) > 0.0 {
                return adjective;
            }
        }
        noun
    }

    fn respell(&self, mut word: String) -> String {
        if self.rules.spellings.is_empty() || word.len() < 4 {
            return word;
        }
        word.push('$');
        if self.spellings.is_match(&word) {
            let mut respelt = String::new();
            self.spellings.replace_all_with(&word, &mut respelt, |found, _, out| {
                out.push_str(&self.rules.spellings[found.pattern().as_usize()].1);
                true
            });
            word = respelt;
        }
        word.truncate(word.trim_end_matches('$').len());
        word
    }

    /// The last part of a lower-case closed compound (*Windturbine* is a *Turbine*), or the whole word.
    pub fn compound_head<'a>(&self, word: &'a str) -> &'a str {
        if !self.rules.closed_compounds {
            return word;
        }
        let own = self.lexicon.zipf(word);
        let score = |cut: usize| {
            let (modifier, head) = word.split_at(cut);
            let linked = ["", "s", "en", "n", "e"].iter().filter_map(|link| modifier.strip_suffix(link));
            let modifier = linked.filter(|m| m.len() >= 3).map(|m| self.lexicon.zipf(m)).fold(0.0, f32::max);
            let frequency = if self.is_stop_word(head) { 0.0 } else { self.lexicon.zipf(head) };
            // Both parts must be commoner than the whole; a long modifier may be a compound itself.
            let plausible = frequency > own.max(2.5) && (modifier > own.max(2.0) || cut >= 9);
            plausible.then_some(frequency + 0.5 * modifier + 0.35 * head.len() as f32)
        };
        let cuts = word.char_indices().skip(3).map(|(cut, _)| cut);
        let scored = cuts
            .filter(|cut| word.len() - cut >= SHORTEST_COMPOUND_PART)
            .filter_map(|c| Some((score(c)?, c)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(word, |(_, cut)| &word[cut..])
    }
}
