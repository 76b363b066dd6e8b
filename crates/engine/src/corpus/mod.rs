//! Documents as annotated shards, and the passes that scan them.

mod annotate;
mod annotated;
mod builder;
mod form;
mod gatherer;
mod key;
mod pass;
pub(crate) mod remote;
mod shard;

pub use annotate::Annotation;
pub use annotated::{AsCorpus, Corpus};
pub use builder::CorpusBuilder;
pub use form::{Form, Is, KnownForms};
pub use gatherer::{Gathered, shard_budget};
pub use key::{Hash, Key};
pub use pass::{Pass, Slot};
pub use remote::Cluster;
pub use shard::{Piece, SHARD, Shard, ShardDocument, Size};
