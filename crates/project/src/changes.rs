//! What a reviewer can ask for, checked and turned into edits.

use serde::Deserialize;
use termhood_engine::{Error, Result};
use unicode_normalization::UnicodeNormalization;

use super::journal::{Decision, Edit, Field, Journal};
use super::ledger::Ledger;

const LONGEST_NAME: usize = 1000;
const LONGEST_DEFINITION: usize = 20_000;
const MOST_CATEGORIES: usize = 5000;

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

fn refuse<T>(reason: String) -> Result<T> {
    Err(Error::Examples(reason))
}

/// Text on one line, composed, and no longer than `longest` characters.
fn tidy(text: &str, what: &str, longest: usize) -> Result<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let text: String = words.collect::<Vec<_>>().join(" ").nfc().collect();
    if text.chars().count() > longest {
        let start: String = text.chars().take(40).collect();
        return refuse(format!("the {what} `{start}…` is longer than {longest} characters; shorten it"));
    }
    Ok(text)
}

pub(super) fn term(text: &str) -> Result<String> {
    let term = tidy(text, "term", LONGEST_NAME)?;
    if term.is_empty() { refuse("a term cannot be empty".into()) } else { Ok(term) }
}

/// `none`, as in a list of seeds, is no category.
pub(super) fn category(text: &str) -> Result<String> {
    let name = tidy(text, "category", LONGEST_NAME)?;
    Ok(if name.eq_ignore_ascii_case(termhood_engine::categories::NONE) { String::new() } else { name })
}

pub(super) fn definition(text: &str) -> Result<String> {
    tidy(text, "definition", LONGEST_DEFINITION)
}

pub(super) fn check_categories(ledger: &Ledger, edits: &[Edit]) -> Result<()> {
    let named = edits.iter().filter(|edit| edit.field == Field::Category).map(|edit| &edit.value);
    let all: foldhash::HashSet<&String> = named.chain(ledger.categories().keys()).collect();
    match all.len() {
        0..=MOST_CATEGORIES => Ok(()),
        count => {
            refuse(format!("that would make {count} categories; a project has at most {MOST_CATEGORIES}"))
        }
    }
}

fn new_category(text: &str) -> Result<String> {
    let name = category(text)?;
    if name.is_empty() { refuse("a category needs a name other than `none`".into()) } else { Ok(name) }
}

impl Change {
    /// Its edits, and the action that it undoes.
    pub(super) fn plan(&self, ledger: &Ledger, journal: &Journal) -> Result<(Vec<Edit>, Option<i64>)> {
        let known = |name: &str| match ledger.category(name) {
            Some(name) => Ok(name.as_str()),
            None => refuse(format!(
                "there is no category `{name}`; it may have been renamed or removed elsewhere"
            )),
        };
        let each = |terms: &[String], field: Field, value: &str| {
            terms.iter().map(|text| Ok(Edit::new(&term(text)?, field, value))).collect::<Result<Vec<_>>>()
        };
        let edits = match self {
            Self::Decide { terms, decision, category: name, undecided } => {
                for text in terms.iter().filter(|_| *undecided) {
                    let standing = ledger.note_on(text).decision;
                    if let Some(other) =
                        standing.filter(|&other| other != Decision::Skip && Some(other) != *decision)
                    {
                        return refuse(format!(
                            "`{text}` has been {}ed in another tab or program, and stays so; change it in the table",
                            other.name()
                        ));
                    }
                }
                let mut edits = Vec::new();
                for text in terms {
                    let form = term(text)?;
                    edits.extend(ledger.note_on(&form).decide(&form, *decision));
                }
                if let Some(name) = name {
                    edits.extend(each(terms, Field::Category, &category(name)?)?);
                }
                edits
            }
            Self::Categorise { terms, category: name } => each(terms, Field::Category, &category(name)?)?,
            Self::CategoriseEach { pairs } => {
                let edit = |(text, name): &(String, String)| {
                    Ok(Edit::new(&term(text)?, Field::Category, &category(name)?))
                };
                pairs.iter().map(edit).collect::<Result<_>>()?
            }
            Self::Define { term: text, definition: words } => {
                vec![Edit::new(&term(text)?, Field::Definition, &definition(words)?)]
            }
            Self::Prefer { form, term } => prefer(ledger, form, term.as_ref().unwrap_or(form))?,
            Self::Merge { terms, into } => each(terms, Field::Merge, &term(into)?)?,
            Self::Split { form } => vec![Edit::new(&term(form)?, split(ledger, form)?, "")],
            Self::NestCategory { name, parent } => {
                let (name, parent) =
                    (new_category(name)?, if parent.is_empty() { "" } else { known(parent)? });
                if ledger
                    .category(&name)
                    .is_some_and(|name| ledger.lineage(parent).any(|above| above == name))
                {
                    return refuse(format!("`{name}` cannot be put inside itself"));
                }
                vec![Edit::new(&name, Field::Parent, parent)]
            }
            Self::RenameCategory { name, to } => {
                vec![Edit::new(known(name)?, Field::Rename, &new_category(to)?)]
            }
            Self::RemoveCategory { name } => vec![Edit::new(known(name)?, Field::Remove, "")],
            Self::Undo { action } => {
                let stands = journal.actions.iter().any(|done| done.id == *action && done.undoes.is_none());
                // Another tab may have undone it already.
                return Ok((
                    Vec::new(),
                    Some(*action).filter(|action| stands && !journal.undone.contains(action)),
                ));
            }
        };
        check_categories(ledger, &edits).map(|()| (edits, None))
    }
}

/// The edits that make `form` the headword of the entry that `text` names.
pub(super) fn prefer(ledger: &Ledger, form: &str, text: &str) -> Result<Vec<Edit>> {
    let (form, text) = (term(form)?, term(text)?);
    if ledger.entry(&text).is_some_and(|entry| ledger.text(entry) == form) {
        return Ok(Vec::new());
    }
    let is_own = ledger.subject(&form) == ledger.subject(&text);
    let merge = (!is_own).then(|| Edit::new(&form, Field::Merge, &text));
    Ok(merge.into_iter().chain([Edit::new(&form, Field::Prefer, "")]).collect())
}

/// A merged term leaves with its variants; any other form leaves alone.
fn split(ledger: &Ledger, form: &str) -> Result<Field> {
    let Some(unit) = ledger.unit(form) else { return refuse(format!("`{form}` is not a form of any term")) };
    if ledger.entry_of(unit) != unit && ledger.unit_forms(unit).next() == Some(form) {
        Ok(Field::Detach)
    } else if ledger.unit_forms(unit).count() > 1 {
        Ok(Field::Split)
    } else {
        refuse(format!("`{form}` is what the other forms were merged into; split those off instead"))
    }
}
