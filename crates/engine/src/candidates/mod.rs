//! Term candidates: found by tag patterns or given as a list, then counted.

mod abbreviations;
mod candidate;
mod census;
mod headword;
mod keyed;
mod kind;
mod matcher;
mod nesting;
mod pattern;
mod presentation;
mod search;
mod set;
mod sieve;
mod spellings;
mod tally;
mod usage;
mod variants;
mod vocabulary;

pub use candidate::{Candidate, TermId};
pub(crate) use census::Census;
pub use matcher::{Matcher, Matching};
pub use nesting::{Containers, Nested, Nesting};
pub use presentation::Presentation;
pub(crate) use search::Search;
pub use set::Candidates;
pub(crate) use tally::Tally;
pub use usage::Usage;
pub(crate) use usage::{ENTROPY_UNIT, Neighbour, WORD_CLASSES, word_class};
pub(crate) use variants::Variants;
pub use vocabulary::{FormId, Vocabulary, Word, WordId};
