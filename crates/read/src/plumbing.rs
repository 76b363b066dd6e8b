//! What termhood's readers of term lists and term bases are built from. This is no part of the public API.

pub use crate::decode::{collapse, read_text};
pub use crate::delimited::{Expected, Width, delimited_records};
pub use crate::error::{Fault, Result, unreadable};
pub use crate::language::{LanguageTag, no_such_language, same_language};
pub use crate::options::chosen_language;
pub use crate::record::{HEADER_LINES, Record};
pub use crate::source::{Source, with_source};
pub use crate::workbook::{DATE, Merged, Sheet};
pub use crate::xml::{Node, Xml};
