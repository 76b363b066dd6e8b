//! Whether a translation has an equivalent, in any shape that its sentence may have given it.

use std::ops::Range;

use termhood_lang::{Language, Tag, is_unspaced};

use super::families::{has_particle, shared_root};
use super::words::{Placed, Word};

/// How many other words may stand among those of an equivalent: *clé de chiffrement publique*.
const MOST_BETWEEN: usize = 3;
/// The most words that a closed equivalent may be written apart in.
const MOST_JOINED: usize = 3;
/// A shorter stem is shared by chance.
const SHORTEST_STEM: usize = 4;
/// Two nouns are of one family only with a root this long: *puerto* and *puerta* are not.
const LONG_ROOT: usize = 6;
/// Plurals and cases of the loans that no dictionary lists.
const ENDINGS: [&str; 5] = ["s", "e", "n", "es", "en"];
/// Without a pack: how much of a word's end inflection may change, and how much it may add.
const CHANGED_ENDING: usize = 2;
const LONGEST_ENDING: usize = 4;
/// A word this long is in a compound by design, even if the dictionary lacks the other part.
const UNMISTAKABLE: usize = 5;
/// Fewer letters before a word are a prefix, which may reverse it: *deaktivieren*, *entsperren*.
const SHORTEST_MODIFIER: usize = 4;
/// Japanese writers may leave this out at the end of a word.
const LONG_VOWEL: char = 'ー';

/// Whether a verb may stand for a noun, and a noun for a verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Derivation {
    Allowed,
    Refused,
}

pub(super) struct Equivalent {
    pub text: String,
    /// Articles and prepositions change with the sentence, and are left out.
    words: Vec<Word>,
    /// All the words run together, as written and folded.
    letters: [String; 2],
    pub is_verb: bool,
}

impl Equivalent {
    pub fn new(language: &Language, text: &str) -> Self {
        let mut words = Word::all_in(language, text);
        let letters = [
            words.iter().map(|word| word.plain.as_str()).collect(),
            words.iter().map(|word| word.fold.as_str()).collect(),
        ];
        if words.iter().any(|word| word.is_content) {
            words.retain(|word| word.is_content);
        }
        Self { text: text.to_owned(), words, letters, is_verb: is_verb(language, text) }
    }

    /// The words of each occurrence.
    pub fn find(&self, language: &Language, text: &[Placed], derivation: Derivation) -> Vec<Range<usize>> {
        if self.text.contains(is_unspaced) {
            return self.find_unspaced(text);
        }
        let Some((first, others)) = self.words.split_first() else { return Vec::new() };
        let is_at = |word: &Word, at: usize| {
            is_form(language, word, text, at)
                || (derivation == Derivation::Allowed && self.is_derived(language, word, text, at))
        };
        let reach = others.len() + MOST_BETWEEN;
        let around = |at: usize| {
            let mut span = at..at + 1;
            for word in others {
                let near = at.saturating_sub(reach)..text.len().min(at + reach + 1);
                let place =
                    near.filter(|&place| is_at(word, place)).min_by_key(|place| place.abs_diff(at))?;
                span = span.start.min(place)..span.end.max(place + 1);
            }
            Some(span)
        };
        let apart = (0..text.len()).filter(|&at| is_at(first, at)).filter_map(around);
        apart.chain((0..text.len()).filter_map(|at| self.joined_at(text, at))).collect()
    }

    fn find_unspaced(&self, text: &[Placed]) -> Vec<Range<usize>> {
        let (mut letters, mut ends) = (String::new(), Vec::new());
        for placed in text {
            letters.push_str(&placed.word.plain);
            ends.push(letters.len());
        }
        let word_at = |byte: usize| ends.partition_point(|&end| end <= byte);
        let found = letters.match_indices(self.letters[0].trim_end_matches(LONG_VOWEL));
        found
            .filter(|(_, found)| !found.is_empty())
            .map(|(at, found)| word_at(at)..word_at(at + found.len() - 1) + 1)
            .collect()
    }

    /// *Boot-Loader* for *Bootloader*, and the reverse.
    fn joined_at(&self, text: &[Placed], at: usize) -> Option<Range<usize>> {
        self.letters.iter().find_map(|letters| {
            let mut rest = letters.as_str();
            for (last, placed) in text.iter().enumerate().skip(at).take(MOST_JOINED) {
                if rest == placed.word.plain || rest == placed.word.fold {
                    return Some(at..last + 1);
                }
                rest = rest.strip_prefix(&placed.word.plain)?;
            }
            None
        })
    }

    /// *Installation* may become *installiert*, and *wählen* *ausgewählt*.
    fn is_derived(&self, language: &Language, wanted: &Word, text: &[Placed], at: usize) -> bool {
        let Placed { word: found, tag, .. } = text[at];
        if !language.has_pack() || !found.is_content {
            return false;
        }
        let lemmas = found.lemmas(language);
        let needed =
            if self.is_verb || matches!(tag, Some(Tag::Verb | Tag::Adj)) { SHORTEST_STEM } else { LONG_ROOT };
        let is_related = |form: &String| shared_root(&wanted.plain, form) >= needed;
        let is_separated = || {
            let mut rests = after_particles(wanted, &text[at + 1..]);
            rests.any(|rest| shared_root(rest, &lemmas.verb) >= SHORTEST_STEM)
        };
        [&found.plain, &lemmas.verb, &lemmas.noun].into_iter().any(is_related)
            || (language.rules().closed_compounds
                && ((self.is_verb && has_particle(&lemmas.verb, &wanted.plain)) || is_separated()))
    }
}

