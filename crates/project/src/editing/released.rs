//! The changes of the first release, which name terms by their forms and are carried out unconditionally.

use serde::Deserialize;
use termhood_engine::Result;

use super::command::{CategoryRef, Command, ConceptRef};
use super::text::refuse;
use crate::journal::Decision;
use crate::ledger::Ledger;

/// One step of a review. Terms are named by any of their written forms, and an empty text clears.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Change {
    /// A term that is no candidate is added. With `undecided`, a term that someone else has meanwhile
    /// judged otherwise is refused.
    Decide {
        terms: Vec<String>,
        decision: Option<Decision>,
        category: Option<String>,
        #[serde(default)]
        undecided: bool,
    },
    Categorise {
        terms: Vec<String>,
        category: String,
    },
    /// Pairs of a term and its category.
    CategoriseEach {
        pairs: Vec<(String, String)>,
    },
    Define {
        term: String,
        definition: String,
    },
    /// Makes `form` the headword of its own entry, or else of `term`'s.
    Prefer {
        form: String,
        term: Option<String>,
    },
    Merge {
        terms: Vec<String>,
        into: String,
    },
    Split {
        form: String,
    },
    /// Makes a category, or moves it.
    NestCategory {
        name: String,
        parent: String,
    },
    RenameCategory {
        name: String,
        to: String,
    },
    RemoveCategory {
        name: String,
    },
    Undo {
        action: i64,
    },
}

fn check_undecided(ledger: &Ledger, terms: &[String], decision: Option<Decision>) -> Result<()> {
    for term in terms {
        let standing = ledger.entry(term).and_then(|entry| ledger.note(entry).verdict());
        if let Some(other) = standing.filter(|&other| Some(other) != decision) {
            let done = other.participle();
            return refuse(format!(
                "`{term}` has been {done} in another tab or program, and stays so; change it in the table"
            ));
        }
    }
    Ok(())
}

impl Change {
    pub(super) fn command(self, ledger: &Ledger) -> Result<Command> {
        use {CategoryRef::Name, ConceptRef::Form};
        let forms = |terms: Vec<String>| terms.into_iter().map(Form).collect();
        Ok(match self {
            Self::Decide { terms, decision, category, undecided } => {
                if undecided {
                    check_undecided(ledger, &terms, decision)?;
                }
                let (concepts, category) = (forms(terms), category.map(Name));
                Command::Decide { concepts, decision, category, headwords: Default::default() }
            }
            Self::Categorise { terms, category } => {
                Command::Categorise { concepts: forms(terms), category: Some(Name(category)) }
            }
            Self::CategoriseEach { pairs } => Command::CategoriseEach {
                pairs: pairs.into_iter().map(|(term, name)| (Form(term), Name(name))).collect(),
            },
            Self::Define { term, definition } => {
                Command::Define { concept: Form(term), text: definition, source: String::new() }
            }
            Self::Prefer { form, term } => {
                Command::Prefer { concept: Form(term.unwrap_or_else(|| form.clone())), form }
            }
            Self::Merge { terms, into } => Command::Merge { concepts: forms(terms), into: Form(into) },
            Self::Split { form } => Command::Split { concept: Form(form.clone()), form },
            Self::NestCategory { name, parent } => Command::NestCategory {
                category: Name(name),
                parent: (!parent.is_empty()).then_some(Name(parent)),
            },
            Self::RenameCategory { name, to } => Command::RenameCategory { category: Name(name), to },
            Self::RemoveCategory { name } => Command::RemoveCategory { category: Name(name) },
            Self::Undo { action } => Command::Undo { action },
        })
    }
}
