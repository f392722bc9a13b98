//! Hash containers. Their order differs between processors, so sort whatever is read out of one before it decides anything.

use std::hash::BuildHasherDefault;

pub type HashMap<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<ahash::AHasher>>;
pub type HashSet<K> = std::collections::HashSet<K, BuildHasherDefault<ahash::AHasher>>;
