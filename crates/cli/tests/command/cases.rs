//! Runs every case in `tests/cases` that has a `check.json`. The README there gives its keys.

use std::collections::BTreeMap;
use std::path::Path;

use fancy_regex::Regex;
use serde::Deserialize;

use crate::run::{Outcome, root, run_in};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Check {
    run: Vec<Vec<String>>,
    fails: bool,
    file: Option<String>,
    counts: BTreeMap<String, Option<u64>>,
    together: Vec<Vec<String>>,
    absent: Vec<String>,
    output: Vec<String>,
    not_output: Vec<String>,
    message: Vec<String>,
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::write(to.join(entry.file_name()), std::fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

fn is_found(pattern: &str, text: &str) -> bool {
    Regex::new(&format!("(?m){pattern}")).unwrap().is_match(text).unwrap()
}

impl Check {
    /// Runs the commands in a copy of the case, and gives what the last one wrote.
    fn outcome(&self, case: &Path) -> Result<Outcome, String> {
        let (folder, mut last) = (tempfile::tempdir().unwrap(), None);
        copy(case, folder.path());
        for (arguments, number) in self.run.iter().zip(1..) {
            let arguments: Vec<_> = arguments.iter().map(|argument| argument.replace(' ', "~")).collect();
            let outcome = run_in(folder.path(), &arguments.join(" "));
            if outcome.ok == (self.fails && number == self.run.len()) {
                return Err(format!("`{}` had the wrong exit status: {}", arguments[0], outcome.err));
            }
            last = Some(outcome);
        }
        let last = last.ok_or("it runs nothing")?;
        let written =
            self.file.as_ref().map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap());
        Ok(Outcome { out: written.unwrap_or(last.out), ..last })
    }

    fn faults(&self, outcome: &Outcome) -> Vec<String> {
        let rows = if outcome.out.starts_with("term\t") { outcome.rows() } else { Vec::new() };
        let mut row_of = BTreeMap::new();
        for (number, row) in rows.iter().enumerate().rev() {
            let variants = row.get("variants").into_iter().flat_map(|variants| variants.split(" | "));
            row_of.extend(
                variants
                    .chain([row["term"].as_str()])
                    .filter(|form| !form.is_empty())
                    .map(|form| (form, number)),
            );
        }
        let mut faults = Vec::new();
        for (form, count) in &self.counts {
            let found = row_of
                .get(form.as_str())
                .map(|&row| rows[row].get("frequency").and_then(|cell| cell.parse().ok()));
            if found.is_none() || (count.is_some() && found != Some(*count)) {
                faults.push(format!("`{form}` has {found:?}, not {count:?}"));
            }
        }
        for forms in &self.together {
            let row = |form: &String| row_of.get(form.as_str());
            if !forms.iter().all(|form| row(form).is_some() && row(form) == row(&forms[0])) {
                faults.push(format!("{forms:?} are apart"));
            }
        }
        let listed = row_of.keys().copied().collect::<Vec<_>>().join("\n");
        let message = outcome.err.split_whitespace().collect::<Vec<_>>().join(" ");
        for (patterns, text, is_due) in [
            (&self.absent, &listed, false),
            (&self.output, &outcome.out, true),
            (&self.not_output, &outcome.out, false),
            (&self.message, &message, true),
        ] {
            let wrong = patterns.iter().filter(|pattern| is_found(pattern, text) != is_due);
            faults.extend(
                wrong.map(|pattern| format!("/{pattern}/ is {}", if is_due { "missing" } else { "there" })),
            );
        }
        faults
    }
}

#[test]
fn every_case_holds() {
    let cases = root().join("tests/cases").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = cases.filter(|case| case.join("check.json").exists()).collect();
    let mut failures = Vec::new();
    for case in &cases {
        let check: Check = serde_json::from_slice(&std::fs::read(case.join("check.json")).unwrap()).unwrap();
        let faults = check.outcome(case).map_or_else(|fault| vec![fault], |outcome| check.faults(&outcome));
        if !faults.is_empty() {
            failures.push(format!("{}: {}", case.file_name().unwrap().display(), faults.join("; ")));
        }
    }
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}
