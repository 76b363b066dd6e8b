//! Works out which column of a table holds what, by its name or else by its values.

use std::collections::HashMap;

use termhood_read::plumbing::{Fault, LanguageTag, Record, Result, no_such_language, unreadable};

use crate::list::headings::{Field, Heading, Side, heading, mistyped};
use crate::list::row::ListKind;
use crate::list::table::profile::{distinct, has_decisions, has_statuses, has_words, is_numbering, values};

/// How much of a table without a header is searched for its columns.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_COLUMNS: usize = 64;

pub(super) struct Columns {
    pub term: usize,
    /// The language that the term column's heading names.
    pub language: Option<LanguageTag>,
    /// What each column is read as. Those about the term's own language have no side.
    pub headings: Vec<Option<Heading>>,
}

impl Columns {
    /// The first column of a field, in the term's own language.
    pub fn find(&self, field: Field) -> Option<usize> {
        self.all(field).next()
    }

    fn all(&self, field: Field) -> impl Iterator<Item = usize> {
        let wanted = Some(Heading { field, side: Side::Unstated });
        (0..self.headings.len()).filter(move |&column| self.headings[column] == wanted)
    }

    fn set(&mut self, column: Option<usize>, field: Field) {
        if let Some(column) = column {
            self.headings[column] = Some(Heading { field, side: Side::Unstated });
        }
    }
}

pub(super) fn by_name(
    header: &Record,
    body: &[Record],
    kind: ListKind,
    language: Option<&LanguageTag>,
) -> Result<Columns> {
    let mut headings: Vec<_> =
        header.cells.iter().map(|cell| heading(cell, kind).or_else(|| mistyped(cell))).collect();
    give_repeats_their_language(&mut headings);
    let term = term_column(&headings, body, language).map_err(|offered| match language {
        Some(wanted) if !offered.is_empty() => no_such_language(wanted.as_str(), offered),
        _ => unclear(header, "has no column of terms; name one \"term\", or choose a language with --lang"),
    })?;
    let own = match &headings[term] {
        Some(Heading { side: Side::Language(tag), .. }) => Some(tag.clone()),
        _ => None,
    };
    for heading in headings.iter_mut().flatten() {
        if matches!(&heading.side, Side::Language(tag) if Some(tag) == own.as_ref().or(language)) {
            heading.side = Side::Unstated;
        }
    }
    let mut columns = Columns { term, language: own, headings };
    columns.set(Some(term), Field::Term);
    keep_one(
        &mut columns,
        header,
        Field::Category,
        "category",
        matches!(kind, ListKind::Seeds | ListKind::Labels),
    )?;
    keep_one(&mut columns, header, Field::Decision, "decision", kind == ListKind::Labels)?;
    keep_one(&mut columns, header, Field::Definition, "definition", false)?;
    match kind {
        ListKind::Labels => find_decisions(&mut columns, header, body)?,
        ListKind::Seeds => find_categories(&mut columns, header, body)?,
        ListKind::Terms | ListKind::Known | ListKind::Base => {}
    }
    Ok(columns)
}

fn unclear(header: &Record, problem: &str) -> Fault {
    unreadable(format!("line {}: the header ({}) {problem}", header.line, header.cells.join(", ")))
}

/// In "English, Status, German, Status" each status is about the language to its left.
fn give_repeats_their_language(headings: &mut [Option<Heading>]) {
    let mut counts = HashMap::<Heading, usize>::new();
    headings.iter().flatten().for_each(|heading| *counts.entry(heading.clone()).or_default() += 1);
    let mut side = Side::Unstated;
    for heading in headings.iter_mut().flatten() {
        if heading.holds_terms() {
            side = heading.side.clone();
        } else if heading.side == Side::Unstated && counts[heading] > 1 {
            heading.side = side.clone();
        }
    }
}

