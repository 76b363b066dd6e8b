//! A ranker as a file, in every version that was released, and the rankers that are built in.

use std::path::Path;
use std::sync::OnceLock;

use serde::Deserialize;

use super::network::Network;
use super::ranker::Ranker;
use crate::error::{Error, Result};
use crate::stored::Kind;

/// It names its inputs, so new features need no new version.
const CURRENT: Kind = Kind { name: "ranker", version: 2 };
const FIRST: Kind = Kind { version: 1, ..CURRENT };

/// Version 1 knew its inputs by their places.
#[derive(Deserialize)]
struct FirstVersion {
    /// Whether it reads the features that only English has.
    full: bool,
    first: Network,
    second: Network,
}

impl From<FirstVersion> for Ranker {
    fn from(FirstVersion { full, first, second }: FirstVersion) -> Self {
        const ENGLISH_PARAGRAPH: usize = 1;
        let paragraphs = include_str!("../../models/ranker-1-inputs.txt").split("\n\n").enumerate();
        let read = paragraphs.filter(|&(at, _)| full || at != ENGLISH_PARAGRAPH);
        let inputs = read.flat_map(|(_, names)| names.split_whitespace()).map(String::from).collect();
        Ranker { inputs, first, second, hopeless: 0.0 }
    }
}

pub(super) fn encode(ranker: &Ranker) -> Vec<u8> {
    CURRENT.encode(ranker)
}

/// `path` only names the bytes in an error.
pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<Ranker> {
    let ranker: Ranker = match FIRST.stamps(bytes) {
        true => FIRST.decode::<FirstVersion>(bytes, path)?.into(),
        false => CURRENT.decode(bytes, path)?,
    };
    let reason = "the parts of this ranker do not fit each other; train it again".to_string();
    if ranker.is_whole() { Ok(ranker) } else { Err(Error::Damaged { path: path.to_path_buf(), reason }) }
}

/// The built-in ranker: the `full` one for the languages of the meaning table, or the one for any.
pub(super) fn embedded(full: bool) -> Result<&'static Ranker> {
    static FILES: [&[u8]; 2] =
        [include_bytes!("../../models/ranker-plain.bin"), include_bytes!("../../models/ranker-full.bin")];
    static LOADED: [OnceLock<Ranker>; 2] = [OnceLock::new(), OnceLock::new()];
    let cell = &LOADED[usize::from(full)];
    if let Some(ranker) = cell.get() {
        return Ok(ranker);
    }
    let ranker = decode(FILES[usize::from(full)], Path::new("the built-in ranker"))?;
    Ok(cell.get_or_init(|| ranker))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ranker_is_read_back_unless_its_names_do_not_fit_its_weights() {
        for full in [false, true] {
            let mut ranker = embedded(full).unwrap().clone();
            assert_eq!(decode(&encode(&ranker), Path::new("r.bin")).unwrap().inputs, ranker.inputs);
            ranker.inputs.pop();
            assert!(decode(&encode(&ranker), Path::new("r.bin")).is_err());
        }
    }
}
