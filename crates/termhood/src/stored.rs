//! Files of termhood's own: a line naming the kind and version, a checksum, and the value.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub name: &'static str,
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

    pub fn encode(self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = self.stamp().into_bytes();
        let body = bytes.len() + 8;
        bytes.resize(body, 0);
        let mut bytes = postcard::to_extend(value, bytes).expect("stored types have no unsized sequences");
        let checksum = xxh3_64(&bytes[body..]);
        bytes[body - 8..body].copy_from_slice(&checksum.to_le_bytes());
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
