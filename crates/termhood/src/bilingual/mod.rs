//! Jobs on documents in two languages: aligning their sentences, and adding equivalents to a term base.

mod aligned;
mod settings;

pub use aligned::Aligned;
pub use settings::Bilingual;
pub use termhood_bilingual::Input;
