//! Compares a file of decisions with the ledger, and plans the one action that takes it in.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use termhood_engine::Result;
use termhood_engine::error::some_of;
use termhood_termbase::Origin;

use super::extras::{Extras, rival_term};
use super::label::Decided;
use super::sheet::{Answer, Sheet};
use super::stamp::Stamped;
use crate::editing::text::{self, one_line, shortened};
use crate::editing::{Changes, Named, Namer, check_categories, standing};
use crate::id::{ActionId, ConceptId};
use crate::journal::{Decision, Detail, Edit, Field, Journal, Mention};
use crate::ledger::{Aspect, Ledger};
use crate::outline::Outline;

/// What to do where a file gives one answer and the project has another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conflicts {
    /// Keep the project's if it was given after the workbook was exported, and otherwise take the file's.
    #[default]
    KeepNewer,
    /// Do nothing, and list them.
    Ask,
    /// Keep the project's.
    Keep,
    /// Take the file's.
    Overrule,
}

/// The rows on one concept, in which later ones overrule earlier ones.
struct Subject<'a> {
    named: Named<'a>,
    answer: Answer,
    /// The action after which its row was exported from this project.
    exported_at: Option<ActionId>,
}

pub struct Import<'a> {
    ledger: &'a Ledger,
    journal: &'a Journal,
    namer: Namer<'a>,
    policy: Conflicts,
    /// What an export would quote and propose. It comes back in the file, and is not the user's own.
    quoted: &'a HashSet<String>,
    outline: &'a Outline,
    changes: HashMap<ActionId, Changes<'a>>,
    /// The concept that each one in the file belongs to.
    owners: HashMap<ConceptId, ConceptId>,
    /// The broader concepts planned so far.
    placed: HashMap<ConceptId, Vec<ConceptId>>,
    /// By what is to be said of them, the terms of which something was passed over.
    remarks: IndexMap<&'static str, IndexSet<String>>,
    pub edits: Vec<Edit>,
    pub decided: Decided,
    /// A sentence for each answer that differs from the project's.
    pub conflicts: Vec<String>,
}

impl<'a> Import<'a> {
    pub fn new(
        ledger: &'a Ledger,
        journal: &'a Journal,
        quoted: &'a HashSet<String>,
        outline: &'a Outline,
        policy: Conflicts,
    ) -> Self {
        Self {
            ledger,
            journal,
            namer: Namer::new(ledger),
            policy,
            quoted,
            outline,
            changes: HashMap::default(),
            owners: HashMap::default(),
            placed: HashMap::default(),
            remarks: IndexMap::new(),
            edits: Vec::new(),
            decided: Decided::default(),
            conflicts: Vec::new(),
        }
    }

    /// Returns the concepts that the sheet decides, each with the term that it has there.
    pub fn plan(&mut self, sheet: &Sheet) -> Result<Vec<(Mention, String)>> {
        let subjects = self.join(sheet)?;
        self.owners = subjects.keys().map(|&id| (id, id)).collect();
        for subject in subjects.values() {
            let before = self.edits.len();
            self.plan_subject(subject)?;
            self.decided.changed += usize::from(self.edits.len() > before);
            self.decided.accepted += usize::from(subject.answer.decision == Some(Decision::Accept));
            self.decided.rejected += usize::from(subject.answer.decision == Some(Decision::Reject));
        }
        self.plan_categories(sheet)?;
        check_categories(self.ledger, &self.edits)?;
        Ok(subjects.into_values().map(|subject| (subject.named.mention, subject.answer.term)).collect())
    }