/// The column of terms, or else the languages that have one.
fn term_column(
    headings: &[Option<Heading>],
    body: &[Record],
    language: Option<&LanguageTag>,
) -> std::result::Result<usize, Vec<LanguageTag>> {
    let plain =
        |field| headings.iter().position(|heading| *heading == Some(Heading { field, side: Side::Unstated }));
    let has_translations = headings
        .iter()
        .flatten()
        .any(|heading| heading.field == Field::Language && heading.side != Side::Unstated);
    let tagged: Vec<(usize, &LanguageTag)> = (0..)
        .zip(headings)
        .filter_map(|(column, heading)| match heading {
            Some(heading @ Heading { side: Side::Language(tag), field })
                if heading.holds_terms() || (*field == Field::Source && has_translations) =>
            {
                Some((column, tag))
            }
            _ => None,
        })
        .collect();
    let tags = || tagged.iter().map(|&(_, tag)| tag);
    let best = language.map_or(tags().next(), |wanted| wanted.best_among(tags()));
    let in_language = tagged.iter().find(|&&(_, tag)| Some(tag) == best).map(|&(column, _)| column);
    // With two languages named and neither the one wanted, a column of remarks must not pass for the terms.
    let unnamed = (0..headings.len())
        .find(|&column| tagged.len() < 2 && headings[column].is_none() && has_words(body, column));
    let choices = [
        plain(Field::Term),
        in_language,
        plain(Field::Source).filter(|_| has_translations && tagged.len() < 2),
        plain(Field::Entry),
        unnamed,
        plain(Field::Source).filter(|_| tagged.is_empty()),
    ];
    choices.into_iter().flatten().next().ok_or_else(|| tags().cloned().collect())
}

/// Of two columns that could hold the same thing, such as `type` and `category`, the very name wins.
fn keep_one(columns: &mut Columns, header: &Record, field: Field, name: &str, is_needed: bool) -> Result {
    let named: Vec<_> = columns.all(field).collect();
    let exact = named.iter().find(|&&column| header.cells[column].to_lowercase().starts_with(name));
    if exact.is_none() && named.len() > 1 && is_needed {
        return Err(unclear(
            header,
            &format!("has several columns that could hold the {name}; name one \"{name}\""),
        ));
    }
    let kept = exact.or(named.first());
    named
        .iter()
        .filter(|&column| Some(column) != kept)
        .for_each(|&column| columns.set(Some(column), Field::Other));
    Ok(())
}

fn find_decisions(columns: &mut Columns, header: &Record, body: &[Record]) -> Result {
    if columns.find(Field::Decision).or(columns.find(Field::Status)).is_some() {
        return Ok(());
    }
    let is_spare = |column: usize| {
        columns.headings[column].as_ref().is_none_or(|heading| heading.field == Field::Confirmed)
    };
    let column = (0..columns.headings.len()).find(|&column| is_spare(column) && has_decisions(body, column));
    columns.set(column, Field::Decision);
    column.map(drop).ok_or_else(|| unclear(header, "has no decisions; name a column \"decision\""))
}

fn find_categories(columns: &mut Columns, header: &Record, body: &[Record]) -> Result {
    if columns.find(Field::Category).is_some() {
        return Ok(());
    }
    // Outside termhood's own tables, `kind` and `broader` are likely words for a seed's category.
    let is_own = columns.find(Field::Score).is_some();
    let is_spare = |heading: &Option<Heading>| {
        heading
            .as_ref()
            .is_none_or(|heading| !is_own && matches!(heading.field, Field::Kind | Field::Broader))
    };
    let is_wide =
        columns.headings.iter().filter(|heading| !is_spare(heading)).flatten().any(Heading::is_detail);
    let spare: Vec<_> = (0..columns.headings.len())
        .filter(|&column| is_spare(&columns.headings[column]) && has_words(body, column))
        .collect();
    let is_unclear = if is_wide {
        // A wide export has all kinds of column, and there only one whose values recur can hold categories.
        spare.iter().any(|&column| distinct(body, column) * 2 <= values(body, column).count())
    } else {
        columns.set(spare.first().copied(), Field::Category);
        spare.len() > 1
    };
    if is_unclear {
        return Err(unclear(header, "does not say which column holds the categories; name it \"category\""));
    }
    Ok(())
}

