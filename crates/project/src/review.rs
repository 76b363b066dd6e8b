//! A project opened for judging. This is the review page's interface.
//!
//! [`Review`] only brings its parts together: the catalogue of candidates, the editor of the journal, the
//! learning, the adviser, and the views. Recording and looking are quick. [`Review::refit`] and
//! [`Review::reclassify`] are not, and hold no lock while they work, so a front end runs them on other threads.

use std::path::Path;
use std::sync::Mutex;

use foldhash::HashSet;
use termhood_engine::Result;
use termhood_engine::changes;
use termhood_engine::error::some_of;
use termhood_termbase::{Format, TermBase, Terminology};

use crate::adviser::{Adviser, Seeds};
use crate::catalogue::Catalogue;
use crate::counts::Counts;
use crate::database::lock;
use crate::documents::Documents;
use crate::editing::Editor;
use crate::editing::text::one_line;
pub use crate::editing::{CategoryRef, Change, Command, ConceptRef, Outcome, Request};
pub use crate::exchange::{Conflicts, Sheet};
use crate::exchange::{Decided, Export, Import, Label, Selection, Sketch, fill};
pub use crate::id::{ActionId, CategoryId, ConceptId};
use crate::journal::{Author, Effect};
pub use crate::learning::Ordering;
use crate::learning::{Learning, Verdicts};
use crate::outline::Outline;
use crate::project::{Project, Status};
use crate::queue::Queue;
pub use crate::settings::Order;
use crate::state::State;
use crate::translations::Translations;
pub use crate::uploads::{FileOutcome, Namesakes, SourceFile, Uploaded};
use crate::views::View;
pub use crate::views::{Card, Details, Filter, Listing, Page, Progress, Summary, Tree};

/// What changes with each action.
struct Desk {
    editor: Editor,
    counts: Counts,
}

/// What loading a file of decisions did.
pub struct Loaded {
    /// The counts, and the terms that need a word.
    pub decided: Decided,
    /// By which to undo it, if it changed anything.
    pub action: Option<ActionId>,
    /// What was overruled, kept or ignored.
    pub notices: Vec<String>,
}

/// A project's candidates with the decisions on them.
pub struct Review {
    project: Project,
    order: Order,
    catalogue: Catalogue,
    translations: Translations,
    desk: Mutex<Desk>,
    learning: Learning,
    adviser: Adviser,
}

/// Loading.
impl Review {
    /// Reads a project's documents and decisions, and ranks its candidates.
    pub fn open(project: &Project) -> Result<Self> {
        let catalogue = Catalogue::load(project)?;
        let desk = Desk {
            editor: Editor::open(&project.folder, catalogue.index.clone())?,
            counts: Counts::default(),
        };
        let review = Self {
            project: project.clone(),
            order: project.settings()?.order,
            learning: Learning::new(&catalogue.ranking)?,
            translations: Translations::of(project)?,
            catalogue,
            desk: Mutex::new(desk),
            adviser: Adviser::default(),
        };
        review.catch_up().map(|()| review)
    }

    /// Whether documents have been added or removed since it was opened.
    pub fn is_stale(&self) -> Result<bool> {
        Ok(Documents::open(&self.project.folder)?.generation()? != self.catalogue.generation)
    }

    /// Tells this project from any other.
    pub fn fingerprint(&self) -> String {
        lock(&self.desk).editor.journal.fingerprint().into()
    }

    /// Takes in what other processes have decided.
    pub fn catch_up(&self) -> Result<()> {
        let desk = &mut *lock(&self.desk);
        desk.editor.catch_up().and_then(|()| self.recount(desk))
    }

    fn recount(&self, Desk { editor, counts }: &mut Desk) -> Result<()> {
        counts.follow(&editor.ledger, &self.catalogue.corpus, &self.catalogue.ranking)
    }
}

/// Editing.
impl Review {
    fn edit<T>(&self, work: impl FnOnce(&mut Editor) -> Result<T>) -> Result<T> {
        let desk = &mut *lock(&self.desk);
        let outcome = work(&mut desk.editor);
        // A saved change must not be reported as failed. The next catching up counts again, and tells of a fault.
        _ = self.recount(desk);
        outcome
    }

    /// Carries a request out, unless it has been already or raises a question.
    pub fn submit(&self, request: &Request) -> Result<Outcome> {
        self.edit(|editor| editor.submit(request))
    }

    /// Makes a change unconditionally. It is on the disk when the number by which to undo it is returned.
    pub fn change(&self, change: &Change) -> Result<Option<i64>> {
        self.edit(|editor| editor.change(change))
    }

