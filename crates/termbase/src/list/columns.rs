//! Finds a table's header, and which column holds what.

use std::collections::{HashMap, HashSet};

use termhood_read::Options;
use termhood_read::plumbing::{HEADER_LINES, Record, Result, chosen_language, unreadable};
use unicode_normalization::UnicodeNormalization;

use super::names::{Role, decision, mistyped, role};
use super::row::{ListKind, Row};

#[derive(Default)]
struct Columns {
    term: usize,
    variants: Option<usize>,
    preferred: Option<usize>,
    category: Option<usize>,
    decision: Option<usize>,
    definition: Option<usize>,
}

pub(super) fn rows(records: &[Record], kind: ListKind, options: &Options) -> Result<Vec<Row>> {
    let header = header(records, kind);
    let body = &records[header.map_or_else(|| title_rows(records, kind), |at| at + 1)..];
    if body.is_empty() {
        return Ok(Vec::new());
    }
    let header = header.map(|at| &records[at]);
    let columns = match header {
        Some(header) => by_name(header, body, kind, options)?,
        None => by_content(body, kind)?,
    };
    if values(body, columns.term).next().is_none() {
        return Err(unreadable(format!(
            "column {}, which should hold the terms, is empty",
            columns.term + 1
        )));
    }
    let width = header.map_or_else(|| usual_width(body), |header| header.cells.len());
    let mut rows = Vec::new();
    for record in body {
        // Lists joined end to end repeat their header. In one column it may be a term.
        if header.is_some_and(|header| header.filled() > 1 && header.cells == record.cells) {
            continue;
        }
        let is_optional = header.is_none() && kind != ListKind::Seeds;
        if !is_optional && record.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(unreadable(format!(
                "line {}: more than the {width} columns of the other rows; \
                 put quotation marks around a cell that holds the separator",
                record.line
            )));
        }
        let row = columns.row(record, kind)?;
        if !row.term.is_empty() && (kind != ListKind::Seeds || row.decision != Some(false)) {
            rows.push(row);
        }
    }
    unify_categories(&mut rows);
    Ok(rows)
}

/// Gives `Metal`, `metal` and `metal.` the spelling that the list uses most, so that they are one category.
fn unify_categories(rows: &mut [Row]) {
    let key =
        |category: &str| category.nfkc().collect::<String>().to_lowercase().trim_end_matches('.').to_owned();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for category in rows.iter().filter_map(|row| row.category.as_ref()) {
        *counts.entry(category.nfc().collect()).or_default() += 1;
    }
    // Of spellings used equally often, lower case sorts last and wins.
    let mut spellings: Vec<_> = counts.into_iter().map(|(spelling, count)| (count, spelling)).collect();
    spellings.sort();
    let usual: HashMap<_, _> =
        spellings.into_iter().map(|(_, spelling)| (key(&spelling), spelling)).collect();
    for category in rows.iter_mut().filter_map(|row| row.category.as_mut()) {
        if let Some(spelling) = usual.get(&key(category)) {
            category.clone_from(spelling);
        }
    }
}

impl Columns {
    fn row(&self, record: &Record, kind: ListKind) -> Result<Row> {
        let cell = |column: Option<usize>| column.map_or("", |column| record.cell(column));
        let filled = |column| Some(cell(column).to_owned()).filter(|text| !text.is_empty());
        let stated = cell(self.decision);
        let decision = match decision(stated) {
            None if kind == ListKind::Labels => {
                let line = record.line;
                return Err(unreadable(format!(
                    "line {line}: {stated:?} is not a decision; write accept or reject, or leave it empty"
                )));
            }
            known => known.flatten(),
        };
        let variants = cell(self.variants).split(" | ").filter(|variant| !variant.is_empty());
        Ok(Row {
            term: record.cell(self.term).to_owned(),
            variants: variants.map(str::to_owned).collect(),
            preferred: filled(self.preferred),
            category: filled(self.category),
            decision,
            definition: filled(self.definition),
            line: record.line,
        })
    }
}

