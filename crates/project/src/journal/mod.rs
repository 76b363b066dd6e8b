//! Every change that people have made, in order. Nothing in it is ever altered or removed.

mod action;
mod copy;
mod detail;
mod edit;
mod file;
mod log;

pub use action::{Action, Author, Effect};
pub use detail::Detail;
pub use edit::{Decision, Edit, Field, Mention};
pub use log::Journal;
