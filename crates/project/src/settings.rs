//! The settings file, which also marks a folder as a project.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use termhood_engine::ranking::{self, Extractor};
use termhood_engine::{Error, Result};
use termhood_lang::Language;

use crate::database::FORMAT;

pub(super) const FILE: &str = "termhood.toml";

const TEMPLATE: &str = r#"# A termhood project. Remove the # before a setting to use it.
format = 2

# order = "probability"
# min-frequency = 2
# patterns = ["ADJ* NOUN+"]
# stop-words = ["figure", "table"]
# exclude = ["known term"]
# model = "ranker.bin"
"#;

/// What comes first in the review's queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The concepts that are most central to the documents.
    #[default]
    Importance,
    /// The candidates that are likeliest to be terms.
    Probability,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Settings {
    format: i64,
    pub order: Order,
    pub language: Option<String>,
    pub column: Option<String>,
    pub to: Vec<String>,
    min_frequency: Option<u32>,
    patterns: Vec<String>,
    stop_words: Vec<String>,
    exclude: Vec<String>,
    model: Option<PathBuf>,
}

fn read(folder: &Path) -> Result<String> {
    let path = folder.join(FILE);
    let text = std::fs::read_to_string(&path).map_err(Error::file(&path))?;
    Ok(text.trim_start_matches('\u{feff}').to_string())
}

fn write(folder: &Path, text: &str) -> Result<()> {
    let path = folder.join(FILE);
    Ok(termhood_termbase::save_atomically(&path, |out| out.write_all(text.as_bytes()))?)
}

impl Settings {
    pub fn create(folder: &Path) -> Result<()> {
        write(folder, TEMPLATE)
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let damaged = |reason: String| Error::damaged(folder.join(FILE), reason);
        let text = read(folder)?;
        // The version is read first, since a later release may have settings that this one does not know.
        let table: toml::Table = toml::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        match table.get("format").and_then(toml::Value::as_integer) {
            Some(1..=FORMAT) => toml::from_str(&text).map_err(|error| {
                damaged(format!(
                    "{}; correct it, or if it is from a later release of termhood, use the latest",
                    error.to_string().trim_end()
                ))
            }),
            Some(later) if later > FORMAT => {
                Err(damaged("this project is from a later release of termhood; use the latest".into()))
            }
            _ => Err(damaged(format!("the line `format = {FORMAT}` is missing; put it back"))),
        }
    }

    /// Marks the project as one of the current format, which the releases before it will not open.
    pub fn upgrade(folder: &Path) -> Result<()> {
        if Self::load(folder)?.format == FORMAT { Ok(()) } else { Self::set(folder, "format", FORMAT.into()) }
    }

    /// Changes or adds one setting, and leaves the user's other lines and comments as they are.
    pub fn set(folder: &Path, name: &str, value: toml::Value) -> Result<()> {
        let (text, setting) = (read(folder)?, format!("{name} = {value}"));
        let mut lines: Vec<&str> = text.trim_end().lines().collect();
        match lines.iter().position(|line| line.split_once('=').is_some_and(|(own, _)| own.trim() == name)) {
            Some(place) => lines[place] = &setting,
            None => lines.extend(["", &setting]),
        }
        let text = lines.join("\n") + "\n";
        if toml::from_str::<toml::Table>(&text).is_err() {
            return Err(Error::Project(format!(
                "{}: write the setting `{name}` on one line",
                folder.join(FILE).display()
            )));
        }
        write(folder, &text)
    }

    pub fn check_language(&self, folder: &Path, asked: Option<&str>) -> Result<()> {
        let primary = |code: &str| {
            Language::new(code).map(|language| language.code().split('-').next().map(str::to_string))
        };
        match (self.language.as_deref(), asked) {
            (Some(own), Some(asked)) if primary(own)? != primary(asked)? => Err(Error::Project(format!(
                "the project's language is {own}, not {asked}; leave out --lang, or change it in {}",
                folder.join(FILE).display()
            ))),
            _ => Ok(()),
        }
    }

    pub fn extractor(&self, folder: &Path) -> Result<Extractor> {
        let mut settings = ranking::Settings::default();
        settings.min_frequency = self.min_frequency;
        settings.patterns = Some(self.patterns.clone());
        settings.stop_words = Some(self.stop_words.clone());
        settings.exclude = Some(self.exclude.clone());
        settings.model = self.model.as_ref().map(|path| folder.join(path));
        settings.apply(Extractor::new())
    }
}
