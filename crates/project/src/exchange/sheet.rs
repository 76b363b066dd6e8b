//! A file of decisions, read and checked, but not yet compared with any project.

use std::path::Path;

use foldhash::HashMap;
use termhood_engine::{Error, Result};
use termhood_read::Options;
use termhood_termbase::list::{ListKind, ListedConcept, read_base};
use termhood_termbase::{Category, Concept};

use super::label::Label;
use super::stamp::{self, Stamp};
use crate::id::ConceptId;
use crate::journal::Decision;

/// One row of a list, or one entry of a term base.
#[derive(Clone, Default)]
pub(super) struct Answer {
    pub term: String,
    pub decision: Option<Decision>,
    pub category: Option<String>,
    pub definition: Option<String>,
    pub variants: Vec<String>,
    pub preferred: Option<String>,
    pub broader: Vec<String>,
    /// Of a row that a project exported, unless it has been copied to make another.
    pub exported: Option<(ConceptId, Stamp)>,
    /// All that it says, and the tag that the project's language has there.
    pub whole: Option<(Concept, String)>,
}

impl Answer {
    fn has_drafted_equivalents(&self) -> bool {
        let has_them = |(concept, language): &(Concept, String)| {
            concept.figures.is_some() && concept.terms.iter().any(|term| term.language != *language)
        };
        self.whole.as_ref().is_some_and(has_them)
    }

    /// Takes what it lacks from an earlier row on the same concept.
    pub fn absorb(&mut self, earlier: Answer) {
        self.category = self.category.take().or(earlier.category);
        self.definition = self.definition.take().or(earlier.definition);
        self.preferred = self.preferred.take().or(earlier.preferred);
        self.variants.splice(..0, earlier.variants);
        self.broader.splice(..0, earlier.broader);
        if let (Some((own, _)), Some((other, _))) = (&mut self.whole, earlier.whole) {
            own.terms.splice(..0, other.terms);
            own.examples.splice(..0, other.examples);
            own.definitions.extend(other.definitions);
            let notes: Vec<String> =
                other.notes.into_iter().filter(|note| !own.notes.contains(note)).collect();
            own.notes.splice(..0, notes);
            own.do_not_translate |= other.do_not_translate;
        }
    }
}

/// The decisions in a list, workbook or term base.
#[derive(Default)]
pub struct Sheet {
    pub(super) answers: Vec<Answer>,
    pub(super) categories: Vec<Category>,
    /// The columns and fields that were not understood.
    pub(super) ignored: Vec<String>,
}

fn check_consistent(entries: &[ListedConcept], file: &Path) -> Result<()> {
    let mut first = HashMap::default();
    for row in entries.iter().map(|entry| &entry.row).filter(|row| row.decision.is_some()) {
        let earlier = *first.entry(&row.term).or_insert(row);
        if earlier.decision != row.decision {
            return Err(Error::Examples(format!(
                "{}: `{}` is both accepted and rejected, in lines {} and {}; remove one of them",
                file.display(),
                row.term,
                earlier.line,
                row.line
            )));
        }
    }
    if first.is_empty() {
        let advice =
            "no row has a decision, so nothing was taken; write accept or reject in the column `decision`";
        return Err(Error::Examples(format!("{}: {advice}", file.display())));
    }
    Ok(())
}

impl Sheet {
    pub(crate) fn read(file: &Path, language: &str) -> Result<Self> {
        let listed = read_base(file, ListKind::Labels, &Options::default().language(language))?;
        check_consistent(&listed.entries, file)?;
        let mut uses = HashMap::<String, usize>::default();
        listed.entries.iter().for_each(|entry| *uses.entry(entry.concept.id.to_string()).or_default() += 1);
        let answer = |ListedConcept { concept, row, language, broader_terms, other, .. }: ListedConcept| {
            let stamp = other.iter().find(|(header, _)| header.eq_ignore_ascii_case(stamp::COLUMN));
            let id = concept.id.as_str().parse().ok().filter(|_| uses[concept.id.as_str()] == 1);
            // Else the documents' commonest form would be the headword, even one that the entry deprecates.
            let deprecates = concept.terms.iter().any(|term| term.language == language && !term.is_allowed());
            let allowed = (deprecates && row.decision == Some(true)).then(|| row.term.clone());
            Answer {
                term: row.term,
                decision: row
                    .decision
                    .map(|accepts| if accepts { Decision::Accept } else { Decision::Reject }),
                category: row.category,
                definition: row.definition,
                variants: row.variants,
                preferred: row.preferred.or(allowed),
                broader: broader_terms,
                exported: id.zip(stamp.and_then(|(_, cell)| Stamp::parse(cell))),
                whole: Some((concept, language)),
            }
        };
        let answers: Vec<Answer> = listed.entries.into_iter().map(answer).collect();
        let (mut ignored, is_stamped) =
            (listed.ignored, answers.iter().any(|answer| answer.exported.is_some()));
        ignored.retain(|what| !(is_stamped && what.ends_with(&format!("`{}`", stamp::COLUMN))));
        Ok(Self { answers, categories: listed.categories, ignored })
    }

    pub(crate) fn of_labels(labels: &[Label]) -> Self {
        let answer = |label: &Label| {
            let Label { term, decision, category, definition, variants, preferred } = label.clone();
            Answer {
                term,
                decision: Some(decision),
                category,
                definition,
                variants,
                preferred,
                ..Answer::default()
            }
        };
        Self { answers: labels.iter().map(answer).collect(), ..Self::default() }
    }

    /// Its rows that have a decision.
    pub(crate) fn into_labels(self) -> Vec<Label> {
        let label = |Answer { term, decision, category, definition, variants, preferred, .. }| {
            Some(Label { term, decision: decision?, category, definition, variants, preferred })
        };
        self.answers.into_iter().filter_map(label).collect()
    }

    /// The terms of the rows that may hold what an export had quoted or proposed.
    pub(crate) fn quoting_terms(&self) -> impl Iterator<Item = &str> {
        let has_examples =
            |answer: &Answer| answer.whole.as_ref().is_some_and(|(concept, _)| !concept.examples.is_empty());
        let quoting = self.answers.iter().filter(move |answer| {
            answer.definition.is_some() || has_examples(answer) || answer.has_drafted_equivalents()
        });
        quoting.map(|answer| answer.term.as_str())
    }

    pub(crate) fn has_drafted_equivalents(&self) -> bool {
        self.answers.iter().any(Answer::has_drafted_equivalents)
    }

    pub(crate) fn has_broader(&self) -> bool {
        self.answers.iter().any(|answer| !answer.broader.is_empty())
    }
}
