//! Checks a command against the ledger, and turns it into edits.

use std::collections::HashMap;

use foldhash::HashSet;
use termhood_engine::Result;
use termhood_lang::lower;
use termhood_read::plumbing::LanguageTag;
use termhood_termbase::Term;

use super::command::{CategoryRef, Command, ConceptRef};
use super::naming::{Named, Namer};
use super::text::{self, refuse};
use super::undo;
use crate::id::{CategoryId, ConceptId};
use crate::journal::{Decision, Detail, Edit, Effect, Field, Journal, Mention};
use crate::ledger::{Ledger, Unit};

const MOST_CATEGORIES: usize = 5000;

/// What a command would do.
#[derive(Default)]
pub struct Plan {
    pub effect: Effect,
    /// What its sender should confirm first.
    pub questions: Vec<Question>,
}

pub struct Question {
    pub text: String,
    /// Whether it would undo a decision. A sender that cannot be asked is refused then.
    pub is_grave: bool,
}

pub fn plan(command: &Command, ledger: &Ledger, journal: &Journal) -> Result<Plan> {
    let mut planner = Planner { ledger, namer: Namer::new(ledger), questions: Vec::new() };
    let effect = match *command {
        Command::Undo { action } => undo::undo(action, ledger, journal)?,
        Command::Redo { action } => undo::redo(action, ledger, journal)?,
        _ => Effect { edits: planner.edits(command)?, undoes: None },
    };
    check_categories(ledger, &effect.edits)?;
    Ok(Plan { effect, questions: planner.questions })
}

pub fn check_categories(ledger: &Ledger, edits: &[Edit]) -> Result<()> {
    let named = edits.iter().filter_map(|edit| match edit.field {
        Field::Category => edit.value.category(),
        Field::CreateCategory | Field::NestCategory => edit.subject.category(),
        _ => None,
    });
    let new: HashSet<CategoryId> = named.filter(|&id| ledger.categories.get(id).is_none()).collect();
    match new.len() + ledger.categories.iter().len() {
        0..=MOST_CATEGORIES => Ok(()),
        count => {
            refuse(format!("that would make {count} categories; a project has at most {MOST_CATEGORIES}"))
        }
    }
}

struct Planner<'a> {
    ledger: &'a Ledger,
    namer: Namer<'a>,
    questions: Vec<Question>,
}

impl Planner<'_> {
    fn edits(&mut self, command: &Command) -> Result<Vec<Edit>> {
        let one = |edit: Edit| Ok(vec![edit]);
        match command {
            Command::Decide { concepts, decision, category, headwords } => {
                self.decide(concepts, *decision, category.as_ref(), headwords)
            }
            Command::Categorise { concepts, category } => {
                concepts.iter().map(|concept| self.categorise(concept, category.as_ref())).collect()
            }
            Command::CategoriseEach { pairs } => {
                pairs.iter().map(|(concept, category)| self.categorise(concept, Some(category))).collect()
            }
            Command::Define { concept, text, source } => {
                let edit =
                    self.namer.find(concept)?.edit(Field::Definition, &*text::prose("definition", text)?);
                one(edit.with(&Detail::quoted_from(&text::prose("source", source)?)))
            }
            Command::Note { concept, text } => {
                one(self.namer.find(concept)?.edit(Field::Note, &*text::prose("note", text)?))
            }
            Command::DoNotTranslate { concept, on } => {
                one(self.namer.find(concept)?.edit(Field::DoNotTranslate, if *on { "yes" } else { "" }))
            }
            Command::Prefer { concept, form } => self.prefer(concept, form),
            Command::MarkTerm { concept, language, text, status } => {
                one(self.mark_term(concept, language, text, status.as_ref())?)
            }
            Command::Place { concept, broader } => self.place(concept, broader),
            Command::Merge { concepts, into } => self.merge(concepts, into),
            Command::Split { concept, form } => one(self.split(concept, form)?),
            Command::DismissSynonym { concept, other } => one(self
                .namer
                .existing(concept)?
                .edit(Field::NotSynonym, self.namer.existing(other)?.mention)),
            Command::CreateCategory { name } => one(self.create_category(name)?),
            Command::NestCategory { category, parent } => one(self.nest_category(category, parent.as_ref())?),
            Command::RenameCategory { category, to } => one(self.rename_category(category, to)?),
            Command::RemoveCategory { category } => {
                one(Edit::new(self.known_category(category)?, Field::RemoveCategory, ""))
            }
            Command::Undo { .. } | Command::Redo { .. } => Ok(Vec::new()),
        }
    }

    fn ask(&mut self, is_grave: bool, text: String) {
        self.questions.push(Question { text, is_grave });
    }
}

