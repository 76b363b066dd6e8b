//! Documents as annotated shards, and the passes that scan them.

mod annotate;
mod annotated;
mod annotator;
mod builder;
mod entries;
mod form;
mod gatherer;
mod key;
mod layout;
mod markup;
mod pass;
mod passages;
pub(crate) mod remote;
mod shard;

pub use annotate::Annotation;
pub use annotated::{AsCorpus, Corpus};
pub use builder::CorpusBuilder;
pub use form::{Form, Is, KnownForms};
pub use gatherer::{Gathered, shard_budget};
pub use key::{Hash, Key};
pub use layout::{Entry, Passage, Setting, Style, Styles};
pub use pass::{Pass, Slot};
pub(crate) use passages::leaning;
pub use remote::Cluster;
pub use shard::{Piece, SHARD, Shard, ShardDocument, Size};
