//! Finds a phrase's head, puts it in its dictionary form, and makes its modifiers agree.

use super::noun::{Noun, Nouns};
use super::phrase::{Phrase, split_last_part};
use crate::dictionary::{Cells, Column, Kind, Reading, Readings};
use crate::gender::Gender;
use crate::language::Language;
use crate::rules::HeadSide;

fn readings(language: &Language, word: &str) -> Readings {
    language.analyse(&language.plain(split_last_part(word).1)).readings
}

/// Rewrites a noun phrase, and returns the gender of its head.
pub(super) fn cite(nouns: &Nouns, phrase: &mut Phrase) -> Option<Gender> {
    let language = nouns.language;
    let core = phrase.core(language);
    let (head, cells) = match language.rules.head {
        HeadSide::Last => (last_noun(language, &phrase.words[..core]), Cells::ALL),
        HeadSide::First => first_noun(language, &phrase.words[..core]),
    };
    let mut noun = nouns.cite(&phrase.words[head], cells);
    let is_changed = noun.text != phrase.words[head];
    if language.rules.head == HeadSide::First && !language.rules.cases {
        // An adjective tells the gender of a noun that may have either.
        let next = phrase.words[..core].get(head + 1).map(|word| readings(language, word));
        let shown = next.filter(|next| next.first().is_some_and(Reading::is_adjective));
        noun.gender = noun.gender.or_else(|| shown?.cells(Reading::is_adjective).gender());
        if is_changed {
            agree_after(nouns, &mut phrase.words[head + 1..], core - head - 1, &noun);
        }
    }
    for word in phrase.words[..head].iter_mut().filter(|word| !language.is_stop_word(word)) {
        agree_before(language, word, &noun, is_changed);
    }
    phrase.words[head] = noun.text;
    noun.gender
}

/// The last word, or in a language of closed compounds the last before any number.
fn last_noun(language: &Language, core: &[String]) -> usize {
    let last_word = core.iter().rposition(|word| word.contains(char::is_alphabetic));
    last_word.filter(|_| language.rules.closed_compounds).unwrap_or(core.len() - 1)
}

/// The first word that does not modify the next, and the cells that its modifiers leave it.
fn first_noun(language: &Language, core: &[String]) -> (usize, Cells) {
    let mut cells = Cells::ALL;
    for (place, pair) in core.windows(2).enumerate() {
        let (own, next) = (readings(language, &pair[0]), readings(language, &pair[1]));
        let as_modifier = own.cells(Reading::is_adjective) & cells;
        let may_lead = |reading: Reading| {
            reading.is_adjective() && language.rules.leading_adjectives.contains(&reading.lemma(&pair[0]))
        };
        let modifies = match language.rules.cases {
            true => {
                let is_plural_noun = own.first().is_some_and(|reading| reading.kind == Kind::PluralNoun);
                !is_plural_noun && as_modifier.meets(next.cells(|_| true))
            }
            false => {
                (own.iter().any(may_lead) || !own.iter().any(Reading::is_noun))
                    && as_modifier.meets(next.cells(Reading::is_noun))
            }
        };
        if !modifies {
            return (place, cells);
        }
        cells = as_modifier;
    }
    (core.len() - 1, cells)
}

fn agree_before(language: &Language, word: &mut String, noun: &Noun, is_changed: bool) {
    let (before, last) = split_last_part(word);
    // A word without an ending may be an adverb or a loan, as in "frei verfügbare Software" and "open source".
    let is_bare = |reading: &Reading| language.rules.closed_compounds && reading.lemma(last) == last;
    let fits = |reading: &Reading| noun.cells.is_empty() || reading.cells.meets(noun.cells);
    let adjective = readings(language, last).iter().find(|r| r.is_adjective() && fits(r) && !is_bare(r));
    let Some(adjective) = adjective.filter(|_| last.starts_with(char::is_lowercase)) else { return };
    let is_cited =
        Gender::ALL.into_iter().any(|gender| adjective.agreeing(last, Column::of(gender, false)) == last);
    let column = match noun.column() {
        Some(column) => column,
        None if is_cited && !is_changed => return,
        // The noun is a loan of unknown gender. Most of those are neuter in German.
        None if language.rules.capitalised_nouns => Column::Neuter,
        None => Column::of(adjective.cells.gender().unwrap_or(Gender::Masculine), false),
    };
    *word = [before, &adjective.agreeing(last, column)].concat();
}

/// Makes the words after a head singular, as it has become. The first `direct` of them precede any preposition.
fn agree_after(nouns: &Nouns, words: &mut [String], direct: usize, head: &Noun) {
    let language = nouns.language;
    let plural = Cells(1 << Column::MasculinePlural as u32 | 1 << Column::FemininePlural as u32);
    let head_cells = if head.cells.is_empty() { plural } else { head.cells };
    // The cells of the nearest noun after a preposition, which has the first claim on an adjective.
    let mut nearer: Option<Cells> = None;
    for (place, word) in words.iter_mut().enumerate() {
        if language.is_stop_word(word) || !word.starts_with(char::is_lowercase) {
            nearer = if language.is_stop_word(word) { None } else { Some(Cells::ALL) };
            continue;
        }
        let own = readings(language, word);
        let adjective = own.iter().find(|reading| reading.is_adjective() && reading.cells.meets(head_cells));
        let belongs =
            |reading: &Reading| place < direct || nearer.is_some_and(|cells| !cells.meets(reading.cells));
        if let Some(adjective) = adjective.filter(belongs) {
            let gender = head.gender.or(adjective.cells.gender()).unwrap_or(Gender::Masculine);
            *word = adjective.agreeing(word, Column::of(gender, head.plural));
        } else if place < direct {
            // A noun in apposition, as in "cartes mères".
            *word = nouns.cite(word, plural).text;
        } else if nearer.is_none() {
            nearer = Some(own.cells(Reading::is_noun)).filter(|cells| !cells.is_empty()).or(Some(Cells::ALL));
        }
    }
}
