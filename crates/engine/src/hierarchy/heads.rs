//! The shorter phrases that a term is a kind of by its very build.

use termhood_lang::{HeadSide, Language};
use termhood_meaning::{covers, similarity, vector};

use super::phrase::{Phrase, Role, Word};

/// The fewest bytes of either part of a compound: three letters, or one Chinese character.
const SHORTEST_PART: usize = 3;
/// A compound's first part must be a word of at least this Zipf value, unless it is long enough to be a compound.
const KNOWN_WORD: f32 = 2.5;
const LONG_PART: usize = 8;
/// What may join a compound's parts.
const JOINTS: [&str; 5] = ["", "s", "e", "n", "en"];
/// How like its last part a word must be to be a kind of it: a *password* is no word, nor a *Datenbank* a bank.
/// The bar is lower where most long words are compounds.
const LIKE_ITS_PART: f32 = 0.5;
const LIKE_ITS_PART_IF_USUAL: f32 = 0.3;

/// The keys of the phrase's parts that keep its head, longest first.
pub(super) fn broader_keys(language: &Language, phrase: &Phrase) -> Vec<String> {
    let (words, head) = (&phrase.words[..], phrase.head);
    let mut keys = Vec::new();
    for end in (head + 1..=words.len()).rev().filter(|&end| may_end(words, head, end)) {
        keys.extend(
            (0..=head).filter(|&at| may_start(words, at)).map(|start| Phrase::key(&words[start..end])),
        );
        if may_start(words, head) {
            let rest = Phrase::key(&words[head + 1..end]);
            keys.extend(last_parts(language, &words[head].fold).map(|part| part.replace(' ', "") + &rest));
        }
    }
    let whole = Phrase::key(words);
    keys.retain(|key| *key != whole);
    keys.sort_by_key(|key| std::cmp::Reverse(key.len()));
    // Both nouns of "profit and loss" are heads, and it is a kind of neither.
    let beside_head = if language.rules().head == HeadSide::First { head + 1 } else { head.wrapping_sub(1) };
    let is_pair = words.get(beside_head).is_some_and(|word| word.role == Role::Joint);
    if is_pair { Vec::new() } else { keys }
}

/// Not with the second of two joined words, nor after a negation.
fn may_start(words: &[Word], start: usize) -> bool {
    start == 0 || words[start].role == Role::Content && words[start - 1].role == Role::Content
}

/// A complement is kept or dropped whole: a *rate of return on capital* is a *rate of return*, but the
/// *cost of water treatment* is no *cost of water*.
fn may_end(words: &[Word], head: usize, end: usize) -> bool {
    let in_complement = words[head..end].iter().any(|word| word.role == Role::Linker);
    words.get(end).is_none_or(|next| match next.role {
        Role::Linker => true,
        Role::Joint => false,
        Role::Content | Role::Negation => !in_complement,
    })
}

/// The last parts of a hyphenated word or a compound.
fn last_parts<'a>(language: &'a Language, fold: &'a str) -> impl Iterator<Item = &'a str> {
    let rules = language.rules();
    let is_part = move |&(first, last): &(&str, &str)| {
        let modifier = first.trim_end().rsplit(' ').next().unwrap_or(first);
        if rules.negating_prefixes.iter().any(|prefix| prefix == modifier) || last.starts_with(' ') {
            return false;
        }
        if first.ends_with(' ') {
            return rules.head == HeadSide::Last;
        }
        let mut stems = JOINTS.iter().filter_map(|joint| modifier.strip_suffix(joint));
        let is_word =
            stems.any(|stem| stem.len() >= SHORTEST_PART && language.usage(stem).zipf >= KNOWN_WORD);
        let bar = if rules.closed_compounds { LIKE_ITS_PART_IF_USUAL } else { LIKE_ITS_PART };
        (is_word || modifier.len() >= LONG_PART)
            && last.len() >= SHORTEST_PART
            && covers(language.code())
            && vector(fold).zip(vector(last)).is_some_and(|(whole, part)| similarity(&whole, &part) >= bar)
    };
    fold.char_indices().skip(1).map(|(cut, _)| fold.split_at(cut)).filter(is_part).map(|(_, last)| last)
}
