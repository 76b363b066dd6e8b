//! Seeds as the user gave them, tidied and checked.

use std::collections::BTreeMap;

use crate::corpus::Corpus;
use crate::error::some_of;
use crate::error::{Error, Result};
use crate::vectors::SubjectId;

/// The category of seeds that are given none: "more like these".
const UNNAMED: &str = "match";
/// Marks a seed as an example of no category.
pub const NONE: &str = "none";
/// Work grows with the cube of the number of seeds.
pub(super) const MOST_SEEDS: usize = 5000;

pub(super) struct Seed {
    pub text: String,
    pub subject: SubjectId,
    /// Places in the list of categories.
    pub categories: Vec<usize>,
    /// Whether it only stands in for the seeds of a category that has none.
    pub is_guess: bool,
}

/// The categories in alphabetical order, and the seeds likewise, so that their order in a file cannot matter.
pub(super) fn tidy(
    corpus: &Corpus,
    given: &[(String, String)],
    subjects: &[SubjectId],
) -> Result<(Vec<String>, Vec<Seed>)> {
    let named = given.iter().any(|(_, category)| !category.is_empty());
    if !named && !given.is_empty() {
        corpus.notice(format!("no seed has a category, so all are taken as examples of one, `{UNNAMED}`"));
    }
    let unlabelled: Vec<&String> =
        given.iter().filter(|(_, category)| named && category.is_empty()).map(|(text, _)| text).collect();
    if !unlabelled.is_empty() {
        corpus.notice(format!("seeds without a category are left out: {}", some_of(&unlabelled)));
    }
    let labelled = || given.iter().zip(subjects).filter(|((_, category), _)| !named || !category.is_empty());
    let name = |category: &str| if named { category.to_string() } else { UNNAMED.to_string() };

    let mut spellings = BTreeMap::<String, BTreeMap<String, usize>>::new();
    for ((_, category), _) in labelled().filter(|((_, category), _)| !category.eq_ignore_ascii_case(NONE)) {
        *spellings.entry(name(category).to_lowercase()).or_default().entry(name(category)).or_default() += 1;
    }
    let mut seeds = BTreeMap::<SubjectId, Seed>::new();
    for ((text, category), &subject) in labelled() {
        let seed = seeds.entry(subject).or_insert_with(|| Seed {
            text: text.clone(),
            subject,
            categories: Vec::new(),
            is_guess: false,
        });
        seed.categories.extend(spellings.keys().position(|known| *known == name(category).to_lowercase()));
        seed.categories.sort_unstable();
        seed.categories.dedup();
    }
    let commonest = |spellings: BTreeMap<String, usize>| {
        spellings.into_iter().max_by_key(|&(_, count)| count).map(|(name, _)| name)
    };
    let categories: Vec<String> = spellings.into_values().filter_map(commonest).collect();
    if categories.is_empty() {
        return Err(Error::Examples("there are no seeds: list some terms, each with its category".into()));
    }
    if seeds.len() > MOST_SEEDS {
        return Err(Error::Examples(format!("there are {} seeds; give at most {MOST_SEEDS}", seeds.len())));
    }
    let mut seeds: Vec<Seed> = seeds.into_values().collect();
    seeds.sort_by_cached_key(|seed| seed.text.to_lowercase());
    let several: Vec<&String> =
        seeds.iter().filter(|seed| seed.categories.len() > 1).map(|seed| &seed.text).collect();
    if !several.is_empty() {
        corpus.notice(format!("seeds with several categories count for each of them: {}", some_of(&several)));
    }
    Ok((categories, seeds))
}

/// Drops the seeds that are not `usable`, and says so. `place` is where a usable one occurs.
pub(super) fn retain(
    corpus: &Corpus,
    seeds: &mut Vec<Seed>,
    place: &str,
    usable: impl Fn(SubjectId) -> bool,
) -> Result<()> {
    let missing: Vec<String> =
        seeds.extract_if(.., |seed| !usable(seed.subject)).map(|seed| seed.text).collect();
    if seeds.iter().all(|seed| seed.categories.is_empty()) {
        return Err(Error::Examples(format!(
            "none of the seeds occurs {place} ({}); check their spelling and the language",
            some_of(&missing)
        )));
    }
    if !missing.is_empty() {
        corpus.notice(format!("seeds that never occur {place} are left out: {}", some_of(&missing)));
    }
    Ok(())
}