/// Concepts.
impl Planner<'_> {
    fn decide(
        &mut self,
        concepts: &[ConceptRef],
        decision: Option<Decision>,
        category: Option<&CategoryRef>,
        headwords: &HashMap<ConceptId, String>,
    ) -> Result<Vec<Edit>> {
        let category = category.map(|category| self.category(category)).transpose()?;
        let mut edits = Vec::new();
        for concept in concepts {
            let named = self.namer.find(concept)?;
            edits.extend(named.decide(decision));
            edits.extend(category.clone().map(|category| named.edit(Field::Category, category)));
            let shown = if let ConceptRef::Id(id) = concept { headwords.get(id) } else { None };
            if let Some(form) =
                shown.filter(|_| decision == Some(Decision::Accept) && named.note.preferred.is_none())
                && self.ledger.entry(form).is_none_or(|entry| Some(entry) == named.entry)
            {
                edits.push(named.edit(Field::Headword, &*text::term(form)?));
            }
        }
        Ok(edits)
    }

    fn categorise(&mut self, concept: &ConceptRef, category: Option<&CategoryRef>) -> Result<Edit> {
        let category = category.map(|category| self.category(category)).transpose()?;
        Ok(self.namer.find(concept)?.edit(Field::Category, category.unwrap_or_default()))
    }

    fn prefer(&mut self, concept: &ConceptRef, form: &str) -> Result<Vec<Edit>> {
        let (named, form) = (self.namer.find(concept)?, text::term(form)?);
        if named.note.preferred.as_ref() == Some(&form) {
            return Ok(Vec::new());
        }
        let mut edits = Vec::new();
        if let Some(other) = self.ledger.entry(&form).filter(|&other| Some(other) != named.entry) {
            let other = self.namer.entry(other);
            let verdict = other.note.verdict();
            let state = verdict.map_or("undecided", Decision::participle);
            let question = format!(
                "`{form}` is another term, which is {state}; this would merge it into `{}`",
                named.text
            );
            self.ask(verdict.is_some(), question);
            edits.push(other.edit(Field::Merge, named.mention.clone()));
        }
        // The id says which merge the form came with, so that this is not undone behind its back.
        let id = self.ledger.unit(&form).map(|unit| self.ledger.grouping.id(unit).0);
        edits.push(named.edit(Field::Headword, Mention { text: form, id }));
        Ok(edits)
    }

    fn mark_term(
        &mut self,
        concept: &ConceptRef,
        language: &str,
        text: &str,
        status: Option<&String>,
    ) -> Result<Edit> {
        let (named, text) = (self.namer.find(concept)?, text::term(text)?);
        let language = LanguageTag::new(&text::term(language)?).as_str().to_string();
        let marked = named.entry.map(|entry| self.ledger.terms(entry)).unwrap_or_default();
        let known = marked.into_iter().find(|term| term.language == language && term.text == text);
        let described = Detail::of_term(&known.unwrap_or_else(|| Term::new(language, &text)));
        let detail = Detail { status: status.cloned(), ..described };
        if status.is_some() && detail.status().is_none() {
            return refuse("a term's status is preferred, admitted or deprecated");
        }
        Ok(named.edit(Field::Term, &*text).with(&detail))
    }

    fn place(&mut self, concept: &ConceptRef, broader: &[ConceptRef]) -> Result<Vec<Edit>> {
        let named = self.namer.existing(concept)?;
        let mut edits = vec![named.edit(Field::Broader, "")];
        for above in broader {
            let above = self.namer.existing(above)?;
            if named.entry.zip(above.entry).is_some_and(|(entry, above)| self.is_under(above, entry)) {
                return refuse(format!(
                    "`{}` cannot be put under `{}`, which is under it or the same",
                    named.text, above.text
                ));
            }
            if !above.note.is_accepted() {
                let question = format!(
                    "`{}` is not accepted, and the term base will show it as broader only once it is",
                    above.text
                );
                self.ask(false, question);
            }
            edits.push(named.edit(Field::Broader, above.mention));
        }
        Ok(edits)
    }

    fn is_under(&self, entry: Unit, top: Unit) -> bool {
        let (mut open, mut met) = (vec![entry], HashSet::default());
        while let Some(next) = open.pop() {
            if met.insert(next) {
                open.extend(self.ledger.broader(next).unwrap_or_default());
            }
        }
        met.contains(&top)
    }

    fn merge(&mut self, concepts: &[ConceptRef], into: &ConceptRef) -> Result<Vec<Edit>> {
        let (host, mut edits) = (self.namer.existing(into)?, Vec::new());
        for concept in concepts {
            let member = self.namer.existing(concept)?;
            if member.id != host.id {
                self.question_merge(&member, &host);
                edits.push(member.edit(Field::Merge, host.mention.clone()));
            }
        }
        Ok(edits)
    }

    fn question_merge(&mut self, member: &Named, host: &Named) {
        let (from, into, own, kept) = (&member.text, &host.text, member.note, host.note);
        if own.is_accepted() && kept.verdict() == Some(Decision::Reject) {
            self.ask(
                true,
                format!("`{from}` is accepted and `{into}` is rejected; merged, both would be rejected"),
            );
        }
        let differ = |a: &str, b: &str| !a.is_empty() && !b.is_empty() && a != b;
        if differ(own.defined_as(), kept.defined_as()) || differ(&own.remarks, &kept.remarks) {
            self.ask(false, format!("`{from}` has a definition or note of its own, and only those of `{into}` would be exported"));
        }
    }

    /// A merged term leaves with its variants; any other form leaves alone.
    fn split(&mut self, concept: &ConceptRef, form: &str) -> Result<Edit> {
        let (named, form, grouping) = (self.namer.find(concept)?, text::term(form)?, &self.ledger.grouping);
        let own = self.ledger.unit(&form).filter(|&unit| Some(grouping.entry_of(unit)) == named.entry);
        let Some(unit) = own else { return refuse(format!("`{form}` is not a form of that term")) };
        let is_typed = grouping.unit(&form).is_none();
        let is_main = is_typed || grouping.unit_forms(unit).next() == Some(&form);
        if Some(unit) != named.entry && is_main {
            Ok(Edit::new(grouping.mention(unit), Field::Unmerge, named.mention))
        } else if !is_typed && grouping.unit_forms(unit).any(|other| lower(other) != lower(&form)) {
            Ok(Edit::new(
                (&*form, grouping.split_id(&form, unit)),
                Field::Split,
                grouping.mention_apart(unit, &form),
            ))
        } else {
            refuse(format!("`{form}` is the form that the others belong to; split those off instead"))
        }
    }
}

