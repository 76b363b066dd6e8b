//! Finds a table's header, and the titles above it.

use termhood_read::plumbing::{HEADER_LINES, Record};

use crate::list::headings::{Field, Heading, Side, heading};
use crate::list::row::ListKind;
use crate::list::words::decision;

/// Rows that are searched for a repeat of a would-be header's cells.
const SAMPLE: usize = 1000;
/// After more rows than this, an empty row is a break in the list and not the end of a title.
const TITLE_ROWS: usize = 4;

/// The index of the header, which may lie under title rows.
pub(super) fn find(records: &[Record], kind: ListKind) -> Option<usize> {
    let has_one_column = records.iter().all(|record| record.filled() == 1);
    (0..records.len().min(HEADER_LINES)).find(|&at| {
        let (above, record, below) = (&records[..at], &records[at], &records[at + 1..]);
        let headings = record.cells.iter().map(|cell| heading(cell, kind)).collect();
        let row = Candidate { above, record, below, headings, kind };
        if has_one_column { row.heads_one_column() } else { row.heads_several() }
    })
}

struct Candidate<'a> {
    above: &'a [Record],
    record: &'a Record,
    below: &'a [Record],
    /// One for each cell.
    headings: Vec<Option<Heading>>,
    kind: ListKind,
}

impl Candidate<'_> {
    fn has(&self, test: impl Fn(&Heading) -> bool) -> bool {
        self.headings.iter().flatten().any(test)
    }

    fn follows_gap(&self) -> bool {
        self.above.len() <= TITLE_ROWS
            && self.above.last().is_some_and(|last| last.line + 1 < self.record.line)
    }

    fn heads_one_column(&self) -> bool {
        let is_category = self.above.is_empty()
            && self.kind == ListKind::Seeds
            && self.record.cell(0).eq_ignore_ascii_case("category");
        // "IT term" may be a term itself, where "Term (en)" may not.
        let is_bracketed = self.record.cells.iter().any(|cell| cell.contains(['(', '[']));
        let names_terms =
            self.has(|heading| heading.names_terms() && (heading.side == Side::Unstated || is_bracketed));
        (names_terms || is_category) && (self.follows_gap() || self.above.iter().all(looks_like_title))
    }

    fn heads_several(&self) -> bool {
        let names_terms = self.has(Heading::names_terms);
        let is_clear =
            names_terms && self.has(|heading| heading.field == Field::Category || heading.is_detail());
        let is_narrower = |title: &Record| title.filled() < self.record.filled().max(2);
        let is_first = self.follows_gap() || self.above.iter().all(is_narrower);
        let names_two = self.headings.iter().flatten().count() > 1;
        let names_value = self.record.filled() > 1
            && self.has(|heading| heading.field == Field::Category || self.is_decision(heading));
        let is_likely = is_first && (names_terms || names_two || names_value);
        (is_clear || is_likely) && !self.recurs() && !self.is_label()
    }

    fn is_decision(&self, heading: &Heading) -> bool {
        heading.field == Field::Decision || (heading.field == Field::Status && self.kind == ListKind::Labels)
    }

    /// A value that comes again further down is data, such as the seed "term" in the category "class".
    fn recurs(&self) -> bool {
        self.record.cells.iter().zip(&self.headings).enumerate().any(|(column, (cell, heading))| {
            let may_recur = heading.as_ref().is_some_and(|heading| {
                matches!(heading.field, Field::Term | Field::Entry | Field::Source)
                    || heading.side == Side::Target
            });
            let repeats = |other: &Record| other.cell(column) == cell && other.cells != self.record.cells;
            !cell.is_empty() && !may_recur && self.below.iter().take(SAMPLE).any(repeats)
        })
    }

    /// Whether the row decides on a term that happens to be a column's name.
    fn is_label(&self) -> bool {
        let decides = |(cell, heading): (&String, &Option<Heading>)| {
            !heading.as_ref().is_some_and(Heading::names_terms) && decision(cell).flatten().is_some()
        };
        self.kind == ListKind::Labels
            && !self.has(|heading| self.is_decision(heading))
            && self.record.cells.iter().zip(&self.headings).skip(1).any(decides)
    }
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
pub(super) fn title_rows(records: &[Record], kind: ListKind) -> usize {
    let comments = records.iter().take_while(|record| record.cell(0).starts_with("# ")).count();
    let rest = &records[comments..];
    let short = rest.iter().take_while(|record| record.filled() == 1).count();
    let is_title = (1..rest.len().min(TITLE_ROWS)).contains(&short)
        && rest[short..].iter().all(|record| record.filled() > 1)
        && (rest[short - 1].line + 1 < rest[short].line
            || (kind != ListKind::Labels && rest[..short].iter().all(looks_like_title)));
    comments + if is_title { short } else { 0 }
}
