//! Files of termhood's own: a line naming the kind and version, a checksum, and the value.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};

const CHECKSUM_BYTES: usize = size_of::<u64>();

/// A kind of file, in one version of its format.
#[derive(Clone, Copy)]
pub struct Kind {
    /// What the file's first line and any error call it.
    pub name: &'static str,
    /// Rises whenever the bytes would mean something else.
    pub version: u32,
}

impl Kind {
    fn stamp(self) -> String {
        format!("termhood {} {}\n", self.name, self.version)
    }

    /// Whether `bytes` claim to be of this kind, in any version.
    pub fn claims(self, bytes: &[u8]) -> bool {
        bytes.starts_with(format!("termhood {} ", self.name).as_bytes())
    }

    /// Whether `bytes` claim to be of this kind in this very version. A reader of several versions asks each.
    pub fn stamps(self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.stamp().as_bytes())
    }

    /// The bytes of a file that holds `value`.
    pub fn encode(self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = self.stamp().into_bytes();
        let body = bytes.len() + CHECKSUM_BYTES;
        bytes.resize(body, 0);
        let mut bytes = postcard::to_extend(value, bytes).expect("stored types have no unsized sequences");
        let checksum = xxh3_64(&bytes[body..]);
        bytes[body - CHECKSUM_BYTES..body].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// `path` only names the bytes in an error.
    pub fn decode<T: DeserializeOwned>(self, bytes: &[u8], path: &Path) -> Result<T> {
        let damaged = |reason: String| Error::Damaged { path: path.to_path_buf(), reason };
        let Some(rest) = bytes.strip_prefix(self.stamp().as_bytes()) else {
            return Err(damaged(match self.claims(bytes) {
                true => {
                    format!("this {} is from another release of termhood; use the latest release", self.name)
                }
                false => format!("this is not a termhood {}", self.name),
            }));
        };
        let intact = rest
            .split_first_chunk()
            .filter(|(checksum, body)| u64::from_le_bytes(**checksum) == xxh3_64(body));
        let value = intact.and_then(|(_, body)| postcard::from_bytes(body).ok());
        value.ok_or_else(|| damaged(format!("this {} is cut short or altered; make it again", self.name)))
    }

    /// Reads a file of this kind and version.
    pub fn load<T: DeserializeOwned>(self, path: &Path) -> Result<T> {
        self.decode(&std::fs::read(path).map_err(Error::file(path))?, path)
    }

    /// Writes a file that can be made again: atomically, but without waiting for the disk.
    pub fn cache(self, value: &impl Serialize, path: &Path) -> Result<()> {
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
            file.write_all(&self.encode(value))?;
            file.persist(path).map(drop).map_err(|error| error.error)
        };
        write().map_err(Error::file(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Kind = Kind { name: "note", version: 2 };

    fn refusal(bytes: &[u8]) -> String {
        NOTE.decode::<String>(bytes, Path::new("n.bin")).unwrap_err().to_string()
    }

    #[test]
    fn a_value_comes_back() {
        assert_eq!(NOTE.decode::<String>(&NOTE.encode(&"kiln"), Path::new("n.bin")).unwrap(), "kiln");
    }

    #[test]
    fn damage_another_version_and_another_kind_are_told_apart() {
        let mut altered = NOTE.encode(&"kiln");
        *altered.last_mut().unwrap() ^= 1;
        assert!(refusal(&altered).contains("cut short or altered"));
        assert!(refusal(&Kind { version: 3, ..NOTE }.encode(&"kiln")).contains("another release"));
        assert!(refusal(b"kiln").contains("not a termhood note"));
    }
}