    /// What to tell the user, apart from the terms that do not occur.
    pub fn notices(&self, sheet: &Sheet) -> Vec<String> {
        let Decided { conflicting, kept_apart, overruled, kept, .. } = &self.decided;
        let keeping = match self.policy {
            Conflicts::KeepNewer => {
                "these were changed in the project after the workbook was exported, and keep the project's answer (--overrule takes the workbook's)"
            }
            _ => "these keep the project's answer",
        };
        let lists = [
            (
                "these overrule the decision or category of an earlier row for the same term, in any case or number \
                 (the review page can split forms that are different terms)",
                conflicting.iter().collect::<Vec<_>>(),
            ),
            (
                "not merged as variants, since they have a decision or another term, or were split off",
                kept_apart.iter().collect(),
            ),
            ("these had another answer in the project, and now have the file's", overruled.iter().collect()),
            (keeping, kept.iter().collect()),
        ];
        let lists =
            lists.into_iter().chain(self.remarks.iter().map(|(&what, terms)| (what, terms.iter().collect())));
        let named = lists
            .filter(|(_, terms)| !terms.is_empty())
            .map(|(what, terms)| format!("{what}: {}", some_of(&terms)));
        named
            .chain((!sheet.ignored.is_empty()).then(|| format!("ignored: {}", sheet.ignored.join(", "))))
            .collect()
    }

    fn remark(&mut self, what: &'static str, term: &str) {
        self.remarks.entry(what).or_default().insert(term.into());
    }
}

/// Reading the rows.
impl<'a> Import<'a> {
    /// Finds a row's concept, and leaves in the row only what a person has written or let stand.
    fn subject(&mut self, answer: &Answer) -> Result<Subject<'a>> {
        let (mut answer, mut named) = (answer.clone(), self.namer.form(&answer.term)?);
        answer.category = answer.category.as_deref().map(text::category).transpose()?;
        answer.definition.take_if(|text| self.quoted.contains(&one_line(text)));
        let Some((id, stamp)) = answer.exported else {
            return Ok(Subject { named, answer, exported_at: None });
        };

        let (exported_at, grouping) = (stamp.action_in(self.journal), &self.ledger.grouping);
        let is_prefilled =
            stamp.is_unedited(Stamped::Preferred, answer.preferred.as_deref().unwrap_or_default());
        let is_renamed = !stamp.is_unedited(Stamped::Term, &answer.term);
        // Another project has the definition from nowhere else, unless it quotes the same.
        answer
            .definition
            .take_if(|text| stamp.is_unedited(Stamped::Definition, text) && exported_at.is_some());
        answer.preferred.take_if(|_| is_prefilled && answer.decision != Some(Decision::Accept));
        let own =
            grouping.unit_by_id(id).map(|unit| grouping.entry_of(unit)).filter(|_| exported_at.is_some());
        match own {
            Some(entry) if is_renamed && named.entry.is_some_and(|other| other != entry) => {
                self.remark(
                    "these were typed over another term's row, and are taken as terms of their own",
                    &answer.term,
                );
                (answer.preferred, answer.variants) =
                    (answer.preferred.filter(|_| !is_prefilled), Vec::new());
            }
            Some(entry) => {
                named = self.namer.entry(entry);
                if is_renamed && (is_prefilled || answer.preferred.is_none()) {
                    answer.preferred = Some(answer.term.clone());
                }
            }
            None => {}
        }
        Ok(Subject { named, answer, exported_at })
    }

    fn extras(&self, Subject { named, answer, .. }: &Subject) -> Result<Vec<Edit>> {
        let Some((concept, language)) = &answer.whole else { return Ok(Vec::new()) };
        Extras { ledger: self.ledger, named, concept, language, quoted: self.quoted }.edits()
    }

    fn is_filled_in(&self, subject: &Subject) -> bool {
        let Subject { named, answer, .. } = subject;
        let category = named.note.category.and_then(|id| self.ledger.categories.name(id));
        answer.category.as_ref().is_some_and(|name| Some(name.as_str()) != category)
            || answer
                .definition
                .as_ref()
                .is_some_and(|text| one_line(text) != one_line(named.note.defined_as()))
            || answer.preferred.as_ref().is_some_and(|form| *form != named.text)
            || !answer.broader.is_empty() && named.note.broader.is_none()
            || !self.extras(subject).is_ok_and(|edits| edits.is_empty())
    }

    fn join(&mut self, sheet: &Sheet) -> Result<IndexMap<ConceptId, Subject<'a>>> {
        let mut subjects = IndexMap::<ConceptId, Subject>::new();
        for answer in &sheet.answers {
            let mut subject = self.subject(answer)?;
            if answer.decision.is_none() {
                if self.is_filled_in(&subject) {
                    self.remark(
                        "rows with a category, definition or other entry but no decision are left out",
                        &answer.term,
                    );
                }
                continue;
            }
            if let Some(earlier) = subjects.get(&subject.named.id).map(|earlier| earlier.answer.clone()) {
                let later = &mut subject.answer;
                let has_moved = earlier
                    .category
                    .as_ref()
                    .zip(later.category.as_ref())
                    .is_some_and(|(old, new)| old != new);
                self.decided
                    .conflicting
                    .extend((earlier.decision != later.decision || has_moved).then(|| later.term.clone()));
                later.absorb(earlier);
            }
            subjects.insert(subject.named.id, subject);
        }
        Ok(subjects)
    }
}