    /// Reads a list, workbook or term base for [`load`](Self::load).
    pub fn read_sheet(&self, file: &Path) -> Result<Sheet> {
        Sheet::read(file, self.catalogue.corpus.language())
    }

    /// Records labels as one action. `origin` names them in the history.
    pub fn import(&self, labels: &[Label], origin: &str) -> Result<Decided> {
        self.load_aloud(&Sheet::of_labels(labels), origin, Conflicts::default())
    }

    pub(crate) fn load_aloud(&self, sheet: &Sheet, origin: &str, conflicts: Conflicts) -> Result<Decided> {
        match self.load(sheet, origin, conflicts)? {
            Outcome::Done(loaded) => {
                loaded.notices.iter().for_each(|notice| self.project.builder.observer.notice(notice));
                Ok(loaded.decided)
            }
            Outcome::Question(question) => Err(termhood_engine::Error::Examples(question)),
        }
    }

    /// What an export would have quoted or proposed for a sheet's terms.
    fn quoted(&self, sheet: &Sheet) -> Result<HashSet<String>> {
        let mut sketches: Vec<Sketch> = self.view(&Ordering::default(), |view| {
            let entries = sheet.quoting_terms().filter_map(|term| view.ledger.entry(term));
            entries.map(|entry| Sketch::new(view.queue.state, entry, None)).collect()
        });
        sketches
            .iter_mut()
            .for_each(|sketch| (sketch.concept.definitions, sketch.concept.examples) = Default::default());
        fill(&mut sketches, &self.catalogue.corpus, &self.catalogue.ranking, Format::Csv)?;
        let mut concepts: Vec<_> = sketches.into_iter().map(|sketch| sketch.concept).collect();
        if sheet.has_drafted_equivalents() {
            self.translations.propose(&mut concepts)?;
        }
        let passages =
            concepts.iter().flat_map(|concept| concept.definitions.iter().chain(&concept.examples));
        let equivalents =
            concepts.iter().flat_map(|concept| &concept.terms).filter(|term| term.confidence.is_some());
        Ok(passages
            .map(|passage| &passage.text)
            .chain(equivalents.map(|term| &term.text))
            .map(|text| one_line(text))
            .collect())
    }

    /// Records a sheet's decisions as one action. `origin` names them in the history.
    pub fn load(&self, sheet: &Sheet, origin: &str, conflicts: Conflicts) -> Result<Outcome<Loaded>> {
        let quoted = self.quoted(sheet)?;
        let outline = if sheet.has_broader() { self.outline()? } else { Outline::default() };
        let (mut decided, mut notices, mut subjects, mut questions) = Default::default();
        let action = self.edit(|editor| {
            editor.record(Author::new(origin), |ledger, journal| {
                let mut import = Import::new(ledger, journal, &quoted, &outline, conflicts);
                subjects = import.plan(sheet)?;
                notices = import.notices(sheet);
                decided = import.decided;
                if conflicts == Conflicts::Ask && !import.conflicts.is_empty() {
                    questions = Some(import.conflicts);
                    return Ok(Effect::default());
                }
                Ok(Effect { edits: import.edits, undoes: None })
            })
        })?;
        if let Some(questions) = questions {
            return Ok(Outcome::asking(&questions));
        }
        let mut loaded = Loaded { decided, action, notices };
        loaded.decided.absent = self.view(&Ordering::default(), |view| {
            let grouping = &view.ledger.grouping;
            let occurs = |unit| view.queue.state.frequency(grouping.entry_of(unit)) > 0;
            let absent =
                subjects.into_iter().filter(|(mention, _)| !grouping.mentioned(mention).is_some_and(occurs));
            absent.map(|(_, term)| term).collect()
        });
        if !loaded.decided.absent.is_empty() {
            loaded.notices.push(format!(
                "kept, though not found as written in the documents: {}",
                some_of(&loaded.decided.absent)
            ));
        }
        Ok(Outcome::Done(loaded))
    }
}

/// Learning.
impl Review {
    /// Refits termhood to the decisions and reorders the queue, if there are any that it has not seen.
    pub fn refit(&self) {
        let unseen =
            |view: View| (view.queue.lesson.action != view.journal.last()).then(|| Verdicts::of(view.ledger));
        if let Some(verdicts) = self.view(&Ordering::default(), unseen) {
            self.learning.refit(&self.catalogue.ranking, &verdicts);
        }
    }

