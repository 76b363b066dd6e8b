//! The view of a table or a term base that the tabular writers share. It borrows, so nothing is copied.

use std::borrow::Cow;
use std::fmt;

use crate::Cell;
use crate::text::{Number, one_line};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    Empty,
    Integer(i64),
    Number(f64),
    Text(&'a str),
    List(&'a [String]),
}

/// The type of a column. A column of mixed values takes the last of their kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Empty,
    Integer,
    Number,
    Text,
    List,
}

impl Kind {
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Number)
    }
}

impl<'a> Value<'a> {
    pub fn kind(self) -> Kind {
        match self {
            Self::Empty => Kind::Empty,
            Self::Integer(_) => Kind::Integer,
            Self::Number(_) => Kind::Number,
            Self::Text(_) => Kind::Text,
            Self::List(_) => Kind::List,
        }
    }

    /// The value as one line of text.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => one_line(text),
            _ => self.to_string().into(),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Integer(integer) => integer.fmt(f),
            Self::Number(number) => Number(number).fmt(f),
            Self::Text(text) => f.write_str(&one_line(text)),
            Self::List(items) => items
                .iter()
                .enumerate()
                .try_for_each(|(n, item)| write!(f, "{}{}", if n == 0 { "" } else { " | " }, one_line(item))),
        }
    }
}

impl<'a> From<Option<&'a Cell>> for Value<'a> {
    fn from(cell: Option<&'a Cell>) -> Self {
        match cell {
            None | Some(Cell::Empty) => Self::Empty,
            Some(Cell::Integer(integer)) => Self::Integer(*integer),
            Some(Cell::Number(number)) => Self::Number(*number),
            Some(Cell::Text(text)) => Self::Text(text),
        }
    }
}

pub(crate) struct Column<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub right_aligned: bool,
    /// What a workbook offers in a drop-down list.
    pub choices: &'a [&'a str],
    value: Box<dyn Fn(usize) -> Value<'a> + 'a>,
}

impl<'a> Column<'a> {
    pub fn new(name: &'a str, kind: Kind, value: impl Fn(usize) -> Value<'a> + 'a) -> Self {
        Self { name, kind, right_aligned: kind.is_numeric(), choices: &[], value: Box::new(value) }
    }

    /// A column whose kind follows from its cells.
    pub fn of_cells(name: &'a str, rows: usize, cell: impl Fn(usize) -> Option<&'a Cell> + 'a) -> Self {
        let kind = (0..rows).map(|row| Value::from(cell(row)).kind()).max().unwrap_or(Kind::Empty);
        Self::new(name, kind, move |row| cell(row).into())
    }

    pub fn get(&self, row: usize) -> Value<'a> {
        (self.value)(row)
    }
}

pub(crate) struct Rows<'a> {
    /// The name of a workbook's sheet.
    pub title: &'a str,
    pub columns: Vec<Column<'a>>,
    pub len: usize,
}

impl<'a> Rows<'a> {
    pub fn row(&self, row: usize) -> impl Iterator<Item = Value<'a>> {
        self.columns.iter().map(move |column| column.get(row))
    }

    /// The columns' names, then each row.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'a>>> {
        (0..=self.len).map(move |line| {
            self.columns.iter().map(move |column| {
                line.checked_sub(1).map_or(Value::Text(column.name), |row| column.get(row))
            })
        })
    }
}
