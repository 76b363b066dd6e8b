//! What a reviewer looks at.

mod card;
mod details;
mod progress;
mod summary;
mod table;
mod tree;

pub use card::{Card, View};
pub use details::Details;
pub use progress::Progress;
pub use summary::Summary;
pub use table::{Filter, Listing, Page};
pub use tree::Tree;