    /// Finds related terms the first time, and suggests categories again if their examples have changed.
    pub fn reclassify(&self) -> Result<()> {
        let seeds = self.view(&Ordering::default(), |view| Seeds::of(view.queue.state));
        self.adviser.renew(&self.catalogue, self.learning.first_order(), seeds)
    }

    fn outline(&self) -> Result<Outline> {
        Outline::propose(
            &self.catalogue.corpus,
            &self.view(&Ordering::default(), |view| Outline::subjects(view.ledger)),
        )
    }
}

/// Looking.
impl Review {
    fn view<T>(&self, ordering: &Ordering, look: impl FnOnce(View) -> T) -> T {
        let (lesson, advice, desk) = (self.learning.latest(), self.adviser.latest(), lock(&self.desk));
        let (catalogue, Editor { journal, ledger }) = (&self.catalogue, &desk.editor);
        let state = State { ranking: &catalogue.ranking, ledger, counts: &desk.counts };
        let queue = Queue {
            state,
            lesson: &lesson,
            order: ordering.order.unwrap_or(self.order),
            kind: ordering.kind.as_deref(),
        };
        look(View { catalogue, journal, ledger, queue, advice: &advice })
    }

    /// The counts and categories, with the first `length` entries of the queue.
    pub fn summary(&self, length: usize) -> Summary {
        self.summary_by(&Ordering::default(), length)
    }

    /// The same, with the queue as it is asked for.
    pub fn summary_by(&self, ordering: &Ordering, length: usize) -> Summary {
        self.view(ordering, |view| view.summary(self.project.name(), length))
    }

    /// The terms found against the decisions made, what is expected next, and the last steps.
    pub fn progress(&self) -> Progress {
        self.view(&Ordering::default(), |view| view.progress())
    }

    /// The entries that pass a filter.
    pub fn table(&self, filter: &Filter) -> Page {
        self.view(&Ordering::default(), |view| view.table(filter))
    }

    /// Their ids alone.
    pub fn listing(&self, filter: &Filter) -> Listing {
        self.view(&Ordering::default(), |view| view.listing(filter))
    }

    /// Some concepts in brief. One that has been merged into another, or has gone, has no card.
    pub fn cards(&self, ids: &[ConceptId]) -> Vec<Option<Card>> {
        self.view(&Ordering::default(), |view| ids.iter().map(|&id| view.card_of(id)).collect())
    }

    /// The accepted concepts under their broader ones.
    pub fn tree(&self) -> Result<Tree> {
        let outline = self.outline()?;
        Ok(self.view(&Ordering::default(), |view| view.tree(&outline)))
    }

    /// The evidence on the entry that has this form, with up to `lines` of its occurrences.
    pub fn details(&self, form: &str, lines: usize) -> Result<Details> {
        self.details_of(&ConceptRef::Form(form.into()), lines)
    }

    /// The same, of a concept however it is named.
    pub fn details_of(&self, concept: &ConceptRef, lines: usize) -> Result<Details> {
        let inquiry = self.view(&Ordering::default(), |view| view.inquiry(concept))?;
        let evidence = inquiry.pursue(&self.catalogue, &self.adviser.latest(), &self.translations, lines)?;
        self.view(&Ordering::default(), |view| view.details(&inquiry, evidence))
    }

    pub(crate) fn new_terms(&self) -> Result<Vec<changes::Change>> {
        self.view(&Ordering::default(), |view| view.new_terms())
    }

    pub(crate) fn status(&self) -> Status {
        self.view(&Ordering::default(), |view| view.status())
    }

    /// Some entries as a term base: the accepted by the ranker's score, the undecided in the queue's order.
    pub fn export(&self, selection: Selection, format: Format) -> Result<TermBase> {
        self.terminology(selection, format, &Ordering::default()).map(Into::into)
    }

    /// The same as concepts, with the queue as it is asked for.
    pub fn terminology(
        &self,
        selection: Selection,
        format: Format,
        ordering: &Ordering,
    ) -> Result<Terminology> {
        // A table has a column only for what people have placed, since it cannot mark a link as proposed.
        let outline =
            if format.is_tabular() || format.wants_vectors() { Outline::default() } else { self.outline()? };
        let export =
            self.view(ordering, |view| Export::new(view.queue, view.journal, &outline, selection, format))?;
        let mut terminology = export.finish(&self.catalogue, &self.translations)?;
        if format == Format::Html {
            terminology.title = self.project.name();
        }
        Ok(terminology)
    }
}
