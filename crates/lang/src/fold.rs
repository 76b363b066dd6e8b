//! Folding: the key under which the written forms of a word are one.
//!
//! A fold depends on the word alone, never on its tag or neighbours, so that a term typed by a user
//! meets the same term in the text. It is never shown.

use crate::form::is_unspaced;
use crate::language::Language;
use crate::tag::Tag;

const LONGEST_SHORT_FORM: usize = 5;
/// A word rarer than this may be the inflection of one that general text lacks.
const RARE: f32 = 2.5;
const LONG_VOWEL: char = 'ー';

impl Language {
    /// Folds case, number and spelling. The parts of a hyphenated word come back separated by spaces.
    ///
    /// A short form that may be something else in small letters (*AIDS*, *WHO*, *PS*) keeps its capitals,
    /// unless it is `shouted`: part of a passage written all in capitals.
    pub fn fold(&self, form: &str, shouted: bool) -> String {
        if form.starts_with(is_unspaced) {
            return without_long_vowels(&self.plain(form));
        }
        let form = self.detach_ending(form);
        if let Some([stem, _, ending]) = self.split_inclusive(form) {
            return self.fold(&[stem, ending].concat(), shouted);
        }
        if !form.contains('-') || !form.contains(char::is_alphanumeric) {
            return self.fold_part(form, shouted);
        }
        // With a digit it is a name in any case, and IL-2 must meet IL2. So it is inside a closed compound.
        let shouted = shouted || self.rules.closed_compounds || form.contains(|c: char| c.is_ascii_digit());
        let parts = form.split('-').filter(|part| !part.is_empty());
        let sign = if form.ends_with('-') { "-" } else { "" };
        parts.map(|part| self.fold_part(part, shouted)).collect::<Vec<_>>().join(" ") + sign
    }

    fn fold_part(&self, part: &str, shouted: bool) -> String {
        if let Some(short_form) = self.fold_short_form(part, shouted) {
            return short_form;
        }
        // A milliwatt is no megawatt.
        if matches!(part.as_bytes(), [b'm', b'A'..=b'Z']) {
            return part.to_string();
        }
        let word = self.plain_with_accents(part);
        let is_word = word.len() >= 3 && word.chars().all(|c| c.is_alphabetic() || c == '\'');
        if !is_word || self.is_stop_word(&word) || self.is_spelt_out(part, &word) {
            return word;
        }
        let may_be_noun = !self.rules.capitalised_nouns || part.starts_with(char::is_uppercase);
        let singular = self.uninflect(&word, may_be_noun);
        // A lemma may look like an inflection too, and its own forms must go where it goes.
        let again = singular != word && self.rules.adjectives_agree;
        self.respell(if again { self.uninflect(&singular, may_be_noun) } else { singular })
    }

    fn fold_short_form(&self, part: &str, shouted: bool) -> Option<String> {
        let stem = part.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(part);
        let (letters, capitals) = (stem.chars().count(), stem.chars().filter(|c| c.is_uppercase()).count());
        if capitals == 0 || stem.contains(char::is_lowercase) || letters > LONGEST_SHORT_FORM {
            return None;
        }
        let word = self.plain(stem);
        let ordinary = self.usage(&word).ordinary;
        // Two letters mean too many things: ps is a command, and PS is PostScript.
        let is_distinct = ordinary && letters > 1 || letters == 2 && capitals == 2;
        if is_distinct && !shouted {
            return Some(stem.to_string());
        }
        (!ordinary && (!shouted || self.plain_with_accents(stem) == word)).then_some(word)
    }

    /// Whether a word's last letter is part of a short form, and so no ending: *mDNS*, *https*.
    pub(crate) fn is_spelt_out(&self, form: &str, word: &str) -> bool {
        let usage = self.usage(word);
        (form.ends_with(char::is_uppercase) && form.contains(char::is_lowercase))
            || (word.is_ascii() && !word.contains(['a', 'e', 'i', 'o', 'u', 'y']))
            || (usage.capitalised.is_some() && !usage.ordinary && word.len() <= LONGEST_SHORT_FORM)
    }

    /// The singular that the written rules give a lower-case word, if they give one.
    pub(crate) fn listed_singular(&self, word: &str) -> Option<String> {
        let ends_alike = |(plural, _): &&(String, String)| plural.as_bytes().last() == word.as_bytes().last();
        self.rules.inflections.iter().filter(ends_alike).find_map(|(plural, singular)| {
            let stem = match plural.strip_prefix('^') {
                Some(whole) => (word == whole).then_some(""),
                None => word.strip_suffix(plural.as_str()),
            };
            Some([stem?, singular].concat())
        })
    }

    fn uninflect(&self, word: &str, may_be_noun: bool) -> String {
        self.listed_singular(word)
            .or_else(|| self.uninflect_by_dictionary(word, may_be_noun))
            .unwrap_or_else(|| self.uninflect_by_treebank(word))
    }

    fn uninflect_by_dictionary(&self, word: &str, may_be_noun: bool) -> Option<String> {
        let analysis = self.analyse(word);
        if self.is_loan(word, analysis) {
            return Some(self.loan_singular(word));
        }
        let other = analysis.readings.iter().find(|reading| may_be_noun || !reading.is_noun());
        let reading = other.or_else(|| analysis.readings.first())?;
        let lemma = reading.lemma(word);
        let own = self.lexicon.zipf(word);
        let plausible = analysis.listed || own < RARE || self.lexicon.zipf(&lemma) > own - 1.0;
        // The forms of a verb are different terms: a bearing is no bear.
        Some(if plausible && !reading.is_verb() { lemma } else { word.to_string() })
    }

    pub(crate) fn uninflect_by_treebank(&self, word: &str) -> String {
        let adjective = || self.lemmatiser.attested(word, Tag::Adj).filter(|_| self.rules.adjectives_agree);
        if let Some(lemma) = self.lemmatiser.attested(word, Tag::Noun).or_else(adjective) {
            return lemma;
        }
        let noun = self.lemmatiser.guess(word, Tag::Noun, &self.lexicon);
        // The regular ending comes before a rarer word with an irregular one: "gives" is no plural of "GIF".
        let regular =
            word.strip_suffix('s').filter(|stem| self.lexicon.zipf(stem) > self.lexicon.zipf(&noun));
        regular.filter(|_| noun != word).map_or(noun.clone(), String::from)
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
}

/// Katakana without the marks that writers may leave out: those for a long *a* or *i*, from the fourth letter on
/// (JIS Z 8301). So サーバー is サーバ, while ビール is no ビル.
fn without_long_vowels(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    for (place, letter) in word.chars().enumerate() {
        let optional = || {
            folded.ends_with(|c| "アァカガサザタダナハバパマヤャラワイィキギシジチニヒビピミリ".contains(c))
        };
        if letter != LONG_VOWEL || place < 3 || !optional() {
            folded.push(letter);
        }
    }
    folded
}
