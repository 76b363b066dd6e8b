//! From users' files to sentence pairs, and from sentence pairs to a translation memory or a term base.

mod collected;
mod documents;
mod reader;
mod tmx;
mod translator;

pub use collected::{Memory, Origins};
pub use documents::Input;
pub use reader::Reader;
pub use tmx::{TMX_TOOL, write_tmx};
pub use translator::Translator;
