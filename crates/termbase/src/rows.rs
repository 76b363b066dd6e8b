//! The view of a table or a term base that the tabular writers share. It borrows, so nothing is copied.

use std::borrow::Cow;
use std::fmt;

use crate::cell::Cell;
use crate::text::{Number, one_line};

/// Stands between the items of a list, where a format has only text.
pub(crate) const LIST_SEPARATOR: &str = " | ";

/// One cell of a term base's table.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// No value.
    Empty,
    /// A count.
    Integer(i64),
    /// A measurement.
    Number(f64),
    /// Text.
    Text(Cow<'a, str>),
    /// Several texts, such as a term's variants.
    List(Vec<Cow<'a, str>>),
}

/// The type of a column. A column of mixed values takes the last of their types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ColumnType {
    Empty,
    Integer,
    Number,
    Text,
    List,
}

impl ColumnType {
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Number)
    }
}

impl<'a> Value<'a> {
    pub(crate) fn of_text(text: Option<&'a str>) -> Self {
        text.filter(|text| !text.is_empty()).map_or(Self::Empty, |text| Self::Text(text.into()))
    }

    pub(crate) fn of_texts(texts: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) -> Self {
        Self::List(texts.into_iter().map(Into::into).collect())
    }

    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::List(items) => items.is_empty(),
            _ => *self == Self::Empty,
        }
    }

    pub(crate) fn kind(&self) -> ColumnType {
        match self {
            Self::Empty => ColumnType::Empty,
            Self::Integer(_) => ColumnType::Integer,
            Self::Number(_) => ColumnType::Number,
            Self::Text(_) => ColumnType::Text,
            Self::List(_) => ColumnType::List,
        }
    }

    /// The value as one line of text.
    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(Cow::Borrowed(text)) => one_line(text),
            _ => self.to_string().into(),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Integer(integer) => integer.fmt(f),
            Self::Number(number) => Number(*number).fmt(f),
            Self::Text(text) => f.write_str(&one_line(text)),
            Self::List(items) => items.iter().enumerate().try_for_each(|(n, item)| {
                write!(f, "{}{}", if n == 0 { "" } else { LIST_SEPARATOR }, one_line(item))
            }),
        }
    }
}

impl<'a> From<Option<&'a Cell>> for Value<'a> {
    fn from(cell: Option<&'a Cell>) -> Self {
        match cell {
            None | Some(Cell::Empty) => Self::Empty,
            Some(Cell::Integer(integer)) => Self::Integer(*integer),
            Some(Cell::Number(number)) => Self::Number(*number),
            Some(Cell::Text(text)) => Self::Text(text.into()),
        }
    }
}

pub(crate) struct Column<'a> {
    pub name: Cow<'a, str>,
    pub kind: ColumnType,
    pub right_aligned: bool,
    /// Whether it holds sentences, which a terminal cuts short.
    pub is_prose: bool,
    /// What a workbook offers in a drop-down list.
    pub choices: &'a [&'a str],
    value: Box<dyn Fn(usize) -> Value<'a> + 'a>,
}

impl<'a> Column<'a> {
    pub fn new(
        name: impl Into<Cow<'a, str>>,
        kind: ColumnType,
        value: impl Fn(usize) -> Value<'a> + 'a,
    ) -> Self {
        Self {
            name: name.into(),
            kind,
            right_aligned: kind.is_numeric(),
            is_prose: false,
            choices: &[],
            value: Box::new(value),
        }
    }

    /// A column whose type follows from its cells.
    pub fn of_cells(name: &'a str, rows: usize, cell: impl Fn(usize) -> Option<&'a Cell> + 'a) -> Self {
        let kind = (0..rows).map(|row| Value::from(cell(row)).kind()).max().unwrap_or(ColumnType::Empty);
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
    /// Whether a workbook is set for reading, with wrapped text under a coloured header.
    pub is_styled: bool,
}

impl<'a> Rows<'a> {
    pub fn row(&self, row: usize) -> impl Iterator<Item = Value<'a>> {
        self.columns.iter().map(move |column| column.get(row))
    }

    /// The columns' names, then each row.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'a>>> {
        (0..=self.len).map(move |line| {
            self.columns.iter().map(move |column| {
                line.checked_sub(1).map_or_else(|| Value::Text(column.name.clone()), |row| column.get(row))
            })
        })
    }
}