/// Planning the edits.
impl Import<'_> {
    /// Adds an edit unless things are so already, or the project keeps another answer. Returns whether they
    /// will be so.
    fn offer(&mut self, Subject { named, exported_at, .. }: &Subject, edit: Edit) -> bool {
        if named.entry.is_some_and(|entry| self.ledger.is_so(entry, &edit)) {
            return true;
        }
        let (ledger, journal) = (self.ledger, self.journal);
        let is_older = exported_at.is_some_and(|action| {
            let changes =
                self.changes.entry(action).or_insert_with(|| Changes::since(action, None, ledger, journal));
            changes.overruled_by(&edit).is_some()
        });
        let own =
            standing(ledger, named.note, Aspect::of(edit.field)).or_else(|| rival_term(ledger, named, &edit));
        if own.is_some() || is_older && named.note.decision != Some(Decision::Skip) {
            let when = if is_older { "since the export" } else { "in the project" };
            let (own, theirs) = (own.unwrap_or_else(|| "changed".into()), shortened(&edit.value.text));
            self.conflicts
                .push(format!("`{}` has been {own} {when}, but the file says “{theirs}”", named.text));
            let keeps = self.policy == Conflicts::Keep || self.policy == Conflicts::KeepNewer && is_older;
            let list = if keeps { &mut self.decided.kept } else { &mut self.decided.overruled };
            if list.last() != Some(&named.text) {
                list.push(named.text.clone());
            }
            if keeps {
                return false;
            }
        }
        self.edits.push(edit);
        true
    }

    fn plan_subject(&mut self, subject: &Subject) -> Result<()> {
        let Subject { named, answer, .. } = subject;
        let mut decisions = named.decide(answer.decision).into_iter();
        let is_decided = decisions.next().is_some_and(|first| self.offer(subject, first));
        self.edits.extend(decisions.filter(|_| is_decided));
        if let Some(name) = answer.category.as_ref().filter(|name| named.entry.is_some() || !name.is_empty())
        {
            self.offer(subject, named.edit(Field::Category, self.ledger.categories.mention(name)));
        }
        if let Some(words) =
            answer.definition.as_ref().filter(|words| one_line(words) != one_line(named.note.defined_as()))
        {
            let given = answer.whole.as_ref().and_then(|(whole, language)| whole.definition(language));
            // In a project's workbook only a person's own words get this far.
            let source = given.filter(|_| answer.exported.is_none()).map_or("", |given| &given.source);
            let edit = named.edit(Field::Definition, &*text::prose("definition", words)?);
            self.offer(subject, edit.with(&Detail::quoted_from(source)));
        }
        if is_decided && answer.decision == Some(Decision::Accept) {
            answer.variants.iter().try_for_each(|variant| self.merge(named, variant).map(drop))?;
        }
        if let Some(form) =
            answer.preferred.as_deref().map(text::term).transpose()?.filter(|form| *form != named.text)
            && (self.ledger.entry(&form).is_none() && !self.namer.has_added(&form)
                || self.merge(named, &form)?)
        {
            self.offer(subject, named.edit(Field::Headword, &*form));
        }
        self.place(subject)?;
        if answer.whole.as_ref().is_some_and(|(whole, _)| whole.categories.len() > 1) {
            self.remark("a term has one category, so these have only the first of theirs", &named.text);
        }
        self.extras(subject)?.into_iter().for_each(|edit| _ = self.offer(subject, edit));
        Ok(())
    }

    /// Merges a form into a concept if it is free to be. Returns whether it will be part of that.
    fn merge(&mut self, host: &Named, form: &str) -> Result<bool> {
        let member = self.namer.form(form)?;
        let is_free = member.note.verdict().is_none() && !self.ledger.grouping.was_parted(form);
        match self.owners.get(&member.id) {
            Some(&owner) if owner == host.id => {}
            None if is_free => {
                self.owners.insert(member.id, host.id);
                self.edits.push(member.edit(Field::Merge, host.mention.clone()));
            }
            _ => {
                self.decided.kept_apart.push(form.into());
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn broader_of(&self, id: ConceptId) -> Vec<ConceptId> {
        let grouping = &self.ledger.grouping;
        let standing = || {
            Some(
                self.ledger
                    .broader(grouping.unit_by_id(id)?)?
                    .into_iter()
                    .map(|above| grouping.id(above))
                    .collect(),
            )
        };
        self.placed.get(&id).cloned().or_else(standing).unwrap_or_default()
    }

    fn is_under(&self, start: ConceptId, top: ConceptId) -> bool {
        let (mut open, mut met) = (vec![start], HashSet::default());
        while let Some(next) = open.pop() {
            if met.insert(next) {
                open.extend(self.broader_of(next));
            }
        }
        met.contains(&top)
    }

    fn place(&mut self, subject: &Subject) -> Result<()> {
        let (named, mut broader) = (&subject.named, IndexMap::new());
        for form in &subject.answer.broader {
            let above = self.namer.form(form)?;
            let is_listed = self.owners.contains_key(&above.id);
            if above.entry.is_none() && !is_listed {
                self.remark("these broader terms are ignored, since neither the documents nor the file have them as terms", form);
            } else if self.is_under(above.id, named.id) {
                self.remark(
                    "the broader term of these is ignored, since it would close a circle",
                    &named.text,
                );
            } else {
                if !is_listed && !above.note.is_accepted() {
                    self.remark(
                        "these broader terms are not accepted, and are exported only once they are",
                        form,
                    );
                }
                broader.insert(above.id, above.mention);
            }
        }
        let ids: Vec<ConceptId> = broader.keys().copied().collect();
        let is_proposal = named.note.broader.is_none() && self.outline.0.get(&named.id) == Some(&ids);
        let is_confirmed =
            subject.answer.whole.as_ref().is_some_and(|(whole, _)| whole.broader_origin == Origin::Confirmed);
        let Some(first) = broader
            .values()
            .next()
            .filter(|_| ids != self.broader_of(named.id) && (is_confirmed || !is_proposal))
        else {
            return Ok(());
        };
        let start = self.edits.len();
        if self.offer(subject, named.edit(Field::Broader, first.clone())) {
            self.edits.insert(start, named.edit(Field::Broader, ""));
            self.edits.extend(broader.into_values().skip(1).map(|above| named.edit(Field::Broader, above)));
            self.placed.insert(named.id, ids);
        }
        Ok(())
    }

    fn plan_categories(&mut self, sheet: &Sheet) -> Result<()> {
        let known = &self.ledger.categories;
        for category in sheet.categories.iter().filter(|category| known.named(&category.name).is_none()) {
            let parent = category.broader.first().map(|name| text::new_category(name)).transpose()?;
            let (own, parent) = (
                known.mention(&text::new_category(&category.name)?),
                known.mention(&parent.unwrap_or_default()),
            );
            self.edits.push(Edit::new(own, Field::NestCategory, parent));
        }
        Ok(())
    }
}
