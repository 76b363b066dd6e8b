//! Reads the body of a table, and settles what depends on all of its rows.

use std::collections::{HashMap, HashSet};

use termhood_read::plumbing::{LanguageTag, Merged, Record, Result, no_such_language, unreadable};
use unicode_normalization::UnicodeNormalization;

use crate::list::headings::Field;
use crate::list::listed::{Listed, ListedConcept, UNKNOWN_LANGUAGE, absorb};
use crate::list::row::ListKind;
use crate::list::table::entry::Entries;
use crate::list::table::profile::{usual_width, values};
use crate::list::table::{asides, columns, header};

#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    /// Text, in which a cell too many may be a separator that was meant as part of a term.
    Delimited,
    Sheet(&'a [Merged]),
}

/// Adds a table's entries to `listed`.
pub(super) fn read(
    records: &[Record],
    shape: Shape,
    kind: ListKind,
    wanted: Option<&LanguageTag>,
    listed: &mut Listed,
) -> Result {
    listed.language = wanted.map_or(UNKNOWN_LANGUAGE, LanguageTag::as_str).to_owned();
    let header = header::find(records, kind);
    let body = &records[header.map_or_else(|| header::title_rows(records, kind), |at| at + 1)..];
    if body.is_empty() {
        return Ok(());
    }
    let header = header.map(|at| &records[at]);
    let columns = match header {
        Some(header) => columns::by_name(header, body, kind, wanted)?,
        None => columns::by_content(body, kind)?,
    };
    if values(body, columns.term).next().is_none() {
        return Err(unreadable(format!(
            "column {}, which should hold the terms, is empty",
            columns.term + 1
        )));
    }
    let language = columns.language.as_ref().map_or_else(|| listed.language.clone(), LanguageTag::to_string);
    let reader = Entries { columns: &columns, header, kind, language: &language };
    let width = header.map_or_else(|| usual_width(body), |header| header.cells.len());
    let has_fixed_width = header.is_some() || kind == ListKind::Seeds;
    let banners = banners(shape, width);
    let mut entries = Vec::new();
    for record in body {
        // Lists joined end to end repeat their header. In one column it may be a term.
        if header.is_some_and(|header| header.filled() > 1 && header.cells == record.cells) {
            continue;
        }
        if record.filled() == 1 && banners.contains(&record.line) {
            listed.ignore(format!("the heading across row {}", record.line));
            continue;
        }
        let overflows = has_fixed_width && record.cells.iter().skip(width).any(|cell| !cell.is_empty());
        let entry = match shape {
            _ if !overflows => reader.read(record)?,
            Shape::Sheet(_) => {
                listed.ignore(asides::note_in(record.line));
                reader.read(&Record { line: record.line, cells: record.cells[..width].to_vec() })?
            }
            Shape::Delimited => {
                return Err(unreadable(format!(
                    "line {}: more than the {width} columns of the other rows; \
                     put quotation marks around a cell that holds the separator",
                    record.line
                )));
            }
        };
        entries.extend(entry);
    }
    listed.language = language.clone();
    if columns.find(Field::Tag).is_some() {
        entries = in_one_language(entries, wanted, listed)?;
    }
    let is_seed = |entry: &ListedConcept| {
        entry.row.decision != Some(false) && entry.concept.headword(&entry.language).is_some()
    };
    listed.entries.extend(entries.into_iter().filter(|entry| kind != ListKind::Seeds || is_seed(entry)));
    Ok(())
}

/// The rows that are one cell across the whole table, as the heading of a section is.
fn banners(shape: Shape, width: usize) -> HashSet<usize> {
    let Shape::Sheet(merged) = shape else { return HashSet::new() };
    let is_across =
        |range: &&Merged| width > 1 && range.columns.clone().count() > 1 && range.columns.end() + 1 >= width;
    merged.iter().filter(is_across).map(|range| *range.lines.start()).collect()
}

/// Where each row states its language, those of other languages join the entry that has their id.
fn in_one_language(
    entries: Vec<ListedConcept>,
    wanted: Option<&LanguageTag>,
    listed: &mut Listed,
) -> Result<Vec<ListedConcept>> {
    let mut seen = HashSet::new();
    let tags = entries.iter().map(|entry| &entry.language).filter(|tag| seen.insert(*tag));
    let offered: Vec<_> = tags.map(|tag| LanguageTag::new(tag)).collect();
    let Some(wanted) = wanted.or(offered.first()) else { return Ok(entries) };
    let best = wanted.best_among(&offered).ok_or_else(|| no_such_language(wanted.as_str(), &offered))?;
    listed.language = best.to_string();
    let is_exact = best == wanted && best.as_str() != best.language();
    let is_source = |entry: &ListedConcept| {
        if is_exact {
            entry.language == best.as_str()
        } else {
            entry.language.split('-').next() == Some(best.language())
        }
    };
    let (mut own, foreign): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_source);
    let positions: HashMap<_, _> =
        own.iter().enumerate().rev().map(|(at, entry)| (entry.concept.id.clone(), at)).collect();
    for entry in foreign {
        match positions.get(&entry.concept.id) {
            Some(&at) => absorb(&mut own[at].concept, entry.concept),
            None => {
                listed.ignore(format!("the rows in {} that share no id with one in {best}", entry.language));
                listed.unlisted.push(entry.concept);
            }
        }
    }
    Ok(own)
}

pub(super) fn finish(listed: &mut Listed) {
    unify_categories(&mut listed.entries);
    link_broader(&mut listed.entries);
    let mut seen = HashSet::new();
    let headers = listed.entries.iter().flat_map(|entry| &entry.other).map(|(header, _)| header);
    let ignored: Vec<_> = headers
        .filter(|header| seen.insert(*header))
        .map(|header| format!("the column `{header}`"))
        .collect();
    ignored.into_iter().for_each(|column| listed.ignore(column));
}

/// Gives `Metal`, `metal` and `metal.` the spelling that the list uses most, so that they are one category.
fn unify_categories(entries: &mut [ListedConcept]) {
    let key =
        |category: &str| category.nfkc().collect::<String>().to_lowercase().trim_end_matches('.').to_owned();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for category in entries.iter().filter_map(|entry| entry.row.category.as_ref()) {
        *counts.entry(category.nfc().collect()).or_default() += 1;
    }
    // Of spellings used equally often, lower case sorts last and wins.
    let mut spellings: Vec<_> = counts.into_iter().map(|(spelling, count)| (count, spelling)).collect();
    spellings.sort();
    let usual: HashMap<_, _> =
        spellings.into_iter().map(|(_, spelling)| (key(&spelling), spelling)).collect();
    for entry in entries {
        for category in entry.row.category.iter_mut().chain(&mut entry.concept.categories) {
            if let Some(spelling) = usual.get(&key(category)) {
                category.clone_from(spelling);
            }
        }
    }
}

/// A table names a broader concept by its term, in any letter case.
fn link_broader(entries: &mut [ListedConcept]) {
    if entries.iter().all(|entry| entry.broader_terms.is_empty()) {
        return;
    }
    let spellings = |spell: fn(&str) -> String| -> HashMap<_, _> {
        entries.iter().rev().map(|entry| (spell(&entry.row.term), entry.concept.id.clone())).collect()
    };
    let (exact, any_case) = (spellings(str::to_owned), spellings(str::to_lowercase));
    for entry in entries {
        for (id, term) in entry.concept.broader.iter_mut().zip(&entry.broader_terms) {
            if let Some(listed) = exact.get(term).or_else(|| any_case.get(&term.to_lowercase())) {
                id.clone_from(listed);
            }
        }
    }
}
