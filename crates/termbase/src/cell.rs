//! The typed values of a table.

/// One value of a table. Formats with typed cells keep the type.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    /// No value.
    #[default]
    Empty,
    /// Text, even if it looks like a number, a date or a formula.
    Text(String),
    /// A count.
    Integer(i64),
    /// A measurement.
    Number(f64),
}

macro_rules! cell_from {
    ($variant:ident: $($source:ty),* => $convert:expr) => {$(
        impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                Self::$variant($convert(value))
            }
        }
    )*};
}

cell_from!(Text: String, &String, &str => String::from);
cell_from!(Integer: i64, i32, u32 => i64::from);
cell_from!(Integer: u64, usize => |count| i64::try_from(count).unwrap_or(i64::MAX));
cell_from!(Number: f64, f32 => f64::from);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
