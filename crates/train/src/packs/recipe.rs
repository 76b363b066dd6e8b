//! A pack's `training.toml`.

use std::path::Path;

use serde::Deserialize;
use termhood_lang::Error;

use super::files::read;
use super::treebank::Treebank;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    pub epochs: usize,
    pub train: Vec<Treebank>,
    pub test: Vec<Treebank>,
}

impl Recipe {
    pub fn of(folder: &Path) -> Result<Self, Error> {
        let path = folder.join("training.toml");
        toml::from_str(&read(&path)?).map_err(|error| Error::file(path, error))
    }
}
