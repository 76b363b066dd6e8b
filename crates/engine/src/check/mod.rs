//! Checks texts and translations against a term base, or against themselves.
//!
//! With a base, [`Rules`] finds deprecated terms and missing equivalents. A finding is raised only on a close
//! match (`index`), and withdrawn on a loose one (`equivalent`), since a false alarm costs a reviser's trust.
//!
//! Without a base, `spellings`, `synonyms` and `translations` find where a text disagrees with itself.

mod compounds;
mod consistency;
mod equivalent;
mod families;
mod index;
mod place;
mod reading;
mod rules;
mod segments;
mod spellings;
mod synonyms;
mod translations;
mod words;

pub use consistency::{within_documents, within_segments};
pub use reading::Sources;
pub use rules::Rules;
pub use segments::Segment;
