//! Dictionary forms: singular, without a heading's capitals, and with adjectives that agree.
//!
//! Each written form of a term is split into words (`phrase`), given its usual capitals (`capitals`), and
//! inflected around its head (`noun`, `agreement`). Then the forms vote (`choice`).

mod agreement;
mod capitals;
mod choice;
mod evidence;
mod noun;
mod phrase;

pub use choice::Headword;
pub use evidence::{Evidence, NoEvidence, WordUse};