/// Categories.
impl Planner<'_> {
    /// A name that is new makes the category.
    fn category(&self, category: &CategoryRef) -> Result<Mention> {
        let categories = &self.ledger.categories;
        match category {
            CategoryRef::Name(name) => Ok(categories.mention(&text::category(name)?)),
            CategoryRef::Id(id) => match categories.name(*id) {
                Some(name) => Ok((name, *id).into()),
                None => refuse("that category has been removed or joined to another meanwhile"),
            },
        }
    }

    fn known_category(&self, category: &CategoryRef) -> Result<Mention> {
        let mention = self.category(category)?;
        match self.ledger.categories.mentioned(&mention) {
            Some(_) => Ok(mention),
            None => refuse(format!(
                "there is no category `{}`; it may have been renamed or removed elsewhere",
                mention.text
            )),
        }
    }

    fn create_category(&self, name: &str) -> Result<Edit> {
        let (name, categories) = (text::new_category(name)?, &self.ledger.categories);
        match categories.named(&name) {
            Some(_) => refuse(format!("the category `{name}` exists already")),
            None => Ok(Edit::new(categories.mention(&name), Field::CreateCategory, "")),
        }
    }

    fn nest_category(&self, category: &CategoryRef, parent: Option<&CategoryRef>) -> Result<Edit> {
        let own = self.category(category)?;
        text::new_category(&own.text)?;
        let parent = parent.map(|parent| self.known_category(parent)).transpose()?.unwrap_or_default();
        if self.ledger.categories.lineage(parent.category()).any(|above| Some(above) == own.category()) {
            return refuse(format!("`{}` cannot be put inside itself", own.text));
        }
        Ok(Edit::new(own, Field::NestCategory, parent))
    }

    fn rename_category(&mut self, category: &CategoryRef, to: &str) -> Result<Edit> {
        let (own, to, categories) =
            (self.known_category(category)?, text::new_category(to)?, &self.ledger.categories);
        if categories.named(&to).is_none_or(|namesake| Some(namesake) == own.category()) {
            return Ok(Edit::new(own, Field::RenameCategory, &*to));
        }
        self.ask(
            false,
            format!(
                "there is a category `{to}` already; this would move all that `{}` holds there",
                own.text
            ),
        );
        Ok(Edit::new(own, Field::JoinCategory, categories.mention(&to)))
    }
}
