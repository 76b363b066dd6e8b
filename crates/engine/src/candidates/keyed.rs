//! Counts under distinct keys, as a shard gives them and as they are added up.

use std::hash::Hash;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// Only a sum that others are added to pays for an index.
#[derive(Serialize, Deserialize)]
pub(super) struct Keyed<K, V> {
    pub keys: Vec<K>,
    pub values: Vec<V>,
    #[serde(skip, default = "HashMap::default")]
    places: HashMap<K, u32>,
}

impl<K, V> Default for Keyed<K, V> {
    fn default() -> Self {
        Self::new(Vec::new(), Vec::new())
    }
}

impl<K, V> Keyed<K, V> {
    pub fn new(keys: Vec<K>, values: Vec<V>) -> Self {
        Self { keys, values, places: HashMap::default() }
    }
}

impl<K: Copy + Eq + Hash, V> Keyed<K, V> {
    pub fn merge(&mut self, other: Self, add: impl Fn(&mut V, V)) {
        if self.places.is_empty() {
            self.places = self.keys.iter().copied().zip(0..).collect();
        }
        // In a loop of their own, many look-ups wait for memory at once.
        let known: Vec<Option<u32>> = other.keys.iter().map(|key| self.places.get(key).copied()).collect();
        for ((key, value), known) in other.keys.into_iter().zip(other.values).zip(known) {
            match known {
                Some(place) => add(&mut self.values[place as usize], value),
                None => {
                    self.places.insert(key, self.keys.len() as u32);
                    self.keys.push(key);
                    self.values.push(value);
                }
            }
        }
    }
}
