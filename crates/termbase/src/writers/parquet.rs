//! Parquet with typed columns, exact text and unrounded numbers.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use crate::rows::{Column, ColumnType, Rows, Value};

const ROW_GROUP: usize = 1 << 17;

pub(super) fn write(rows: &Rows, out: &mut (dyn Write + Send)) -> io::Result<()> {
    write_file(rows, out).map_err(|error| match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |cause| *cause),
        error => io::Error::other(error),
    })
}

fn write_file(rows: &Rows, out: &mut (dyn Write + Send)) -> Result<()> {
    let fields = rows.columns.iter().map(|column| field(&column.name, column.kind)).collect::<Result<_>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;
    for first in (0..rows.len).step_by(ROW_GROUP) {
        let mut group = file.next_row_group()?;
        for column in &rows.columns {
            let mut writer = group.next_column()?.expect("the schema has a leaf for each column");
            write_column(&mut writer, column, first..rows.len.min(first + ROW_GROUP))?;
            writer.close()?;
        }
        group.close()?;
    }
    file.close().map(drop)
}

fn field(name: &str, kind: ColumnType) -> Result<Arc<Type>> {
    let leaf =
        |name, physical| Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
    let string = |name| leaf(name, Physical::BYTE_ARRAY).with_logical_type(Some(LogicalType::String));
    let field = match kind {
        ColumnType::Integer => leaf(name, Physical::INT64).build(),
        ColumnType::Number => leaf(name, Physical::DOUBLE).build(),
        ColumnType::Empty | ColumnType::Text => string(name).build(),
        ColumnType::List => {
            let element = string("element").with_repetition(Repetition::REQUIRED).build()?;
            let list = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
            Type::group_type_builder(name)
                .with_repetition(Repetition::REQUIRED)
                .with_logical_type(Some(LogicalType::List))
                .with_fields(vec![Arc::new(list.with_fields(vec![Arc::new(element)]).build()?)])
                .build()
        }
    };
    field.map(Arc::new)
}

fn write_column(
    writer: &mut SerializedColumnWriter,
    column: &Column,
    rows: std::ops::Range<usize>,
) -> Result<()> {
    let values = rows.map(|row| column.get(row));
    match column.kind {
        ColumnType::Integer => write_optional::<Int64Type>(writer, values, |value| match value {
            Value::Integer(integer) => Some(integer),
            _ => None,
        }),
        ColumnType::Number => write_optional::<DoubleType>(writer, values, |value| match value {
            Value::Integer(integer) => Some(integer as f64),
            Value::Number(number) => Some(number),
            _ => None,
        }),
        ColumnType::Empty | ColumnType::Text => {
            write_optional::<ByteArrayType>(writer, values, |value| match value {
                Value::Empty => None,
                Value::Text(text) => Some(text.as_ref().into()),
                other => Some(other.to_string().into_bytes().into()),
            })
        }
        ColumnType::List => write_lists(writer, values),
    }
}

fn write_optional<'a, T: DataType>(
    writer: &mut SerializedColumnWriter,
    values: impl Iterator<Item = Value<'a>>,
    convert: impl Fn(Value<'a>) -> Option<T::T>,
) -> Result<()> {
    let (mut present, mut definitions) = (Vec::new(), Vec::new());
    for value in values.map(convert) {
        definitions.push(i16::from(value.is_some()));
        present.extend(value);
    }
    writer.typed::<T>().write_batch(&present, Some(&definitions), None).map(drop)
}

fn write_lists<'a>(
    writer: &mut SerializedColumnWriter,
    values: impl Iterator<Item = Value<'a>>,
) -> Result<()> {
    let (mut items, mut definitions, mut repetitions) = (Vec::new(), Vec::new(), Vec::new());
    for value in values {
        let list = if let Value::List(list) = value { list } else { Vec::new() };
        items.extend(list.iter().map(|item| ByteArray::from(item.as_ref())));
        // An empty list takes one slot, left undefined.
        for n in 0..list.len().max(1) {
            definitions.push(i16::from(!list.is_empty()));
            repetitions.push(i16::from(n > 0));
        }
    }
    writer.typed::<ByteArrayType>().write_batch(&items, Some(&definitions), Some(&repetitions)).map(drop)
}
