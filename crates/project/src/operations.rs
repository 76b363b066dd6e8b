//! What programs do with a project's decisions, each in one call.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;
use termhood_engine::Result;
use termhood_engine::changes::Change;
use termhood_engine::corpus::Corpus;
use termhood_engine::glossary::Draft;
use termhood_termbase::list::Row;
use termhood_termbase::{Format, Table, TermBase, Terminology};

use crate::documents::Documents;
use crate::editing::Editor;
use crate::exchange::{self, Conflicts, Decided, Label, Selection, Sheet};
use crate::journal::{Decision, Field, Journal};
use crate::ledger::FormIndex;
use crate::project::{Project, Status};
use crate::review::Review;

impl Project {
    /// Records decisions, all of them or none. A term that is not in the documents is kept too.
    pub fn decide(&self, labels: &[Label]) -> Result<Decided> {
        Review::open(self)?.import(labels, "program")
    }

    /// Records the decisions in a list, workbook or term base. Rows without a decision change nothing. What
    /// has been changed in the project since a workbook was exported from it stays, with a notice.
    pub fn decide_from(&self, file: impl AsRef<Path>) -> Result<Decided> {
        self.load(file.as_ref(), Conflicts::KeepNewer)
    }

    /// As [`decide_from`](Self::decide_from), but the file's answers replace newer ones too.
    pub fn overrule_from(&self, file: impl AsRef<Path>) -> Result<Decided> {
        self.load(file.as_ref(), Conflicts::Overrule)
    }

    fn load(&self, file: &Path, conflicts: Conflicts) -> Result<Decided> {
        let (sheet, name) =
            (Sheet::read(file, self.language()?.code())?, file.file_name().unwrap_or_default());
        Review::open(self)?.load_aloud(&sheet, &name.to_string_lossy(), conflicts)
    }

    /// The decided rows of a list or workbook.
    #[doc(hidden)]
    pub fn read_labels(&self, file: &Path) -> Result<Vec<Label>> {
        Ok(Sheet::read(file, self.language()?.code())?.into_labels())
    }

    fn editor_without_documents(&self) -> Result<Editor> {
        Editor::open(&self.folder, Arc::new(FormIndex::empty(Arc::new(self.language()?))))
    }

    /// The decisions that stand, oldest first, as they were written. The documents are not read.
    pub fn labels(&self) -> Result<Vec<Label>> {
        let ledger = self.editor_without_documents()?.ledger;
        let label = |entry| {
            let note = ledger.note(entry);
            Some(Label {
                term: ledger.text(entry).into(),
                decision: note.decision?,
                category: note.category.and_then(|id| ledger.categories.name(id)).map(Into::into),
                definition: note.definition.as_ref().map(|definition| definition.text.clone()),
                variants: ledger.variants(entry, &[]),
                preferred: note.preferred.clone(),
            })
        };
        Ok(ledger.decided().into_iter().filter_map(label).collect())
    }

    /// Whether each of these rows' decisions has been made here at some time, on one of the row's forms.
    #[doc(hidden)]
    pub fn has_recorded(&self, rows: &[Row]) -> Result<bool> {
        let Editor { journal, ledger } = self.editor_without_documents()?;
        let key = |form: &str| ledger.grouping.index.key(form);
        let edits = journal
            .after(0)
            .iter()
            .flat_map(|action| &action.effect.edits)
            .filter(|edit| edit.field == Field::Decision);
        let made: HashSet<(u64, &str)> =
            edits.map(|edit| (key(&edit.subject.text), edit.value.text.as_str())).collect();
        let is_recorded = |row: &Row| {
            let name = if row.decision == Some(true) { Decision::Accept } else { Decision::Reject }.name();
            [&row.term].into_iter().chain(&row.variants).any(|form| made.contains(&(key(form), name)))
        };
        Ok(rows.iter().filter(|row| row.decision.is_some()).all(is_recorded))
    }

    /// Revises a glossary of its documents by its decisions. With `adds`, accepted terms are never left out.
    #[doc(hidden)]
    pub fn revise(&self, corpus: &Corpus, draft: Draft, adds: bool) -> Result<Terminology> {
        exchange::revise(self, corpus, draft, adds)
    }

    /// Every change that was ever made, oldest first, those that were undone included.
    pub fn history(&self) -> Result<Table> {
        Ok(Journal::open(&self.folder)?.table())
    }

    /// Some of its terms, with all that `format` holds.
    pub fn export(&self, selection: Selection, format: Format) -> Result<TermBase> {
        let review = Review::open(self)?;
        if matches!(selection, Selection::Undecided(_)) {
            review.refit();
        }
        review.export(selection, format)
    }

    /// Where it stands.
    pub fn status(&self) -> Result<Status> {
        if Documents::open(&self.folder)?.batches()?.is_empty() {
            return Journal::open(&self.folder).map(|_| Status::default());
        }
        let review = Review::open(self)?;
        review.refit();
        Ok(review.status())
    }

    /// The likely terms that the last added documents brought, each with its count and an example.
    pub fn new_terms_in_use(&self) -> Result<Vec<Change>> {
        if Documents::open(&self.folder)?.batches()?.is_empty() {
            return Ok(Vec::new());
        }
        Review::open(self)?.new_terms()
    }
}
