//! The one way in which work is done on text: a scan of each shard, and a merge of the results.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::shard::{SHARD, Shard};
use crate::error::Result;

/// A scan of every shard whose results add up, in any order and grouping, to the same sum.
///
/// Threads and cluster workers run the same passes; a new one is registered in [`worker`](crate::worker).
pub trait Pass: Serialize + DeserializeOwned + Sync {
    /// What a progress bar calls it. No two passes have the same.
    const STAGE: &'static str;
    /// What some shards add up to.
    type Sum: Default + Send + Serialize + DeserializeOwned;

    /// The sum of one shard.
    fn scan(&self, shard: &Shard) -> Self::Sum;
    /// Adds `other` to `sum`.
    fn merge(&self, sum: &mut Self::Sum, other: Self::Sum);
}

/// Where a shard is kept.
pub enum Slot {
    /// In memory.
    Held(Box<Shard>),
    /// In a file, which is read for each pass.
    Stored(PathBuf),
}

impl Slot {
    /// Lends the shard to `work`.
    pub fn with<T>(&self, work: impl FnOnce(&Shard) -> T) -> Result<T> {
        match self {
            Slot::Held(shard) => Ok(work(shard)),
            Slot::Stored(path) => Ok(work(&SHARD.load(path)?)),
        }
    }

    /// Its file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        if let Slot::Stored(path) = self { Some(path) } else { None }
    }
}
