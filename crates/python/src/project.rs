//! Projects.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use termhood::export::Format;
use termhood::project::{self, Decided, Decision, Label, Reading, Selection};

use crate::call::{self, Caller};
use crate::results::{columns, format_of};

#[derive(FromPyObject)]
enum Decisions {
    File(PathBuf),
    /// Each term, whether it is accepted, and its category.
    Given(Vec<(String, bool, Option<String>)>),
}

#[derive(IntoPyObject)]
struct Status {
    lang: Option<String>,
    documents: u64,
    tokens: u64,
    candidates: usize,
    accepted: usize,
    rejected: usize,
    skipped: usize,
    remaining: usize,
    categories: Vec<String>,
}

fn selection(rejected: bool, undecided: Option<usize>) -> Selection {
    undecided.map_or(if rejected { Selection::Decided } else { Selection::Accepted }, Selection::Undecided)
}

#[pyclass(frozen, module = "termhood._native")]
pub struct Project(project::Project);

#[pymethods]
impl Project {
    #[new]
    fn new(py: Python, folder: PathBuf, create: bool) -> PyResult<Self> {
        let open = if create { project::Project::open_or_create } else { project::Project::open };
        call::run(py, 1, || Ok(Self(open(folder)?.observer(Arc::new(Caller)))))
    }

    fn add(
        &self,
        py: Python,
        sources: Vec<PathBuf>,
        lang: Option<&str>,
        column: Option<&str>,
        strict: bool,
        targets: (Vec<String>, Vec<PathBuf>),
    ) -> PyResult<(u64, u64, u64, u64, u64, Vec<String>)> {
        let reading = lang.into_iter().fold(Reading::default().strict(strict), Reading::language);
        let reading = column.into_iter().fold(reading, Reading::column);
        let (to, translations) = targets;
        let reading = to.iter().fold(reading, |reading, code| reading.to(code));
        let reading = translations.into_iter().fold(reading, Reading::translation);
        let added = call::run(py, 0, || self.0.add(sources, &reading))?;
        Ok((added.new, added.changed, added.unchanged, added.removed, added.left_out, added.new_terms))
    }

    fn decide(
        &self,
        py: Python,
        decisions: Decisions,
        overrule: bool,
    ) -> PyResult<(usize, usize, usize, Vec<String>)> {
        let label = |(term, accepted, category): (String, bool, Option<String>)| {
            let label = Label::new(term, if accepted { Decision::Accept } else { Decision::Reject });
            category.into_iter().fold(label, Label::category)
        };
        let Decided { accepted, rejected, changed, absent, .. } = call::run(py, 0, || match decisions {
            Decisions::File(path) if overrule => self.0.overrule_from(path),
            Decisions::File(path) => self.0.decide_from(path),
            Decisions::Given(given) => self.0.decide(&given.into_iter().map(label).collect::<Vec<_>>()),
        })?;
        Ok((accepted, rejected, changed, absent))
    }

    fn columns<'py>(
        &self,
        py: Python<'py>,
        rejected: bool,
        undecided: Option<usize>,
    ) -> PyResult<Bound<'py, PyDict>> {
        columns(py, &call::run(py, 0, || self.0.export(selection(rejected, undecided), Format::Tsv))?)
    }

    fn save(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<&str>,
        rejected: bool,
        undecided: Option<usize>,
    ) -> PyResult<()> {
        call::run(py, 0, || {
            let format = format_of(&path, format, Some(&self.0))?;
            Ok(self.0.export(selection(rejected, undecided), format)?.save(format, &path)?)
        })
    }

    fn status(&self, py: Python) -> PyResult<Status> {
        let status = call::run(py, 0, || self.0.status())?;
        Ok(Status {
            lang: status.language,
            documents: status.documents,
            tokens: status.tokens,
            candidates: status.candidates,
            accepted: status.accepted,
            rejected: status.rejected,
            skipped: status.skipped,
            remaining: status.remaining,
            categories: status.categories,
        })
    }
}