pub(super) fn by_content(body: &[Record], kind: ListKind) -> Result<Columns> {
    let widest = body.iter().take(SAMPLE_ROWS).map(|record| record.cells.len()).max().unwrap_or(1);
    let width = widest.min(SAMPLE_COLUMNS);
    let used: Vec<_> = (0..width).filter(|&column| values(body, column).next().is_some()).collect();
    // Row numbers, or decisions, may stand before the terms.
    let holds_terms = |&column: &usize| {
        has_words(body, column)
            && !is_numbering(body, column)
            && !(kind == ListKind::Labels && has_decisions(body, column))
    };
    let term = used.iter().copied().find(holds_terms).or(used.first().copied()).unwrap_or(0);
    let (before, after): (Vec<_>, Vec<_>) =
        used.into_iter().filter(|&column| column != term).partition(|&column| column < term);
    let mut worded: Vec<_> = after.iter().copied().filter(|&column| has_words(body, column)).collect();
    let mut columns = Columns { term, language: None, headings: vec![None; width] };
    columns.set(Some(term), Field::Term);
    match kind {
        ListKind::Terms if body.len() == 1 && worded.len() > 1 => {
            return Err(unreadable("one row of several cells; put each term on a line of its own"));
        }
        ListKind::Terms | ListKind::Known => {}
        ListKind::Seeds => {
            let category = worded.first().or(after.first()).copied();
            category.map_or(Ok(()), |category| check_seeds(body, term, category, worded.len()))?;
            columns.set(category, Field::Category);
        }
        ListKind::Labels => {
            let column =
                after.iter().chain(&before).find(|&&column| has_decisions(body, column)).or(after.first());
            let &column = column.ok_or_else(|| {
                unreadable("no decisions; add a column that says accept or reject beside each term")
            })?;
            worded.retain(|&other| other != column);
            columns.set(Some(column), Field::Decision);
            columns.set(worded.first().copied(), Field::Category);
            columns.set(worded.get(1).copied(), Field::Definition);
        }
        // As in OmegaT's glossaries: the translation, then a comment.
        ListKind::Base => {
            let statuses = worded.iter().position(|&column| has_statuses(body, column));
            columns.set(statuses.map(|at| worded.remove(at)), Field::Status);
            if let Some(&column) = worded.first() {
                columns.headings[column] = Some(Heading { field: Field::Language, side: Side::Target });
            }
            columns.set(worded.get(1).copied(), Field::Note);
        }
    }
    Ok(columns)
}

/// Refuses the tables of seeds that would be misread without a header.
fn check_seeds(body: &[Record], term: usize, category: usize, worded_columns: usize) -> Result {
    /// With fewer rows or categories than this, chance explains the counts below.
    const FEW: usize = 5;
    let categories = distinct(body, category);
    if body[0].cell(category).is_empty() {
        let (line, term) = (body[0].line, body[0].cell(term));
        return Err(unreadable(format!(
            "line {line}: {term:?} has no category; remove it if it is a title, or add a header"
        )));
    }
    if categories > distinct(body, term) * 2 && body.len() >= FEW {
        return Err(unreadable(
            "the categories seem to come before the terms; add a header that names \"category\" and \"term\"",
        ));
    }
    let is_wide = body.len() > 2 && worded_columns > 1;
    if (is_wide || categories > FEW) && categories == values(body, category).count() {
        return Err(unreadable(
            "no two rows have the same category, as if each category had a column; put all the terms \
             in one column and their categories in the next, under the header \"term\", \"category\"",
        ));
    }
    Ok(())
}
