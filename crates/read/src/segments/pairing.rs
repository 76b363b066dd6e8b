//! Picks a source and its translation from each unit.

use std::collections::BTreeSet;

use super::unit::{Unit, Visit};
use crate::error::{Result, unreadable};
use crate::language::LanguageTag;
use crate::output::{Item, Output};

/// How many of a file's languages a message lists.
const LISTED: usize = 30;

/// A segment and its translation, as prose: without codes, and with `…` for each placeholder.
#[non_exhaustive]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The text in the source language.
    pub source: String,
    /// The text in the target language.
    pub target: String,
    /// The file's path as given, and then any member or sheet.
    pub document: String,
    /// The line or row at which the unit starts, from 1.
    pub line: usize,
    /// The unit's own id, if it has one.
    pub id: Option<String>,
    /// The language of the target, which is empty if neither the file nor the caller names it.
    pub target_language: LanguageTag,
}

impl Item for Pair {
    fn text_bytes(&self) -> usize {
        self.source.len() + self.target.len()
    }
}

/// The languages to pair.
pub(crate) struct Direction {
    pub source: LanguageTag,
    /// Without one, each file's first other language.
    pub target: Option<LanguageTag>,
}

/// Pairs the units that `read_units` gives.
pub(crate) fn read(
    name: &str,
    direction: &Direction,
    output: &mut Output<Pair>,
    read_units: impl FnOnce(Visit) -> Result,
) -> Result {
    let (mut target, mut found, mut has_pairs) = (direction.target.clone(), BTreeSet::new(), false);
    read_units(&mut |unit| {
        if target.is_none() {
            target = other_language(&unit, &direction.source);
        }
        for pair in target.iter().flat_map(|target| pairs(name, &unit, &direction.source, target)) {
            has_pairs = true;
            output.emit(pair)?;
        }
        if !has_pairs {
            found.extend(unit.variants.into_iter().map(|variant| variant.language));
        }
        Ok(())
    })?;
    if has_pairs {
        return Ok(());
    }
    let found: Vec<_> =
        found.iter().map(LanguageTag::as_str).filter(|tag| !tag.is_empty()).take(LISTED).collect();
    let target = target
        .filter(|tag| !tag.as_str().is_empty())
        .map_or("another language".to_owned(), |tag| tag.to_string());
    Err(unreadable(format!(
        "no translated segments from {} to {target} (its languages: {}); check --lang and --to",
        direction.source,
        if found.is_empty() { "not stated".to_owned() } else { found.join(", ") }
    )))
}

fn other_language(unit: &Unit, source: &LanguageTag) -> Option<LanguageTag> {
    let taken = unit.find(source, None)?;
    let others = unit.variants.iter().enumerate().filter(|&(index, _)| index != taken);
    others.map(|(_, variant)| &variant.language).min_by_key(|tag| tag.is_same_language(source)).cloned()
}

/// The places of the source and the target. Between regions of one language, the side that names its
/// region chooses first.
fn choose(unit: &Unit, source: &LanguageTag, target: &LanguageTag) -> Option<(usize, usize)> {
    if source.is_same_language(target) && target.as_str() != target.language() {
        let to = unit.find(target, None).filter(|&to| unit.variants[to].language != *source)?;
        return Some((unit.find(source, Some(to))?, to));
    }
    let from = unit.find(source, None)?;
    Some((from, unit.find(target, Some(from))?))
}

fn pairs(name: &str, unit: &Unit, source: &LanguageTag, target: &LanguageTag) -> Vec<Pair> {
    let Some((from, to)) = choose(unit, source, target).filter(|&(from, to)| !unit.is_copy(from, to)) else {
        return Vec::new();
    };
    let (original, translation) = (&unit.variants[from].segment, &unit.variants[to].segment);
    let mut texts = vec![(&original.text, &translation.text)];
    // Nothing but their order would say which of several subflows belong together.
    if let ([one], [other]) = (&original.subflows[..], &translation.subflows[..]) {
        texts.push((one, other));
    }
    let stated = &unit.variants[to].language;
    let pair = |(original, translation): (&String, &String)| Pair {
        source: unit.prose(from, original),
        target: unit.prose(to, translation),
        document: name.to_owned(),
        line: unit.line,
        id: unit.id.clone(),
        target_language: if stated.as_str().is_empty() { target } else { stated }.clone(),
    };
    texts.into_iter().map(pair).filter(|pair| !pair.source.is_empty() && !pair.target.is_empty()).collect()
}