/// The index of the header, which may lie under title rows.
pub(super) fn header(records: &[Record], kind: ListKind) -> Option<usize> {
    let one_column = records.iter().all(|record| record.filled() == 1);
    (0..records.len().min(HEADER_LINES)).find(|&at| {
        let (above, record, below) = (&records[..at], &records[at], &records[at + 1..]);
        let roles: Vec<_> = record.cells.iter().filter_map(|cell| role(cell, kind)).collect();
        let names_term = roles.contains(&Role::Term);
        let after_gap = above.last().is_some_and(|last| last.line + 1 < record.line) && at <= 4;
        if one_column {
            let names_column = names_term
                || (at == 0 && record.cell(0).eq_ignore_ascii_case("category") && kind == ListKind::Seeds);
            return names_column && (after_gap || above.iter().all(looks_like_title));
        }
        // A value that comes again further down is data, such as the seed "term" in the category "class".
        let recurs = record.cells.iter().enumerate().any(|(column, cell)| {
            !cell.is_empty()
                && !matches!(role(cell, kind), Some(Role::Term | Role::Entry))
                && below
                    .iter()
                    .take(1000)
                    .any(|other| other.cell(column) == cell && other.cells != record.cells)
        });
        let is_label = kind == ListKind::Labels
            && !roles.contains(&Role::Decision)
            && record
                .cells
                .iter()
                .skip(1)
                .any(|cell| role(cell, kind) != Some(Role::Term) && decision(cell).flatten().is_some());
        let is_first = after_gap || above.iter().all(|title| title.filled() < record.filled().max(2));
        let names_value = roles.iter().any(|role| matches!(role, Role::Category | Role::Decision));
        let names_two = roles.len() > 1;
        let is_clear = names_term && roles.iter().any(|role| matches!(role, Role::Category | Role::Other));
        let is_likely = is_first && (names_term || names_two || (names_value && record.filled() > 1));
        !recurs && !is_label && (is_clear || is_likely)
    })
}

fn looks_like_title(record: &Record) -> bool {
    record.cells.iter().any(|cell| {
        let words = cell.to_lowercase();
        cell.starts_with('#')
            || cell.contains(':')
            || cell.split(' ').count() > 3
            || ["list", "terms", "glossary", "export"].iter().any(|word| words.contains(word))
    })
}

/// How many rows at the top of a list without a header are titles or comments.
fn title_rows(records: &[Record], kind: ListKind) -> usize {
    let comments = records.iter().take_while(|record| record.cell(0).starts_with("# ")).count();
    let rest = &records[comments..];
    let short = rest.iter().take_while(|record| record.filled() == 1).count();
    let is_title = (1..rest.len().min(4)).contains(&short)
        && rest[short..].iter().all(|record| record.filled() > 1)
        && (rest[short - 1].line + 1 < rest[short].line
            || (kind != ListKind::Labels && rest[..short].iter().all(looks_like_title)));
    comments + if is_title { short } else { 0 }
}

fn usual_width(body: &[Record]) -> usize {
    let mut widths: Vec<_> = body.iter().map(|record| record.cells.len()).collect();
    widths.sort_unstable();
    widths[widths.len() / 2].max(2)
}

fn values(body: &[Record], column: usize) -> impl Iterator<Item = &str> {
    body.iter().map(move |record| record.cell(column)).filter(|cell| !cell.is_empty())
}

fn distinct(body: &[Record], column: usize) -> usize {
    values(body, column).collect::<HashSet<_>>().len()
}

fn has_words(body: &[Record], column: usize) -> bool {
    values(body, column).any(|cell| cell.chars().any(char::is_alphabetic))
}

/// Whether a column counts the rows, perhaps under a header that is not known.
fn is_numbering(body: &[Record], column: usize) -> bool {
    body.len() > 2 && values(&body[1..], column).all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
}

fn has_decisions(body: &[Record], column: usize) -> bool {
    values(body, column).filter(|cell| decision(cell).is_some()).count() * 2 > values(body, column).count()
}

