use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Row = BTreeMap<String, String>;

pub struct Outcome {
    pub ok: bool,
    pub out: String,
    pub err: String,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs the command in `folder`. Arguments are split at spaces, and `~` stands for a space inside one.
pub fn run_in(folder: &Path, arguments: &str) -> Outcome {
    let arguments = arguments.split(' ').map(|argument| argument.replace('~', " "));
    let output =
        Command::new(env!("CARGO_BIN_EXE_termhood")).args(arguments).current_dir(folder).output().unwrap();
    let (out, err) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    let is_infinite = out.split(['\t', '\n']).any(|cell| matches!(cell, "inf" | "-inf"));
    assert!(!err.contains("panicked") && !out.contains("NaN") && !is_infinite, "{err}{out}");
    Outcome { ok: output.status.success(), out, err }
}

/// Runs the command in a folder of `tests/cases`, and expects it to succeed.
pub fn case(name: &str, arguments: &str) -> Outcome {
    run_in(&root().join("tests/cases").join(name), arguments).succeeded()
}

pub fn scratch(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// A path as one argument of [`run_in`].
pub fn argument(path: PathBuf) -> String {
    path.to_str().unwrap().replace(' ', "~")
}

impl Outcome {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert!(self.ok, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn fails_naming(&self, causes: &[&str]) {
        assert!(!self.ok && self.out.is_empty(), "it printed {}", self.out);
        self.notes(causes);
    }

    #[track_caller]
    pub fn notes(&self, words: &[&str]) -> &Self {
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} are not all in: {}", self.err);
        self
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut lines = self.out.lines().map(|line| line.split('\t').map(str::to_string));
        let header = lines.next().unwrap();
        lines.map(|cells| header.clone().zip(cells).collect()).collect()
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().into_iter().map(|mut row| row.remove(name).unwrap()).collect()
    }

    /// The one row that shows this term, in any case.
    #[track_caller]
    pub fn row(&self, term: &str) -> Row {
        let rows: Vec<Row> =
            self.rows().into_iter().filter(|row| row["term"].to_lowercase() == term.to_lowercase()).collect();
        assert_eq!(rows.len(), 1, "`{term}` should have one row in\n{}", self.out);
        rows[0].clone()
    }

    #[track_caller]
    pub fn number(&self, term: &str, column: &str) -> f64 {
        self.row(term)[column].parse().unwrap()
    }

    #[track_caller]
    pub fn lists(&self, terms: &[(&str, u32)]) -> &Self {
        for &(term, frequency) in terms {
            assert_eq!(self.number(term, "frequency"), f64::from(frequency), "`{term}` in\n{}", self.out);
        }
        self
    }

    /// Every term and variant, in lower case.
    pub fn forms(&self) -> Vec<String> {
        let forms = |row: Row| format!("{} | {}", row["term"], row["variants"]).to_lowercase();
        self.rows()
            .into_iter()
            .flat_map(|row| forms(row).split(" | ").map(str::to_string).collect::<Vec<_>>())
            .collect()
    }

    #[track_caller]
    pub fn lacks(&self, terms: &[&str]) -> &Self {
        self.no_term(|form| terms.iter().any(|term| term.to_lowercase() == form))
    }

    #[track_caller]
    pub fn no_term(&self, wrong: impl Fn(&str) -> bool) -> &Self {
        assert_eq!(self.forms().into_iter().filter(|form| wrong(form)).collect::<Vec<_>>(), [""; 0]);
        self
    }
}