/// Whether the word at this place is `wanted`, inflected or in a compound.
fn is_form(language: &Language, wanted: &Word, text: &[Placed], at: usize) -> bool {
    let found = text[at].word;
    if wanted.plain == found.plain || wanted.fold == found.fold {
        return true;
    }
    if !language.has_pack() {
        return differs_by_ending(&wanted.plain, &found.plain);
    }
    // A lemma that is guessed for a short form means nothing: CD is no form of C.
    if wanted.is_short_form() {
        return found
            .plain
            .strip_prefix(&wanted.plain)
            .is_some_and(|rest| !rest.contains(char::is_alphabetic));
    }
    let (own, its) = (wanted.lemmas(language), found.lemmas(language));
    let ending = found.plain.strip_prefix(&wanted.plain).filter(|_| wanted.plain.len() >= SHORTEST_STEM);
    let is_separated = || after_particles(wanted, &text[at + 1..]).any(|rest| rest == its.verb);
    own.noun == its.noun
        || own.adjective == its.adjective
        || wanted.plain == its.verb
        || ending.is_some_and(|ending| ENDINGS.contains(&ending))
        || (language.rules().closed_compounds && (is_in_compound(language, wanted, found) || is_separated()))
}

/// Whether a term is a verb, to judge by its form alone.
pub(super) fn is_verb(language: &Language, term: &str) -> bool {
    // Glossaries of software write "Cancelar".
    let term = if language.rules().capitalised_nouns { term.to_owned() } else { term.to_lowercase() };
    language.has_pack() && language.headword(&term).tag == Tag::Verb
}

/// The letters that two words begin with, and how many each has left.
fn stem_and_endings(a: &str, b: &str) -> (usize, usize, usize) {
    let stem = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    (stem, a.chars().count() - stem, b.chars().count() - stem)
}

fn differs_by_ending(wanted: &str, found: &str) -> bool {
    let (stem, changed, added) = stem_and_endings(wanted, found);
    stem + 1 >= SHORTEST_STEM && stem > changed && changed <= CHANGED_ENDING && added <= LONGEST_ENDING
}

fn is_in_compound(language: &Language, wanted: &Word, found: &Word) -> bool {
    let is_plainly_in = |whole: &str, part: &str| {
        let Some((before, after)) = whole.split_once(part).filter(|_| part.chars().count() >= UNMISTAKABLE)
        else {
            return false;
        };
        [before, after].iter().all(|rest| rest.is_empty() || rest.chars().count() >= SHORTEST_MODIFIER)
    };
    is_plainly_in(&found.plain, &wanted.plain)
        || is_plainly_in(&found.fold, &wanted.fold)
        || found.pieces(language).iter().any(|piece| {
            // A modifier may be a bare stem: *Anmeldename* has *Anmeldung*.
            let is_modifier = piece.bytes.end < found.plain.len();
            let (stem, _, added) = stem_and_endings(&wanted.plain, &found.plain[piece.bytes.clone()]);
            piece.folds.contains(&wanted.fold)
                || (is_modifier
                    && added <= 1
                    && stem >= SHORTEST_STEM
                    && stem + SHORTEST_STEM > wanted.plain.chars().count())
        })
}

/// What is left of `wanted` without a later word that may be its particle: *bricht den Vorgang ab* has *abbrechen*.
fn after_particles<'a>(wanted: &'a Word, later: &'a [Placed]) -> impl Iterator<Item = &'a str> {
    /// A clause is seldom longer.
    const REACH: usize = 30;
    let particles =
        later.iter().take(REACH).map(|placed| &placed.word.plain).filter(|particle| particle.len() > 1);
    particles.filter_map(|particle| wanted.plain.strip_prefix(particle.as_str()))
}

#[cfg(test)]
mod tests {
    use super::super::words::{Text, shard_of};
    use super::*;

    #[test]
    fn an_equivalent_is_known_in_its_shapes_and_not_in_its_neighbours() {
        for (code, equivalent, text, is_there) in [
            ("de", "Konto", "Alle Benutzerkonten sind gesperrt.", true),
            ("de", "Konto", "Sie erhalten Skonto im Kontor.", false),
            ("de", "Datei", "Die Daten fehlen.", false),
            ("de", "Bootloader", "Der Boot-Loader startet.", true),
            ("de", "abbrechen", "Das Programm bricht den Vorgang ab.", true),
            ("de", "aktivieren", "Bitte deaktivieren.", false),
            ("de", "Installation", "Das Paket wird installiert.", true),
            ("fr", "carte graphique", "Les cartes graphiques chauffent.", true),
            ("fr", "carte graphique", "La carte réseau chauffe.", false),
            ("cs", "soubor", "Uložte změny v souboru.", true),
            ("ja", "サーバー", "サーバを起動します。", true),
        ] {
            let language = Language::new(code).unwrap();
            let shard = shard_of(&language, text);
            let found = Equivalent::new(&language, equivalent).find(
                &language,
                &Text::new(&shard, &language).words_of(0),
                Derivation::Allowed,
            );
            assert_eq!(!found.is_empty(), is_there, "{equivalent} in {text}");
        }
    }
}
