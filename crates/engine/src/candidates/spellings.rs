//! Chooses how a term is shown from the ways in which it is written.

use std::cmp::Reverse;

use compact_str::CompactString;
use smallvec::SmallVec;
use termhood_lang::{Language, lower};

use super::tally::{GLUE, Spelling};

/// A term's spellings, commonest first. Of those that differ only in case, the one that writers choose
/// inside a sentence stands for all.
pub(super) fn distinct<'a>(language: &Language, spellings: &'a [Spelling]) -> SmallVec<[&'a str; 4]> {
    if let [only] = spellings {
        return SmallVec::from_slice(&[only.text.as_str()]);
    }
    let mut by_case: Vec<(String, &Spelling)> =
        spellings.iter().map(|s| (lower(&shown(&s.text)), s)).collect();
    // Small letters sort after capitals, so the reversed text prefers them in a tie.
    by_case.sort_unstable_by(|(a, x), (b, y)| {
        a.cmp(b).then_with(|| (y.cased, y.count, &y.text).cmp(&(x.cased, x.count, &x.text)))
    });
    let total = |group: &[(String, &Spelling)]| group.iter().map(|(_, spelling)| spelling.count).sum::<u32>();
    let groups = by_case.chunk_by(|a, b| a.0 == b.0);
    let mut ranked: Vec<_> =
        groups.map(|group| (Reverse(total(group)), group[0].0.len(), group[0].1.text.as_str())).collect();
    // Of forms that are equally common a long form comes before its short form, then the uninflected, then the
    // shortest.
    let is_short = |text: &str| !text.contains(' ') && text.chars().filter(|c| c.is_uppercase()).count() > 1;
    let inflected = |text: &str| {
        tokens(text).filter(|token| language.fold(token, true) != lower(token).replace('-', " ")).count()
    };
    let tie = |text: &str| (is_short(text), inflected(text));
    ranked.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| (tie(a.2), a).cmp(&(tie(b.2), b))));
    ranked.into_iter().map(|(_, _, text)| text).collect()
}

pub(super) fn shown(spelling: &str) -> CompactString {
    if spelling.contains(GLUE) { spelling.split(GLUE).collect() } else { spelling.into() }
}

pub(super) fn tokens(spelling: &str) -> impl Iterator<Item = &str> {
    spelling.split([' ', GLUE])
}