fn by_name(header: &Record, body: &[Record], kind: ListKind, options: &Options) -> Result<Columns> {
    let roles: Vec<_> = header.cells.iter().map(|cell| role(cell, kind).or_else(|| mistyped(cell))).collect();
    let find = |wanted: Role| roles.iter().position(|&role| role == Some(wanted));
    let fail = |problem: &str| {
        unreadable(format!("line {}: the header ({}) {problem}", header.line, header.cells.join(", ")))
    };
    let is_language = |role: &Option<Role>| matches!(role, Some(Role::Language(_)));
    let in_language = |role: &Option<Role>| match (role, chosen_language(options)) {
        (Some(Role::Language(code)), Some(wanted)) => wanted.to_lowercase().starts_with(code),
        _ => is_language(role),
    };
    let unknown: Vec<_> = (0..roles.len()).filter(|&column| roles[column].is_none()).collect();
    let term = find(Role::Term)
        .or_else(|| roles.iter().position(in_language))
        .or_else(|| find(Role::Entry))
        .or_else(|| unknown.iter().copied().find(|&column| has_words(body, column)))
        .or_else(|| header.cells.iter().position(|cell| cell.eq_ignore_ascii_case("source")))
        .ok_or_else(|| fail("has no column of terms; name one \"term\", or choose a language with --lang"))?;
    // Of two columns that could hold the same thing, such as `type` and `category`, the very name wins.
    let choose = |wanted: Role, name: &str, needed: bool| {
        let named: Vec<usize> = (0..roles.len()).filter(|&column| roles[column] == Some(wanted)).collect();
        match named.iter().find(|&&column| header.cells[column].to_lowercase().starts_with(name)) {
            None if named.len() > 1 && needed => {
                Err(fail(&format!("has several columns that could hold the {name}; name one \"{name}\"")))
            }
            exact => Ok(exact.or(named.first()).copied()),
        }
    };
    let spare = || unknown.iter().copied().filter(|&column| column != term);
    let mut columns = Columns {
        term,
        variants: find(Role::Variants),
        preferred: find(Role::Preferred),
        category: choose(Role::Category, "category", kind != ListKind::Terms)?,
        decision: choose(Role::Decision, "decision", kind == ListKind::Labels)?,
        definition: choose(Role::Definition, "definition", false)?,
    };
    if kind == ListKind::Labels && columns.decision.is_none() {
        let column = spare().find(|&column| has_decisions(body, column));
        columns.decision = Some(column.ok_or_else(|| fail("has no decisions; name a column \"decision\""))?);
    }
    if kind == ListKind::Seeds && columns.category.is_none() {
        let mut worded = spare().filter(|&column| has_words(body, column));
        let is_unclear = if roles.contains(&Some(Role::Other)) {
            // A wide export has all kinds of column, and there only one whose values recur can hold categories.
            worded.any(|column| distinct(body, column) * 2 <= values(body, column).count())
        } else {
            columns.category = worded.next();
            worded.next().is_some()
        };
        if is_unclear {
            return Err(fail("does not say which column holds the categories; name it \"category\""));
        }
    }
    Ok(columns)
}

fn by_content(body: &[Record], kind: ListKind) -> Result<Columns> {
    let width = body.iter().take(1000).map(|record| record.cells.len()).max().unwrap_or(0).min(64);
    let used: Vec<_> = (0..width).filter(|&column| values(body, column).next().is_some()).collect();
    // Row numbers, or decisions, may stand before the terms.
    let holds_terms = |&column: &usize| {
        has_words(body, column)
            && !is_numbering(body, column)
            && !(kind == ListKind::Labels && has_decisions(body, column))
    };
    let term = used.iter().copied().find(holds_terms).or(used.first().copied()).unwrap_or(0);
    let after = used.iter().copied().filter(|&column| column > term);
    let mut columns = Columns { term, ..Columns::default() };
    match kind {
        ListKind::Terms if body.len() == 1 && after.clone().filter(|&c| has_words(body, c)).count() > 1 => {
            return Err(unreadable("one row of several cells; put each term on a line of its own"));
        }
        ListKind::Terms => {}
        ListKind::Seeds => {
            columns.category =
                after.clone().find(|&column| has_words(body, column)).or_else(|| after.clone().next());
            if columns.category.is_some_and(|category| body[0].cell(category).is_empty()) {
                return Err(unreadable(format!(
                    "line {}: {:?} has no category; remove it if it is a title, or add a header",
                    body[0].line,
                    body[0].cell(term)
                )));
            }
            let distinct = |column| distinct(body, column);
            if columns
                .category
                .is_some_and(|category| distinct(category) > distinct(term) * 2 && body.len() > 4)
            {
                return Err(unreadable(
                    "the categories seem to come before the terms; add a header that names \"category\" and \"term\"",
                ));
            }
            let is_one_each = |category| distinct(category) == values(body, category).count();
            let is_wide = body.len() > 2 && after.filter(|&column| has_words(body, column)).count() > 1;
            if columns
                .category
                .is_some_and(|category| (is_wide || distinct(category) > 5) && is_one_each(category))
            {
                return Err(unreadable(
                    "no two rows have the same category, as if each category had a column; put all the terms \
                     in one column and their categories in the next, under the header \"term\", \"category\"",
                ));
            }
        }
        ListKind::Labels => {
            let before = used.iter().copied().filter(|&column| column < term);
            let column = after.clone().chain(before).find(|&column| has_decisions(body, column));
            let column = column.or(after.clone().next()).ok_or_else(|| {
                unreadable("no decisions; add a column that says accept or reject beside each term")
            })?;
            let mut rest = after.filter(|&other| other != column && has_words(body, other));
            (columns.decision, columns.category, columns.definition) =
                (Some(column), rest.next(), rest.next());
        }
    }
    Ok(columns)
}
