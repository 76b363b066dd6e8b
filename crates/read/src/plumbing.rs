//! What termhood's readers of term lists and term bases are built from. This is no part of the public API.

pub use crate::bytes::decode::{collapse, read_text};
pub use crate::error::{Fault, Result, over_limit, unreadable};
pub use crate::language::{LanguageTag, no_such_language, same_language};
pub use crate::options::chosen_language;
pub use crate::source::{Source, with_source};
pub use crate::table::delimited::delimited_records;
pub use crate::table::record::{HEADER_LINES, Record};
pub use crate::table::separator::{Expected, Width};
pub use crate::table::sheet::{DATE, Merged, Sheet};
pub use crate::xml::{Node, Xml};
